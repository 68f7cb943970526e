"""Many open tables with a connected page for each player and a move every ten seconds at each;
then the same while other tables wait on the strongest bot.

A move is timed from when it was due until it is acknowledged and every page that can see it has
its new frame. The tables are at all stages of their games.
"""

import argparse
import asyncio
import gc
import random
import time
from collections.abc import Callable

import aiohttp
from pydantic_core import from_json

from benchmarks.cal import cal
from benchmarks.server.api import Api, open_api
from benchmarks.server.audit import audit
from benchmarks.server.matches import GUEST, HOST, Load, Match, Move
from benchmarks.server.stage import (
    PATIENCE_SECONDS,
    Latency,
    cpu_seconds,
    megabytes,
    new_stage,
    report,
    require,
    require_no_crash,
    run,
)
from redrising import Game, bots
from redrising.hosts.server.middleware.identity import CLIENT_COOKIE
from tests.server.process import Server

_PING_SECONDS = 10  # as the real page does
_SET_UP_AT_ONCE = 50


class Page:
    """What a browser's socket does, without the drawing."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket = socket
        self.version = -1
        self.acknowledged: str | None = None
        self._news = asyncio.Event()

    async def listen(self) -> None:
        async for frame in self.socket:
            message = from_json(frame.data)
            require(message["type"] != "error", f"a page was told: {message}")
            if message["type"] == "scene":
                self.version = message["version"]
            elif message["type"] == "ack":
                self.acknowledged = message["id"]
            self._news.set()
        require(False, f"a page's socket closed with {self.socket.close_code}")

    async def keep_pinging(self) -> None:
        await asyncio.sleep(random.uniform(0, _PING_SECONDS))
        while True:
            await self.socket.send_str('{"type":"ping"}')
            await asyncio.sleep(_PING_SECONDS)

    async def wait(self, done: Callable[[], bool]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not done():
                self._news.clear()
                await self._news.wait()


class OpenTable:
    """Its game is played out beforehand, so that moves need not be read from the pages' HTML."""

    def __init__(self, api: Api, seed: int, touch: bool) -> None:
        self._touch = touch
        self.match = Match(api, seed)
        self.pages: dict[int, Page] = {}
        self._chance = random.Random(seed)
        self._script: list[tuple[int, str, bool]] = []  # seat, option, whether the other sees it
        game = Game.new(players=[HOST, GUEST], seed=seed, houses=[None, None])
        while decision := game.decision:
            option = self._chance.choice(decision.options)
            self._script.append((decision.seat, option, bool(game.apply_logged(option))))

    async def set_up(self, moves_left: int, tasks: list[asyncio.Task[None]]) -> None:
        match = await self.match.open()
        for _, option, _ in self._script[: self._chance.randint(0, len(self._script) - moves_left)]:
            await match.move(option)
        for seat, token in match.tokens.items():
            socket = await match.api.session.ws_connect(
                f"{match.api.urls[0]}/t/{match.id}/socket?lang={('en', 'pl')[seat]}",
                headers={"Cookie": f"{CLIENT_COOKIE}={token}"},
                compress=15,
            )
            page = self.pages[seat] = Page(socket)
            tasks += map(asyncio.create_task, (page.listen(), page.keep_pinging()))
            await page.wait(lambda page=page: page.version >= 0)

    async def play(self, moves: int, interval: float) -> list[float]:
        first, seconds = time.monotonic() + self._chance.uniform(0, interval), []
        for number in range(moves):
            due = first + number * interval
            await asyncio.sleep(due - time.monotonic())
            await self._move()
            seconds.append(time.monotonic() - due)
        return seconds

    async def _move(self) -> None:
        number = len(self.match.acknowledged)
        seat, option, is_public = self._script[number]
        own, other = self.pages[seat], self.pages[1 - seat]
        move, others_version = Move(seat, option, str(number), own.version), other.version
        if self._touch:
            preview = {"type": "preview", "seat": seat, "version": move.version, "option": option}
            await own.socket.send_json(preview)
        await own.socket.send_json({"type": "move", **move._asdict()})
        await own.wait(lambda: own.acknowledged == move.id and own.version > move.version)
        self.match.acknowledged.append(move)
        if is_public:
            await other.wait(lambda: other.version > others_version)


async def _measure(
    server: Server, tables: list[OpenTable], moves: int, interval: float
) -> dict[str, object]:
    started, serving, generating = time.monotonic(), cpu_seconds(server), time.process_time()
    playing = asyncio.gather(*[table.play(moves, interval) for table in tables])
    peak = 0.0
    while not playing.done():
        peak = max(peak, await asyncio.to_thread(megabytes, server))
        await asyncio.wait([playing], timeout=2)
    spent, serving = time.monotonic() - started, cpu_seconds(server) - serving
    seconds = [each for table in playing.result() for each in table]
    return {
        "a move reaches both pages": Latency.of(seconds),
        "peak MB, workers included": peak,
        "the server's processor ms a move, all its work included": serving / len(seconds) * 1000,
        "its share of one core": serving / spent,
        "the load generator's": (time.process_time() - generating) / spent,
    }


async def trial(
    count: int,
    moves: int,
    bot_tables: int,
    interval: float = 10,
    postgres: bool = False,
    touch: bool = False,
) -> dict[str, dict[str, object]]:
    with new_stage(postgres) as stage, stage.server() as server:
        async with open_api(server) as api:
            tables = [OpenTable(api, seed, touch) for seed in range(count)]
            pages: list[asyncio.Task[None]] = []
            waiting = iter(tables)

            async def set_up() -> None:
                for table in waiting:
                    await table.set_up(2 * moves, pages)

            await asyncio.gather(*[set_up() for _ in range(_SET_UP_AT_ONCE)])
            gc.freeze()  # or the generator's own pauses would be timed too
            alone = await _measure(server, tables, moves, interval)
            async with Load(api, first_seed=count).playing(["hard"] * bot_tables) as load:
                await load.await_a_bot()
                beside = await _measure(server, tables, moves, interval)
            for page in pages:
                if not page.cancel():
                    page.result()  # raises whatever ended it
            require(not api.setbacks, f"requests failed: {api.setbacks}")
            audited = await audit(stage.database, [table.match for table in tables] + load.matches)
        require_no_crash(server)
    beside["people's moves at the bots' tables"] = Latency.of(
        [spent for match in load.matches for spent in match.move_seconds]
    )
    beside["their waits for the bot"] = Latency.of(
        [spent for match in load.matches for spent in match.wait_seconds]
    )
    return {
        f"{count} tables, {2 * count} pages": alone,
        f"The same while {bot_tables} tables wait on {bots.LEVELS['hard']}": beside,
        "Afterwards": dict(audited),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--moves", type=int, default=6, help="at each table, in each half")
    parser.add_argument("--bot-tables", type=int, default=20)
    parser.add_argument("--interval", type=float, default=10, help="seconds between moves")
    parser.add_argument("--touch", action="store_true", help="preview each move, as a phone does")
    args = parser.parse_args()
    parts = run(
        trial(args.tables, args.moves, args.bot_tables, args.interval, args.postgres, args.touch)
    )
    for title, findings in parts.items():
        report(title, findings)
    print(f"one cal: {cal():.2f} s")


if __name__ == "__main__":
    main()
