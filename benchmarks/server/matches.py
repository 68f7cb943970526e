"""Games played at random through the API, each with a ledger of its acknowledged moves."""

import asyncio
import itertools
import random
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from benchmarks.server.api import Api, Json, NotNow
from benchmarks.server.stage import PATIENCE_SECONDS, require, until

HOST, GUEST = "Ala", "Olek"
_NO_EVENTS = 10**6


class Move(NamedTuple):
    seat: int
    option: str
    id: str
    version: int


class Match:
    """Two people with a token each, or one person and a bot of the level `bot`."""

    def __init__(
        self, api: Api, seed: int, bot: str | None = None, double_clicks: float = 0
    ) -> None:
        self.api = api
        self.seed = seed
        self.bot = bot
        self.id = ""
        self.tokens: dict[int, str] = {}
        self.acknowledged: list[Move] = []
        self.unanswered: Move | None = None
        self.stored_unanswered = 0  # moves that were on disk although their reply never came
        self.move_seconds: list[float] = []
        self.wait_seconds: list[float] = []  # for the bot
        self._double_clicks = double_clicks
        self._chance = random.Random(seed)
        self._table: Json = {}
        self._events_seen: dict[int, int] = {}

    @property
    def over(self) -> bool:
        return self._table.get("status") == "over"

    @property
    def is_others_move(self) -> bool:
        """Whether the last answer passed the move to another seat."""
        return not self._table["view"]["decision"]

    async def open(self) -> "Match":
        tokens = {name: secrets.token_urlsafe(18) for name in (HOST, GUEST)}
        table = await self._create(tokens[HOST])
        self.id = table["id"]
        if not self.bot:
            join = {"key": table["invitation"].partition("#")[2], "name": GUEST}
            table = await self.api.call(f"/{self.id}/join", tokens[GUEST], join)
        seats = enumerate(table["seats"])
        self.tokens = {at: tokens[seat["name"]] for at, seat in seats if not seat["bot"]}
        self._note(table)
        return self

    async def try_move(self, option: str | None = None) -> None:
        """Make the next move, or raise `NotNow` and keep it to be sent again under its id."""
        if move := self.unanswered or await self._choose(option):
            self.unanswered, started = move, time.perf_counter()
            request = f"/{self.id}/moves", self.tokens[move.seat], move._asdict()
            if self._double_clicks and self._chance.random() < self._double_clicks:
                table = await self._send_twice(*request)
            else:
                table = await self.api.once(*request)
            self.move_seconds.append(time.perf_counter() - started)
            self.acknowledged.append(move)
            self.unanswered = None
            self._note(table)

    async def move(self, option: str | None = None) -> None:
        sent_at, stored = time.monotonic(), False
        while True:
            try:
                await self.try_move(option)
                self.stored_unanswered += stored
                return
            except NotNow as setback:
                require(not self.api.is_overdue(sent_at), f"a move still gets: {setback}")
                assert self.unanswered
                await asyncio.sleep(0.05)
                stored = await self.version(self.unanswered.seat) != self.unanswered.version

    async def finish(self) -> None:
        while not self.over:
            await self.move()

    async def version(self, seat: int) -> int:
        table = await self.api.call(f"/{self.id}?since={_NO_EVENTS}", self.tokens[seat])
        return int(table["version"])

    async def _create(self, token: str) -> Json:
        other = {"kind": "bot", "level": self.bot} if self.bot else {"kind": "friend"}
        body = {"seats": [{"kind": "here", "name": HOST}, other], "deal": {"seed": self.seed}}
        try:
            return await self.api.once("", token, body)
        except NotNow:  # it may have been opened all the same
            for table in (await self.api.call("", token))["tables"]:
                return await self.api.call(f"/{table['id']}", token)
            return await self.api.call("", token, body)

    async def _choose(self, option: str | None) -> Move | None:
        started = time.monotonic()
        while not self.over and not (decision := self._table["view"]["decision"]):
            require(
                not self.api.is_overdue(started, 5 * PATIENCE_SECONDS), f"{self.id} has stalled"
            )
            seat = next(iter(self.tokens)) if self.bot else self._table["view"]["waiting_for"]
            query = f"since={self._events_seen.get(seat, 0)}&wait={1 if self.bot else 0}"
            self._note(await self.api.call(f"/{self.id}?{query}", self.tokens[seat]))
            if self.bot and self._table["view"]["decision"]:
                self.wait_seconds.append(time.monotonic() - started)
        if self.over:
            return None
        option = option or self._chance.choice(decision["options"])
        return Move(decision["seat"], option, str(len(self.acknowledged)), self._table["version"])

    async def _send_twice(self, path: str, token: str, body: Json) -> Json:
        clicks = [self.api.once(path, token, body) for _ in range(2)]
        replies = []
        for reply in await asyncio.gather(*clicks, return_exceptions=True):
            if isinstance(reply, dict):
                replies.append(reply)
            elif not isinstance(reply, NotNow):
                raise reply
        if not replies:
            raise NotNow("neither click was answered")
        return replies[0]

    def _note(self, table: Json) -> None:
        self._table = table
        self._events_seen[table["seat"]] = table["first_event"] + len(table["events"])


class Load:
    """Tables that play at full speed. Where a game ends, a new one begins."""

    def __init__(self, api: Api, double_clicks: float = 0, first_seed: int = 0) -> None:
        self.matches: list[Match] = []
        self.moves = 0
        self._api = api
        self._double_clicks = double_clicks
        self._seeds = itertools.count(first_seed)
        self._stopping = False

    @asynccontextmanager
    async def playing(self, opponents: Sequence[str | None]) -> AsyncIterator["Load"]:
        """A table for each bot level, or None for a person. Ends with every move answered."""
        async with asyncio.TaskGroup() as tables:
            for bot in opponents:
                tables.create_task(self._keep_playing(bot))
            yield self
            self._stopping = True

    async def advance(self, moves: int) -> None:
        goal = self.moves + moves
        await until(lambda: self.moves >= goal, f"{moves} more moves")

    async def await_a_bot(self) -> None:
        def turns() -> int:
            return sum(len(match.wait_seconds) for match in self.matches)

        before = turns()
        await until(lambda: turns() > before, "a bot's turn")

    async def finish(self) -> None:
        await asyncio.gather(*[match.finish() for match in self.matches])

    async def _keep_playing(self, bot: str | None) -> None:
        while not self._stopping:
            match = await Match(self._api, next(self._seeds), bot, self._double_clicks).open()
            self.matches.append(match)
            while not match.over and not self._stopping:
                await match.move()
                self.moves += 1
