"""Tables held in memory, and the one way in which they change: on disk first."""

import asyncio
import json
import logging
import time
from collections.abc import Callable, Iterable

from pydantic_core import to_json
from sqlalchemy import Connection

from redrising.errors import IllegalMove, InvalidSave, RedRisingError
from redrising.game.engine.decision import Decision
from redrising.game.engine.game import Game
from redrising.hosts.server.services import metrics
from redrising.hosts.server.services.watching import Watchers
from redrising.hosts.server.storage import queries
from redrising.hosts.server.storage.appending import Write
from redrising.hosts.server.storage.database import Database
from redrising.hosts.server.storage.journal import Journal
from redrising.hosts.server.storage.revisions import Revisions
from redrising.tools.errors import Conflict, NotFound, Unavailable
from redrising.tools.table import changes
from redrising.tools.table.changes import Change
from redrising.tools.table.listing import summarise
from redrising.tools.table.model import is_id
from redrising.tools.table.state import TURNS_IN_MEMORY, Entry, State, deadline_of, fold, follow

log = logging.getLogger(__name__)

LEASE_SECONDS = 4  # a bot's turn is its instance's for so long, unless that instance renews it
MAX_ENTRIES = 10_000  # the rules let a game go on for ever; a real one takes a few hundred
MAX_IN_MEMORY = 3000
_FINISHED_IDLE_SECONDS = 20
_ATTEMPTS = 8


class Table:
    __slots__ = ("game", "id", "lock", "moves", "stale", "state", "used_at", "watchers")

    state: State  # unset until the table is loaded

    def __init__(self, table_id: str) -> None:
        self.id = table_id
        self.game: Game | None = None
        self.moves: dict[int, int] = {}  # hashes: (seat, move id) -> (version, option)
        self.stale = True  # the database may be ahead of `state`
        self.lock = asyncio.Lock()
        self.watchers = Watchers()
        self.used_at = time.monotonic()

    @property
    def loaded(self) -> bool:
        return hasattr(self, "state")

    @property
    def decision(self) -> Decision | None:
        return self.game.decision if self.game else None

    def accept(self, entries: Iterable[Entry], state: State, game: Game | None) -> None:
        for entry in entries:
            if "move" in entry:
                (seat, option), (move_id, version) = entry["answer"], entry["move"]
                self.moves[hash((seat, move_id))] = hash((version, option))
        self.state, self.game = state, game
        self.watchers.wake()


Proposal = Callable[[Table], Change | None]


