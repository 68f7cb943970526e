"""Two instances under load: one is killed, and then PostgreSQL crashes and starts again.

No acknowledged move may be lost or doubled, every game must finish, and a page in real Chromium
must follow its game throughout without being reloaded.
"""

import argparse
import asyncio
import shutil
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Page, async_playwright

from benchmarks.server.api import NO_REPLY, Api, open_api
from benchmarks.server.audit import audit, reading
from benchmarks.server.balancer import balancer
from benchmarks.server.matches import Load, Match
from benchmarks.server.stage import (
    PATIENCE_SECONDS,
    Stage,
    new_stage,
    report,
    require,
    require_no_crash,
    run,
    until,
)
from redrising.hosts.server.middleware.identity import CLIENT_COOKIE
from tests.server.process import Server

_DOUBLE_CLICKS = 0.1  # half of which race each other on two instances
_WATCHED_SEAT = 0


@asynccontextmanager
async def _page_at(url: str, match: Match) -> AsyncIterator[Page]:
    names = ("chromium", "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    require(executable, "this trial needs Chromium on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=executable, args=["--disable-gpu", "--disable-background-networking"]
        )
        context = await browser.new_context(reduced_motion="reduce")
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        await context.add_init_script("localStorage.setItem('redrising.table.v1.pace', 'instant')")
        await context.add_cookies(
            [{"name": CLIENT_COOKIE, "value": match.tokens[_WATCHED_SEAT], "url": url}]
        )
        page = await context.new_page()
        await page.goto(f"{url}/t/{match.id}")
        await page.evaluate("window.neverReloaded = true")
        yield page
        await browser.close()


async def _require_page_follows(page: Page, match: Match) -> None:
    before = await match.version(_WATCHED_SEAT)
    while (version := await match.version(_WATCHED_SEAT)) == before:
        await match.move()
    await page.wait_for_selector(f'body[data-version="{version}"]', state="attached")
    require(await page.evaluate("window.neverReloaded"), "the page was reloaded")


async def _break_things(
    stage: Stage, doomed: Server, api: Api, load: Load, page: Page, watched: Match, moves: int
) -> dict[str, object]:
    assert stage.postgres
    await load.advance(moves)
    await _require_page_follows(page, watched)

    killed = time.monotonic()
    doomed.kill()
    with reading(stage.database) as connection:
        waiting = connection.exec_driver_sql("SELECT count(due_at) FROM tables").scalar()
    await until(lambda: api.setbacks[NO_REPLY], "a request to meet the dead instance")
    api.urls.remove(doomed.url)
    await _require_page_follows(page, watched)
    reconnected = time.monotonic() - killed
    await load.advance(moves)

    await asyncio.to_thread(stage.postgres.stop, "immediate")
    await until(lambda: api.setbacks["storage_unavailable"], "a request to meet the outage")
    await asyncio.to_thread(stage.postgres.start)
    restarted = time.monotonic()
    await _require_page_follows(page, watched)
    resumed = time.monotonic() - restarted

    # The page now hears of moves made on the other instance only if it is listening again.
    await asyncio.to_thread(doomed.start)
    survivors, api.urls = api.urls, [doomed.url]
    await _require_page_follows(page, watched)
    api.urls += survivors
    await load.advance(moves)
    return {
        "bots' turns under way at the kill": waiting,
        "seconds from the kill until the page shows a new move": reconnected,
        "seconds from PostgreSQL's return until it does": resumed,
    }


async def trial(tables: int, moves: int, level: str = "medium") -> dict[str, object]:
    """Every other table has a bot, and each request goes to either instance."""
    opponents = [None if table % 2 else level for table in range(tables)]
    with (
        new_stage(postgres=True) as stage,
        stage.server(name="doomed") as doomed,
        stage.server(name="survivor") as survivor,
    ):
        async with open_api(doomed, survivor) as api, balancer([doomed, survivor]) as url:
            watched = await Match(api, seed=0).open()
            load = Load(api, _DOUBLE_CLICKS, first_seed=1)
            async with _page_at(url, watched) as page, load.playing(opponents):
                findings = await _break_things(stage, doomed, api, load, page, watched, moves)
            load.matches.append(watched)
            await load.finish()
            audited = await audit(stage.database, load.matches)
        require_no_crash(doomed)
        require_no_crash(survivor)
    return findings | {"requests sent again": dict(api.setbacks), **audited}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--moves", type=int, default=2000, help="before, between and after faults")
    args = parser.parse_args()
    report("Two instances", run(trial(args.tables, args.moves)))


if __name__ == "__main__":
    main()
