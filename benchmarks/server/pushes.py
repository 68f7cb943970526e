"""What pushes cost a move. Tables play slowly enough for every turn to be pushed."""

import argparse
import asyncio
import time

from benchmarks.server.api import Api, open_api
from benchmarks.server.matches import Match
from benchmarks.server.stage import Latency, cpu_seconds, new_stage, report, require, run
from tests.server.push_service import PUSH, PushService

_THINKING_SECONDS = 5


async def subscribe(api: Api, service: PushService, token: str) -> None:
    async with api.session.post(
        f"{api.urls[0]}{PUSH}/subscribe",
        json=service.browser().subscription,
        headers={"Authorization": f"Bearer {token}"},
    ) as reply:
        require(reply.status == 200, f"subscribing got {reply.status}")


async def play(match: Match, start: float, until: float) -> None:
    await asyncio.sleep(start)
    while time.monotonic() < until and not match.over:
        await match.move()
        if match.is_others_move:
            await asyncio.sleep(_THINKING_SECONDS)


async def trial(postgres: bool, pushing: bool, tables: int, seconds: float) -> dict[str, object]:
    with (
        PushService() as service,
        new_stage(postgres) as stage,
        stage.server(*service.flags if pushing else ()) as server,
    ):
        async with open_api(server) as api:
            matches = [await Match(api, seed).open() for seed in range(tables)]
            for token in [it for match in matches for it in match.tokens.values() if pushing]:
                await subscribe(api, service, token)
            serving, until = cpu_seconds(server), time.monotonic() + seconds
            apart = _THINKING_SECONDS / tables
            await asyncio.gather(*(play(it, at * apart, until) for at, it in enumerate(matches)))
            serving = cpu_seconds(server) - serving
    spent = [it for match in matches for it in match.move_seconds]
    return {
        "moves": len(spent),
        "pushes": len(service.paths),
        "a move's reply": Latency.of(spent),
        "the server's processor ms a move": serving / len(spent) * 1000,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=15)
    args = parser.parse_args()
    for pushing in (False, True, False, True):
        findings = run(trial(args.postgres, pushing, args.tables, args.seconds))
        report("everybody subscribed" if pushing else "pushes off", findings)


if __name__ == "__main__":
    main()
