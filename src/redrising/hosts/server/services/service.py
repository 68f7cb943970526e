"""The table service: every request that a page, a socket or the API can make of a table."""

import asyncio
import hashlib
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from redrising.game.engine.game import Game
from redrising.game.records import Record
from redrising.hosts.server.services import metrics, thinking
from redrising.hosts.server.services.autoplay import Autoplay
from redrising.hosts.server.services.history import History
from redrising.hosts.server.services.limits import Rates
from redrising.hosts.server.services.live import LiveTables, Table
from redrising.hosts.server.services.presence import Presence
from redrising.hosts.server.services.scenes import is_concealed, scene_of, seat_infos
from redrising.hosts.server.services.workers import Workers
from redrising.hosts.server.storage import queries
from redrising.hosts.server.storage.database import Database
from redrising.tools.errors import Conflict, Forbidden, Refusal, TooMany, Unavailable
from redrising.tools.table import changes
from redrising.tools.table.changes import Change
from redrising.tools.table.listing import MAX_LISTED, listing_of
from redrising.tools.table.model import (
    Client,
    FixedDeal,
    Listing,
    Options,
    Scene,
    SeatInfo,
    SeatPlan,
    new_id,
)
from redrising.tools.table.seating import Seating, plan_seating

CONCEAL_SECONDS = 10  # the longest that a viewer is kept waiting while a bot makes up its mind
_PEOPLES_MOVES = metrics.MOVES.labels("person")


