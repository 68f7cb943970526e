"""The server is killed again and again under load. No acknowledged move may be lost or doubled,
and every game must finish."""

import argparse
import asyncio
import random
import time

import psutil

from benchmarks.server.api import open_api
from benchmarks.server.audit import audit
from benchmarks.server.matches import Load
from benchmarks.server.stage import new_stage, report, require_no_crash, run, until, workers_of

_DOUBLE_CLICKS = 0.05
_START_UP_KILL_EVERY = 10


async def trial(
    kills: int,
    tables: int,
    postgres: bool = False,
    level: str = "medium",
    longest_life: float = 0.5,
) -> dict[str, object]:
    """Every fourth table has a bot. After every tenth kill, one more falls during start-up."""
    chance, orphans = random.Random(), []
    opponents = [None if table % 4 else level for table in range(tables)]
    with new_stage(postgres) as stage, stage.server() as server:
        async with open_api(server) as api:
            async with Load(api, _DOUBLE_CLICKS).playing(opponents) as load:
                for kill in range(kills):
                    await load.advance(tables)
                    if kill % 10 == 1:  # or most lives would end before a bot's worker has started
                        await load.await_a_bot()
                    await asyncio.sleep(chance.uniform(0, longest_life))
                    orphans += workers_of(server)
                    server.kill()
                    if kill % _START_UP_KILL_EVERY == 0:
                        server.start(wait=False)
                        await asyncio.sleep(chance.uniform(0, 3 * longest_life))
                        server.kill()
                    await asyncio.to_thread(server.start)
                    api.restarted_at = time.monotonic()
            await load.finish()
            audited = await audit(stage.database, load.matches)
        await until(lambda: not any(map(_is_alive, orphans)), "killed servers' workers to end")
        require_no_crash(server)
    return {
        "kills under load": kills,
        "more kills, around start-up": len(range(0, kills, _START_UP_KILL_EVERY)),
        "moves stored whose reply was lost": sum(m.stored_unanswered for m in load.matches),
        **audited,
    }


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=20)
    args = parser.parse_args()
    report("Killed under load", run(trial(args.kills, args.tables, args.postgres)))


if __name__ == "__main__":
    main()
