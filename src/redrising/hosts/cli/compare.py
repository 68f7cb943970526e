"""`redrising compare`: what changed between two runs of the same deals."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from redrising.i18n import Translator


def add_arguments(parser: ArgumentParser, t: Translator) -> None:
    parser.epilog = t("lab.compare.help.example")
    for run in ("before", "after"):
        name, meaning = t(f"lab.compare.{run}").upper(), t(f"lab.compare.help.{run}")
        parser.add_argument(run, type=Path, metavar=name, help=meaning)
    parser.add_argument("--json", action="store_true", help=t("simulate.help.json"))


def run(args: Namespace, t: Translator) -> int:
    from redrising.hosts.lab.arena.comparison import compare
    from redrising.hosts.lab.arena.console import print_comparison

    comparison = compare(args.before, args.after)
    if args.json:
        print(json.dumps(comparison))
    else:
        print_comparison(comparison, t)
    return 0