class Tables:
    def __init__(
        self,
        database: Database,
        live: LiveTables,
        workers: Workers,
        autoplay: Autoplay,
        presence: Presence,
        rates: Rates,
    ) -> None:
        self._database = database
        self._autoplay = autoplay
        self._rates = rates
        self._history = History(database, workers)
        self._stopping = False
        self._awaiting_hints: set[str] = set()
        self.live = live
        self.workers = workers
        self.presence = presence

    async def create(
        self,
        client: Client,
        seats: Sequence[SeatPlan],
        options: Options | None = None,
        fixed: FixedDeal | None = None,
        language: str = "en",
    ) -> str:
        """Open a table and give its id. The game starts as soon as no seat is open."""
        seating = plan_seating(client, seats, options or Options(), fixed, language)
        return await self._open(new_id(), client, seating)

    async def scene(self, table_id: str, client: Client, shown: int | None = None) -> Scene:
        """The table as `client` may see it. `shown` is the seat that has a shared screen."""
        return await self.look(await self.live.get(table_id, confirm=True), client, shown)

    async def look(
        self, table: Table, client: Client, shown: int | None, curtains: bool = True
    ) -> Scene:
        """`scene`, for a table in hand. Programs, which need no curtains, get the seat they ask."""
        if is_concealed(table):
            await self.wait(table, lambda: not is_concealed(table), CONCEAL_SECONDS)
        scene = scene_of(table, client, self.presence, shown, curtains)
        self.presence.see(table.id, scene.mine)
        return scene

    def glance(self, table: Table, client: Client) -> tuple[SeatInfo, ...]:
        """Only the seats of a scene, which alone change by the clock. It too counts as a visit."""
        mine = table.state.seating.held_by(client)
        self.presence.see(table.id, mine)
        return seat_infos(table, mine, self.presence)

    async def wait(self, table: Table, until: Callable[[], bool], seconds: float) -> None:
        with table.watchers.watch() as changed, suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not until() and not self._stopping:
                    if not table.stale:
                        await changed.wait()
                    changed.clear()
                    await self.live.refresh(table)

    def stop_waiting(self) -> None:
        """The server is shutting down: answer those who wait, with the table as it stands."""
        self._stopping = True
        self.live.wake_all()

    async def listing(self, client: Client) -> list[Listing]:
        rows = await self._database.read(queries.tables_of, client.key, MAX_LISTED)
        return [listing_of(row, client) for row in sorted(rows, key=lambda row: -row.updated_at)]

    async def move(
        self,
        table_id: str,
        client: Client,
        seat: int | None,
        version: int,
        option: str,
        move_id: str | None = None,
    ) -> tuple[Table, int]:
        """Answer for `seat`, or for whichever of the client's seats is asked. Gives that seat."""
        started = time.perf_counter()
        mover = 0

        def propose(table: Table) -> Change | None:
            nonlocal mover
            state, decision = table.state, table.decision
            state.seating.require_holder(client, seat)
            candidates = state.seating.held_by(client) if seat is None else (seat,)
            for mover in candidates if move_id else ():
                if table.moves.get(hash((mover, move_id))) == hash((version, option)):
                    return None
            game = _running(table)
            mover = decision.seat if decision and decision.seat in candidates else candidates[0]
            if version != state.version(mover):
                raise Conflict("server.stale")
            if decision is None or decision.seat != mover:
                raise Conflict("server.not_your_turn")
            if state.seating.seats[mover].bot:
                raise Conflict("server.bot_plays_seat")
            if option not in decision.options:
                raise Refusal("server.illegal_move", options=", ".join(decision.options))
            if move_id and hash((mover, move_id)) in table.moves:
                raise Conflict("server.move_id_reused")
            move = (move_id, version) if move_id else None
            return changes.answer(state, game, option, by_bot=False, move=move)

        self._rates.moves.spend(client.key)
        table = await self.live.get(table_id)
        if await self.live.change(table, propose):
            _PEOPLES_MOVES.inc()
            metrics.MOVE_SECONDS.observe(time.perf_counter() - started)
        return table, mover

    async def undo(self, table_id: str, client: Client, seat: int, version: int) -> None:
        def propose(table: Table) -> Change:
            table.state.seating.require_holder(client, seat)
            game = _running(table)
            if version != table.state.version(seat):
                raise Conflict("server.stale")
            if table.state.seating.seats[seat].bot:
                raise Conflict("server.bot_plays_seat")
            return changes.undo(table.state, game, seat)

        self._rates.moves.spend(client.key)
        await self.live.change(await self.live.get(table_id), propose)

    async def join(self, table_id: str, client: Client, key: str, name: str) -> None:
        await self._reseat(table_id, client, lambda t: t.state.seating.joined(client, key, name))

    async def carry(self, table_id: str, client: Client, key: str) -> None:
        """Let `client` play the seat whose link holds `key`, beside its other devices."""
        await self._reseat(table_id, client, lambda t: t.state.seating.carried(client, key))

    async def hand_over(
        self, table_id: str, client: Client, seat: int, level: str = "medium"
    ) -> None:
        """Give a bot one's own seat, an open one, or that of somebody who is gone."""

        def seating(table: Table) -> Seating:
            old = table.state.seating
            old.require_holder(client)
            if not 0 <= seat < len(old.seats):
                raise Refusal("server.no_such_seat")
            if old.seats[seat].bot:
                return old
            if table.state.result:
                raise Conflict("server.game_over")
            if not seat_infos(table, old.held_by(client), self.presence)[seat].can_hand_over:
                raise Conflict("server.still_here", name=old.seats[seat].name)
            return old.with_bot(seat, level)

        await self._reseat(table_id, client, seating)

    async def take_back(self, table_id: str, client: Client, seat: int) -> None:
        def seating(table: Table) -> Seating:
            table.state.seating.require_holder(client, seat)
            return table.state.seating.with_seat(seat, bot=None)

        await self._reseat(table_id, client, seating)

    async def rematch(self, table_id: str, client: Client) -> str:
        """The id of the same people's next table, which whoever asks first opens."""
        table = await self._finished(table_id)
        old = table.state.seating
        old.require_holder(client)
        if old.rematch:
            return old.rematch
        # Derived, so that two who ask at once, on any instances, open the same table.
        next_id = hashlib.sha256(f"rematch {old.invitation}".encode()).hexdigest()[:16]
        await self._open(next_id, client, old.renewed())
        await self._reseat(table_id, client, lambda t: replace(t.state.seating, rematch=next_id))
        return next_id

    async def record(self, table_id: str) -> Record:
        """The whole game with every hand open, once it is over."""
        return await self._history.record((await self._finished(table_id)).id)

    async def review(self, table_id: str, seat: int) -> Any:
        table = await self._finished(table_id)
        if not 0 <= seat < len(table.state.seating.seats):
            raise Refusal("server.no_such_seat")
        return await self._history.review(table_id, seat)

    async def hint(self, table_id: str, client: Client, seat: int) -> Any:
        table = await self.live.get(table_id, confirm=True)
        seating = table.state.seating
        seating.require_holder(client, seat)
        if not seating.options.hints:
            raise Forbidden("server.hints_off")
        view = _running(table).view(seat)
        if view.decision is None:
            raise Conflict("server.not_your_turn")
        self._rates.hints.spend(client.key)
        if client.key in self._awaiting_hints:  # one client must not fill everybody's queue
            raise TooMany("server.too_many_hints", seconds=1)
        self._awaiting_hints.add(client.key)
        try:
            return await self.workers.run("hint", thinking.hint, view, seating.bot_seed + seat)
        finally:
            self._awaiting_hints.discard(client.key)

    async def _open(self, table_id: str, client: Client, seating: Seating) -> str:
        change = changes.open_table(seating)
        if any(seat.bot for seat in seating.seats):
            if self._autoplay.full:
                raise Unavailable("server.bots_busy")
            self.workers.warm_up("bot")
        self._rates.creations.spend(client.address)
        await self.live.add(table_id, change)
        seats = change.state.seating.seats
        self.presence.see(table_id, [at for at, seat in enumerate(seats) if seat.holders])
        return table_id

    async def _reseat(self, table_id: str, client: Client, new: Callable[[Table], Seating]) -> None:
        def propose(table: Table) -> Change | None:
            seating = new(table)
            if seating == table.state.seating:
                return None
            return changes.reseat(table.state, table.game, seating)

        self._rates.moves.spend(client.key)
        table = await self.live.get(table_id)
        in_lobby = table.game is None
        await self.live.change(table, propose)
        # Starting the game turns the table, after which nobody's last sighting fits their seat.
        seats = range(len(table.state.seating.seats))
        started = in_lobby and table.game is not None
        self.presence.see(table_id, seats if started else table.state.seating.held_by(client))

    async def _finished(self, table_id: str) -> Table:
        table = await self.live.get(table_id, confirm=True)
        if table.state.result is None:
            raise Conflict("server.not_over")
        return table


def _running(table: Table) -> Game:
    if table.game is None:
        raise Conflict("server.not_started")
    if table.state.result:
        raise Conflict("server.game_over")
    return table.game
