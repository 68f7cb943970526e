"""Moves a second at two-player tables that play at full speed, beside the bare commit rate."""

import argparse
import asyncio
import sqlite3
import time
from contextlib import closing
from typing import Any, NamedTuple

import psycopg

from benchmarks.cal import cal
from benchmarks.server.api import open_api
from benchmarks.server.audit import audit
from benchmarks.server.matches import Load
from benchmarks.server.stage import (
    Latency,
    Stage,
    cpu_seconds,
    metric,
    new_stage,
    report,
    require,
    require_no_crash,
    run,
)
from tests.server.process import Server

_WARM_UP_MOVES_A_TABLE = 20


class Pace(NamedTuple):
    moves_a_second: float
    server_ms: float  # of processor time for a move, with its share of reads and new tables
    generator_ms: float
    moves_a_commit: float
    latency: Latency


def bare_commits(stage: Stage, seconds: float = 2) -> float:
    """How many one-row transactions a second one connection can make durable."""
    connection: Any
    if stage.postgres:
        connection = psycopg.connect(stage.postgres.new_database(), autocommit=True)
    else:
        connection = sqlite3.connect(stage.folder / "bare.sqlite3", isolation_level=None)
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    with closing(connection):
        connection.execute("CREATE TABLE bare (body TEXT)")
        commits, started = 0, time.perf_counter()
        while (spent := time.perf_counter() - started) < seconds:
            connection.execute(f"INSERT INTO bare VALUES ('{'x' * 200}')")
            commits += 1
    return commits / spent


async def measure(server: Server, load: Load, tables: int, seconds: float) -> Pace:
    def counters() -> list[float]:
        commits = metric(server, "commit_seconds_count")
        return [load.moves, time.perf_counter(), cpu_seconds(server), time.process_time(), commits]

    async with load.playing([None] * tables):
        await load.advance(_WARM_UP_MOVES_A_TABLE * tables)
        for match in load.matches:
            match.move_seconds.clear()
        before = counters()
        await asyncio.gather(asyncio.sleep(seconds), load.advance(2 * tables))
        moves, spent, serving, generating, commits = (
            now - then for now, then in zip(counters(), before, strict=True)
        )
    latency = Latency.of([spent for match in load.matches for spent in match.move_seconds])
    return Pace(
        moves / spent, serving / moves * 1000, generating / moves * 1000, moves / commits, latency
    )


async def trial(postgres: bool, tables: int, seconds: float) -> dict[str, object]:
    with new_stage(postgres) as stage, stage.server() as server:
        bare = bare_commits(stage, seconds / 10)
        async with open_api(server) as api:
            load = Load(api)
            pace = await measure(server, load, tables, seconds)
            require(not api.setbacks, f"requests failed: {api.setbacks}")
            audited = await audit(stage.database, load.matches)
        require_no_crash(server)
    return {
        "moves a second": pace.moves_a_second,
        "bare commits a second": bare,
        "moves that share a commit": pace.moves_a_commit,
        "the server's processor ms a move": pace.server_ms,
        "the load generator's": pace.generator_ms,
        "a move's reply": pace.latency,
        **audited,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=20)
    args = parser.parse_args()
    findings = run(trial(args.postgres, args.tables, args.seconds))
    report(f"{args.tables} tables at full speed", findings | {"seconds in one cal": cal()})


if __name__ == "__main__":
    main()
