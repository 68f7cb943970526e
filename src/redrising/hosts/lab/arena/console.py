"""What `redrising simulate` shows: progress on standard error, then the standings."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from redrising.hosts.lab.arena.figures import interval, number, percent
from redrising.hosts.lab.arena.standings import Standings
from redrising.i18n import Translator

SECONDS_BETWEEN_LINES = 5


@contextmanager
def progress(games: int, t: Translator) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number of games done: a bar, or plain lines in a log."""
    console = Console(stderr=True, highlight=False)
    if console.is_terminal and games > 1:  # one game is replayed to debug it: leave pdb the screen
        columns = (t("simulate.games"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
        with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
            task = bar.add_task("", total=games)
            yield lambda done: bar.update(task, completed=done)
        return
    shown_at = time.monotonic()

    def show_now_and_then(done: int) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at >= SECONDS_BETWEEN_LINES:
            shown_at = time.monotonic()
            console.print(t("simulate.progress", done=done, games=games))

    yield show_now_and_then


def print_standings(standings: Standings, seconds: float, seed: int, t: Translator) -> None:
    table = Table(box=None, pad_edge=False)
    table.add_column(t("simulate.column.bot"), overflow="fold")
    for column in ("wins", "interval", "score"):
        table.add_column(t(f"simulate.column.{column}"), justify="right")
    for name, wins, scores in zip(standings.names, standings.wins, standings.scores, strict=True):
        rate = wins.estimate()
        table.add_row(
            Text(name), percent(rate.value, t), interval(rate, percent, t), number(scores.value, t)
        )
    console = Console(highlight=False)
    console.print(table)
    console.print(
        t("simulate.played", count=standings.games, seconds=number(seconds, t), seed=seed)
    )
    if standings.stopped:
        console.print(t("simulate.stopped", count=standings.stopped))