class LiveTables:
    def __init__(self, database: Database, journal: Journal) -> None:
        self._database = database
        self._journal = journal
        self._revisions = Revisions(database)
        self._tables: dict[str, Table] = {}
        self.on_change: Callable[[Table], None] = lambda table: None
        metrics.TABLES_IN_MEMORY.set_function(lambda: len(self._tables))

    async def add(self, table_id: str, change: Change) -> None:
        """Store a new table, unless there already is one with that id."""
        table = Table(table_id)
        if await self._commit(table, change):
            table.stale = False
            metrics.TABLES_CREATED.inc()
            self.on_change(self._tables.setdefault(table_id, table))

    async def get(self, table_id: str, confirm: bool = False) -> Table:
        """`confirm` asks the database for other instances' moves, ahead of their news."""
        table = self._tables.get(table_id)
        if table is None:
            if not is_id(table_id):
                raise NotFound("server.no_such_table")
            table = self._tables[table_id] = Table(table_id)
        table.used_at = time.monotonic()
        await self.refresh(table, confirm)
        return table

    async def refresh(self, table: Table, confirm: bool = False) -> None:
        if confirm and self._database.shared and table.loaded and not table.stale:
            latest = await self._revisions.of(table.id)
            if latest is None or latest > table.state.revision:
                table.stale = True
        if table.stale or table.lock.locked():
            async with table.lock:
                if table.stale:
                    await self._catch_up(table)

    async def change(self, table: Table, propose: Proposal) -> bool:
        """Commit what `propose` makes of the table, if anything. After a lost race, ask again."""
        async with table.lock:
            for _ in range(_ATTEMPTS):
                certain = table.stale or not self._database.shared
                if table.stale:
                    await self._catch_up(table)
                try:
                    change = propose(table)
                except RedRisingError:
                    if certain:
                        raise
                    change = None
                if change is None:
                    if certain:
                        return False
                    table.stale = True  # the verdict may rest on a state that is out of date
                elif change.state.revision > MAX_ENTRIES:
                    raise Conflict("server.game_too_long")
                elif await self._commit(table, change):
                    self.on_change(table)
                    return True
        raise Unavailable("server.busy")

    def mark_stale(self, ids: Iterable[str] | None = None) -> None:
        """Note that these tables, or any, changed elsewhere. Their watchers will reread them."""
        for table_id in self._tables if ids is None else ids:
            if table := self._tables.get(table_id):
                table.stale = True
                table.watchers.wake()

    def wake_all(self) -> None:
        for table in self._tables.values():
            table.watchers.wake()

    def evict(self, idle_seconds: float) -> None:
        now = time.monotonic()
        unused = [t for t in self._tables.values() if not t.watchers and not t.lock.locked()]
        excess = len(self._tables) - MAX_IN_MEMORY
        if excess > 0:
            unused.sort(key=lambda table: table.used_at)
        for rank, table in enumerate(unused):
            finished = table.loaded and table.state.result
            limit = min(idle_seconds, _FINISHED_IDLE_SECONDS) if finished else idle_seconds
            if rank < excess or now - table.used_at > limit:
                del self._tables[table.id]

    async def _commit(self, table: Table, change: Change) -> bool:
        entry, state, game = change
        now = time.time()
        members: set[str] = set()
        if "seating" in entry:
            members = state.seating.members
            members -= table.state.seating.members if table.loaded else set()
        write = Write(
            table.id,
            state.revision,
            state.status,
            summarise(state, game),
            now,
            _due_at(state, game, now),
            to_json(entry).decode(),
            tuple(members),
            "result" in entry,
        )
        made = False
        try:
            made = await self._journal.append(write)
        finally:
            if not made:  # even a commit that reports failure may have reached the disk
                table.stale = True
                table.watchers.wake()
        if made:
            table.accept([entry], state, game)
            if write.finishes:
                metrics.GAMES_FINISHED.inc()
        return made

    async def _catch_up(self, table: Table) -> None:
        table.stale = False  # first, so that news that comes while we read is not forgotten
        try:
            await self._read(table)
        except BaseException as error:
            table.stale = True
            gone = isinstance(error, NotFound) or not table.loaded
            if gone and self._tables.get(table.id) is table:
                del self._tables[table.id]
            raise
        self._tables.setdefault(table.id, table)

    async def _read(self, table: Table) -> None:
        known = table.state if table.loaded else None
        entries, state = await self._database.read(read_state, table.id, known)
        if not entries:
            return
        try:
            table.accept(entries, state, follow(table.game, entries, state))
            return
        except IllegalMove:
            log.warning("the rules changed under a turn, which starts again")
        except InvalidSave as error:
            raise Unavailable("server.unreadable_table", cause=error) from None
        restart = changes.restart_turn(state)
        if not await self._commit(table, restart):
            raise Unavailable("server.busy")
        table.accept(entries, restart.state, restart.game)
        self.on_change(table)


def read_state(
    connection: Connection, table_id: str, known: State | None, keep_turns: int = TURNS_IN_MEMORY
) -> tuple[list[Entry], State]:
    """The entries that follow `known`, and the state that they lead to."""
    bodies = queries.entries_after(connection, table_id, known.revision if known else 0)
    if bodies is None:
        raise NotFound("server.no_such_table")
    try:
        entries = json.loads(f"[{','.join(bodies)}]")
        return entries, fold(known, entries, keep_turns)
    except InvalidSave as error:
        raise Unavailable(error.key) from None
    except (ValueError, LookupError, TypeError):
        log.error("a table's log is damaged", extra={"table": table_id[:6]})
        raise Unavailable("server.damaged_table") from None


def _due_at(state: State, game: Game | None, now: float) -> float | None:
    if game is None or game.decision is None or state.revision >= MAX_ENTRIES:
        return None
    if state.seating.seats[game.decision.seat].bot:
        return now + LEASE_SECONDS
    deadline = deadline_of(state)
    return now + LEASE_SECONDS if deadline is not None and deadline <= now else deadline
