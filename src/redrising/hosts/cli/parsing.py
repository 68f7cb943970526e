"""argparse, in the user's language."""

import argparse
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from redrising.i18n import catalogue


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str) -> None:
        # With abbreviations, adding a flag could break somebody's script.
        super().__init__(prog=prog, allow_abbrev=False, formatter_class=_KeepsLines)

    def error(self, message: str) -> NoReturn:
        super().error(harmless(message))


class _KeepsLines(argparse.HelpFormatter):
    """Wraps each line of a description by itself, so that lists and examples keep their shape."""

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(
            textwrap.fill(line, width, initial_indent=indent, subsequent_indent=indent)
            for line in text.splitlines()
        )


def harmless(message: str) -> str:
    """An error may quote the user's input, which must not steer the terminal."""
    from redrising.game.position.values import (
        printable,  # brings the cards, which --help can do without
    )

    return "\n".join(map(printable, message.split("\n")))


@contextmanager
def argparse_in(language: str) -> Iterator[None]:
    """argparse asks gettext for its own wording, but Python ships no translations."""
    english, ours = catalogue("en", "cli"), catalogue(language, "cli")
    wording = {english[key]: ours[key] for key in english if key.startswith("cli.argparse.")}
    module = vars(argparse)
    original = module["_"]
    module["_"] = lambda message: wording.get(message, message)
    try:
        yield
    finally:
        module["_"] = original
