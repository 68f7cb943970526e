"""Picks the sub-command and the language. Only the chosen sub-command's module is imported.

A sub-command is a module of this package with `add_arguments(parser, t)` and `run(args, t) -> int`.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from redrising.errors import RedRisingError
from redrising.i18n import LANGUAGES, Translator

COMMANDS = ("serve", "play", "score", "cards", "replay", "simulate", "backup", "restore", "migrate")


def main(argv: Sequence[str] | None = None) -> int:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--lang", choices=LANGUAGES, default="en")
    known, rest = common.parse_known_args(argv)
    t = Translator(known.lang)
    name = rest.pop(0) if rest and rest[0] in COMMANDS else "launch"
    command = import_module(f"redrising.cli.{name}")
    parser = argparse.ArgumentParser(prog=f"redrising {name}", parents=[common])
    command.add_arguments(parser, t)
    try:
        return int(command.run(parser.parse_args(rest), t))
    except RedRisingError as error:
        print(error.message(t.language), file=sys.stderr)
        return 2
