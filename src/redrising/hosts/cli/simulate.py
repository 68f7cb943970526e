"""`redrising simulate`: bots play each other many times."""

import json
import signal
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from redrising.i18n import Translator

if TYPE_CHECKING:
    from redrising.hosts.lab.arena.match import GameResult, Match

INTERRUPTED = 130
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def add_arguments(parser: ArgumentParser, t: Translator) -> None:
    from redrising.game.bots import NAMES

    parser.description = t("simulate.help.description")
    parser.epilog = t("simulate.help.example")
    add = parser.add_argument
    add(
        "--bots",
        required=True,
        metavar="A,B,…",
        help=t("simulate.help.bots", names=", ".join(NAMES)),
    )
    add("--games", type=int, default=100, metavar="N", help=t("simulate.help.games"))
    add("--seed", type=int, default=0, metavar="S", help=t("simulate.help.seed"))
    add("--variant", action="store_true", help=t("simulate.help.variant"))
    add("--jobs", type=int, metavar="J", help=t("simulate.help.jobs"))
    add("--scheduler", metavar=t("simulate.help.address"), help=t("simulate.help.scheduler"))
    add("--json", action="store_true", help=t("simulate.help.json"))
    file = t("simulate.help.file")
    add("--out", type=Path, metavar=file, help=t("simulate.help.out"))
    add("--report", type=Path, metavar=f"{file}.html", help=t("simulate.help.report"))


def run(args: Namespace, t: Translator) -> int:
    from redrising.hosts.lab.arena.console import print_standings
    from redrising.hosts.lab.arena.match import Match
    from redrising.hosts.lab.arena.output import ResultsFile
    from redrising.hosts.lab.arena.report import ReportFile
    from redrising.hosts.lab.arena.standings import Standings, check_effort

    check_effort(args.games, args.jobs)
    with ExitStack() as stack:
        # Standard output is for the results, whatever a bot prints.
        stack.enter_context(redirect_stdout(sys.stderr))
        match = Match.between(
            [name.strip() for name in args.bots.split(",")], args.seed, args.variant
        )
        standings = Standings(match.names)
        keepers: list[Callable[[GameResult], None]] = [standings.add]
        if report := args.report and ReportFile(args.report, match):
            keepers.append(report.add)
        if results := args.out and ResultsFile(args.out):
            stack.callback(results.close)
            keepers.append(results.add)
        start = time.perf_counter()
        finished = _play(match, args, keepers, t)
        seconds = time.perf_counter() - start

    if not finished:
        print(t("simulate.interrupted", done=standings.games, games=args.games), file=sys.stderr)
    if args.json:
        print(json.dumps(standings.summary(seconds)))
    elif standings.games:
        print_standings(standings, seconds, args.seed, t)
    if report and standings.games:
        report.write(standings, t)
        print(t("simulate.report_written", path=args.report), file=sys.stderr)
    return 0 if finished else INTERRUPTED


def _play(
    match: "Match", args: Namespace, keepers: list[Callable[["GameResult"], None]], t: Translator
) -> bool:
    """Hand every game to every keeper. False if the run was interrupted."""
    from redrising.hosts.lab.arena.console import progress
    from redrising.hosts.processes import usable_cores

    jobs = min(args.jobs or usable_cores(), args.games)
    try:
        with (
            _on_stop_signals(signal.default_int_handler),
            match.workers(jobs, args.scheduler) as workers,
            progress(args.games, t) as show,
        ):
            for game in match.results(workers, args.games):
                with _uninterrupted():
                    for keep in keepers:
                        keep(game)
                show(game.number + 1)
    except KeyboardInterrupt:
        return False
    return True


@contextmanager
def _on_stop_signals(handler: Callable[..., object]) -> Iterator[None]:
    before = {number: signal.signal(number, handler) for number in _STOP_SIGNALS}
    try:
        yield
    finally:
        for number, old_handler in before.items():
            signal.signal(number, old_handler)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the end of the block, so the file and the standings hold the same games."""
    caught: list[int] = []
    with _on_stop_signals(lambda number, frame: caught.append(number)):
        yield
    if caught:
        raise KeyboardInterrupt
