"""How long a returning player waits in the pocket edition. `benchmarks.pocket` runs it.

Sites take turns within each round, so that a busy machine slows them alike. A wait ends when the
frame that shows the result has been drawn.
"""

import os
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

from playwright.sync_api import BrowserContext, Page

from redrising.game.cards.catalogue import CARDS
from tests.browser.table_driver import ALA, BOT, set_pace, wait_to_be_asked
from tests.pocket.hosting import FileHost
from tests.pocket.pages import OPEN, READY, create_table, wait_for_bytecode

Launch = Callable[[Path], AbstractContextManager[BrowserContext]]

GAME = {"seats": [ALA, BOT], "deal": {"seed": 1}}
READING_MS = 1000  # between one page and the next

# Marks on the document's head say when each thing was first so. It taps at once, if told to.
_WATCH = """const has = (selector) => document.querySelector(selector);
const seen = (window.seen = new Set());
function mark(name) {
  if (!seen.has(name)) requestAnimationFrame(() => setTimeout(() => (document.head.dataset[name] = Date.now())));
  seen.add(name);
}
let before;
new MutationObserver(() => {
  const open = has("OPEN");
  if (has("#hand [data-piece], #tabs b")) mark("readable");
  if (has("main")) window.blank ??= performance.now();
  if (open && location.pathname === sessionStorage.goal) mark("open");
  if (!window.move || !open) return;
  const state = document.body.dataset.version ?? has("#tabs b")?.textContent;
  if (state && !before) {
    before = state;
    // The table drops a tap that comes too soon after a change, so tap until one counts.
    const tap = () => (has("#chooser[open] #chooser-act") ?? has(".table [data-option]"))?.click();
    setInterval(() => document.body.dataset.version === before && tap(), 50);
    Object.assign(has("#hand-picker input") ?? {}, { value: move.name }).dispatchEvent?.(new Event("input"));
    has(`#hand-picker [value="${move.id}"]`)?.click();
  } else if (state !== before && !has("[data-saving], [data-sending]")) mark("moved");
}).observe(document, { subtree: true, childList: true, attributes: true })""".replace("OPEN", OPEN)  # noqa: E501
_FOLLOW = """(goal) => {
  const link = [...document.links].find((it) => it.pathname === goal);
  [sessionStorage.goal, window.blank] = [goal, 0];
  seen.delete("open");
  delete document.head.dataset.open;
  setTimeout(link.click.bind(link));
  return Date.now();
}"""


class Player:
    """Has visited one site before, and has a game in progress and two saved pads there."""

    def __init__(self, launch: Launch, host: FileHost, profile: Path) -> None:
        self._launch, self._host = lambda: launch(profile), host
        self._cards = (card for card in CARDS.values() if card.value and card.id != "nero")
        self.seconds: dict[str, list[float]] = defaultdict(list)
        with self._launch() as context:
            page = self._open(context, "/")
            page.wait_for_selector(READY)
            self._game = f"/t/{create_table(page, GAME, answers=60)}"
            self._pads = [self._save_pad(page) for _ in range(2)]
            wait_for_bytecode(page)

    def _save_pad(self, page: Page) -> str:
        page.goto(f"{self._host.url}/pad")
        page.click(f"{OPEN} [name=players][value='2']")
        page.fill(f"{OPEN} #hand-picker input", "nero")
        page.click("#hand-picker [value=nero]")
        page.wait_for_selector("#tabs b:has-text('25')")
        page.wait_for_timeout(READING_MS)
        return page.url.removeprefix(self._host.url)

    def play_round(self) -> None:
        self._pads.reverse()
        pad = self._pads[-1]
        for name, path in (("a game", self._game), ("an earlier pad", pad), ("the last pad", pad)):
            card = next(self._cards)
            with self._launch() as context:
                context.add_init_script(f'window.move = {{id: "{card.id}", name: "{card.name}"}}')
                time.sleep(1.5)  # the browser is still starting
                start, page = time.time(), self._open(context, path)
                for mark in ("moved", "readable"):
                    self.seconds[f"Just launched: {name}, {mark}"] += [_at(page, mark) - start]
                page.wait_for_timeout(2 * READING_MS)
        for workers in ("with", "without"):
            with self._launch() as context:
                if workers == "without":
                    context.add_init_script("delete window.SharedWorker")
                page = self._open(context, self._game)
                wait_to_be_asked(page)
                self._tour(page, f"Page to page, {workers} shared workers")
                if workers == "with":
                    self._beside_a_review(page)

    def _open(self, context: BrowserContext, path: str) -> Page:
        set_pace(page := context.pages[0], "instant")
        context.add_init_script(_WATCH)
        context.set_default_timeout(60_000)
        page.goto(self._host.url + path, wait_until="commit")
        return page

    def _follow(self, page: Page, path: str) -> float:
        page.wait_for_timeout(READING_MS)
        start = page.evaluate(_FOLLOW, self._host.sub_path + path) / 1000
        return _at(page, "open") - start

    def _tour(self, page: Page, name: str) -> None:
        stops = [("/", "/"), ("/pad", "/pad"), ("a pad", self._pads[-1]), ("/cards", "/cards")]
        stops += [(path, path) for path in ("/aid", "/new", "/me", "/")] + [("a game", self._game)]
        waits, blanks = [], []
        for label, path in stops:
            waits.append(self._follow(page, path))
            blanks.append(page.evaluate("blank") / 1000)
            self.seconds[f"{name}: to {label}"].append(waits[-1])
        self.seconds[f"{name}: the mean"].append(statistics.mean(waits))
        self.seconds[f"{name}: of it with no page"].append(statistics.mean(blanks))

    def _beside_a_review(self, page: Page) -> None:
        other = page.context.new_page()
        other.goto(f"{self._host.url}/t/{create_table(page, GAME, answers=10_000)}/end")
        other.wait_for_selector(OPEN)
        page.bring_to_front()
        for _ in range(2):  # the first time draws them
            self._follow(page, "/")
            alone = self._follow(page, "/new")
        self._follow(page, "/")
        start = time.time()
        other.evaluate("""document.querySelector("a[href='#review']").click()""")
        beside = self._follow(page, "/new")
        other.wait_for_selector("#review polyline")
        self.seconds["/new alone"].append(alone)
        self.seconds["/new beside a review"].append(beside)
        self.seconds["/new beside a review, over alone (a ratio)"].append(beside / alone)
        self.seconds["The review"].append(time.time() - start)


def _at(page: Page, mark: str) -> float:
    return float(page.get_attribute(f"head[data-{mark}]", f"data-{mark}") or "") / 1000


def compare_waits(launch: Launch, sites: list[Path], profiles: Path, rounds: int) -> None:
    """The first round compiles what the pages need, and is not counted."""
    with ExitStack() as stack:
        hosts = [stack.enter_context(FileHost(site)) for site in sites]
        players = [Player(launch, it, profiles / f"waits-{at}") for at, it in enumerate(hosts)]
        loads = []
        for number in range(rounds + 1):
            for player in players[:: -1 if number % 2 else 1]:
                if number == 1:
                    player.seconds.clear()
                player.play_round()
                loads.append(os.getloadavg()[0])
    print(f"Medians of {rounds} rounds in seconds, at a load of {statistics.mean(loads):.1f}")
    for name in players[0].seconds:
        own, *other = (statistics.median(player.seconds[name]) for player in players)
        against = "".join(f" against {it:6.3f}  {own / it:.2f}x" for it in other)
        print(f"{name:<62}{own:6.3f}{against}")
