"""The pocket edition in Chromium: its weight, its waits, a bot's turn and its memory.

Needs Chromium on PATH. Times are by the clock, and in brackets by the processor, which a busy
machine distorts less.
"""

import argparse
import asyncio
import json
import shutil
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

import psutil
from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright
from threadpoolctl import threadpool_limits

from benchmarks.pocket_waits import compare_waits
from redrising.app.tables.device import item_of
from redrising.app.tables.model.changes import Table
from redrising.app.tables.model.state import fold, read_entries
from redrising.game import bots
from redrising.hosts.pocket.building import folder, site
from tests.browser.checks import DESKTOP
from tests.browser.conftest import QUIET_FLAGS
from tests.browser.table_driver import ALA, Hurried, set_pace, take_step
from tests.browser.test_table_games import NEAR_THE_END
from tests.pocket.device import Device
from tests.pocket.hosting import FileHost, compressed_size
from tests.pocket.pages import OPEN, READY, create_table, exported

T = TypeVar("T")

TOP_LEVEL = list(bots.LEVELS)[-1]
_LONGEST_TASK = """window.longest = 0;
new PerformanceObserver((tasks) => {
  for (const { duration } of tasks.getEntries()) longest = Math.max(longest, duration);
}).observe({ type: "longtask" })"""


class Seconds(NamedTuple):
    clock: float
    processor: float

    def __str__(self) -> str:
        return f"{self.clock:.2f} s ({self.processor:.2f} s)"

    def over(self, other: "Seconds") -> str:
        return f"{self.clock / other.clock:.2f}x ({self.processor / other.processor:.2f}x)"


@contextmanager
def visit(playwright: Playwright, profile: Path) -> Iterator[BrowserContext]:
    """A browser that has just been started, and so has no Python running."""
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=chromium, args=QUIET_FLAGS, viewport=DESKTOP, locale="en-GB"
    ) as context:
        context.set_default_timeout(300_000)
        yield context


def of_chromium(measure: Callable[[psutil.Process], T], kind: str = "") -> list[T]:
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "chrom" in process.name() and kind in " ".join(process.cmdline()):
                found.append(measure(process))
    return found


def busiest_thread_seconds() -> float:
    """That is Python's."""
    return max(of_chromium(lambda it: max(t.user_time + t.system_time for t in it.threads())))


def weigh_first_pages(playwright: Playwright, site_folder: Path, profiles: Path) -> None:
    def search(page: Page) -> None:
        page.click("[name=players]")
        page.fill("#hand-picker input", "dar")
        page.click("#hand-picker [value=darrow]")

    for name, path, use in (("The first page", "/", None), ("The pad's search", "/pad/", search)):
        with FileHost(site_folder) as host, visit(playwright, profiles / name) as context:
            host.held_back = ("sw.js", "python-")  # which shows that they are not needed
            page, start = context.new_page(), time.time()
            page.goto(host.url + path)
            page.wait_for_selector(OPEN)
            if use:
                use(page)
            page.evaluate("document.fonts.ready")
            files, seconds = {file for file in host.served if file.is_file()}, time.time() - start
            plain = sum(file.stat().st_size for file in files) / 1e3
            sent = compressed_size(host.served) / 1e3
            print(f"{name}: {sent:.0f} kB compressed ({plain:.0f} kB plain), {seconds:.2f} s")


def bots_turns(log: list[str]) -> list[float]:
    """By the table's own clock. The first turn began before the page was open."""
    seats = fold(None, read_entries(log)).seating.seats
    entries = map(json.loads, log[1:])
    clocks = [entry["clock"] for entry in entries if "snapshot" in entry and "clock" in entry]
    return [end - start for (seat, start), (_, end) in pairwise(clocks) if seats[seat].bot]


def answers_in(log: list[str]) -> list[list[Any]]:
    return [entry["answer"] for entry in map(json.loads, log) if "answer" in entry]


def on_cpython(log: list[str]) -> tuple[list[str], float]:
    """The same game through the same host's Python: its log, and the processor's seconds."""
    with asyncio.Runner() as runner:
        device, opened = Device(runner.run), fold(None, read_entries(log[:1]))
        device.memory.write(item_of(Table.of("game", opened), 0)._asdict(), 0, log[:1])
        before, line = time.process_time(), device.line("/t/game/socket")
        for seat, option in answers_in(log):
            if not opened.seating.seats[seat].bot:
                while (table := device.table("game")).person_asked != seat:
                    line.next("scene")
                line.send(type="move", version=table.state.version(seat), option=option)
                line.next("ack")
        while device.table("game").decision:
            line.next("scene")
        return device.memory.logs["table", "game"], time.process_time() - before


def play_game(playwright: Playwright, host: FileHost, profile: Path, level: str) -> None:
    """A short game goes first, so that loading and compiling are not counted as turns."""
    logs = []
    with visit(playwright, profile) as context:
        page, player = context.pages[0], Hurried()
        page.goto(f"{host.url}/")
        page.wait_for_selector(READY)
        set_pace(page, "instant")
        for deal in ({"seed": 2, "position": NEAR_THE_END}, {"seed": 1}):
            seats = [ALA, {"kind": "bot", "level": level}]
            table = create_table(page, {"seats": seats, "deal": deal})
            page.goto(f"{host.url}/t/{table}")
            page.wait_for_selector(OPEN)
            page.evaluate(_LONGEST_TASK)
            before = busiest_thread_seconds()
            while take_step(page, player):
                pass
            worked, longest = busiest_thread_seconds() - before, page.evaluate("longest")
            logs += [item["log"] for item in exported(page) if item["id"] == table]
        memory = max(of_chromium(psutil.Process.memory_info, "--type=renderer"))
    private = (memory.rss - memory.shared) / 1e6
    print(
        f"Memory of the site's process: {private:.0f} MB, and {memory.shared / 1e6:.0f} MB shared"
    )
    print(f"The page's longest task in the game: {longest:.0f} ms")

    bots.make(level)  # which loads NumPy, so that it can be held to one thread as in the browser
    # The main thread runs Playwright's event loop.
    with threadpool_limits(1), ThreadPoolExecutor(1) as thread:
        _, (native_log, native_worked) = thread.map(on_cpython, logs)
    assert answers_in(native_log) == answers_in(logs[-1]), "CPython has played another game."
    count = len(bots_turns(native_log))
    here = Seconds(statistics.mean(bots_turns(logs[-1])), worked / count)
    native = Seconds(statistics.mean(bots_turns(native_log)), native_worked / count)
    print(f"A turn of {level}, over {count}: {here}; on CPython: {native}; {here.over(native)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["weight", "waits", "game"])
    parser.add_argument("--against", type=Path, help="a site built by another version, for waits")
    parser.add_argument("--visits", type=int, default=5, help="rounds of waits, for the median")
    parser.add_argument("--level", choices=bots.LEVELS, default=TOP_LEVEL)
    args = parser.parse_args()
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        built, profiles = Path(scratch, "site"), Path(scratch)
        folder.write(site.site_files(), built)
        if args.only in (None, "weight"):
            print(f"The whole site: {compressed_size(built.rglob('*')) / 1e6:.1f} MB compressed")
            weigh_first_pages(playwright, built, profiles)
        if args.only in (None, "waits"):
            sites = [built, *filter(None, [args.against])]
            compare_waits(partial(visit, playwright), sites, profiles, args.visits)
        if args.only in (None, "game"):
            with FileHost(built) as host:
                play_game(playwright, host, profiles / "game", args.level)


if __name__ == "__main__":
    main()
