"""Cards as they lie on the table, and the drawing of the table's macros."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import NamedTuple, cast

from markupsafe import Markup

from redrising.game.scoring.explain import CardScore
from redrising.game.scoring.synergy import Gain
from redrising.pages.rendering import environment
from redrising.pages.table.glance import glance

_GAP = "\0"  # no name can hold it


class Worth(NamedTuple):
    """How a hand card scores."""

    points: int
    choice: str | None
    lines: tuple[tuple[bool, int], ...]  # whether each is met, and its points

    @classmethod
    def of(cls, score: CardScore) -> "Worth":
        lines = tuple((line.met, line.points) for line in score.lines)
        return cls(score.value + score.bonus, score.choice, lines)


class Piece(NamedTuple):
    card: str | None  # None: face down, and unknown to the viewer
    face_down: bool = False
    held: bool = False
    option: str | None = None  # the answer that picking it gives
    swaps: int | None = None  # picking it takes this seat's first pick back, and picks it instead
    chosen: bool = False
    suggested: bool = False
    gain: Gain | None = None
    worth: Worth | None = None
    echo: bool = False  # a second picture of a card that also lies elsewhere


@cache
def macro(language: str, template: str, name: str) -> Callable[..., Markup]:
    module = environment(language).get_template(f"table/{template}.html").module
    return cast("Callable[..., Markup]", getattr(module, name))


@lru_cache(maxsize=8192)
def drawn(language: str, template: str, name: str, *values: Hashable) -> str:
    """Most of what a frame draws has been drawn before, at this table or another."""
    return str(macro(language, template, name)(*values))


def drawn_around(
    language: str, template: str, name: str, filled: bool, *values: Hashable
) -> tuple[str, str]:
    """A macro's HTML before and after its first argument, which is sent apart from it."""
    before, _, after = drawn(language, template, name, _GAP * filled, *values).partition(_GAP)
    return before, after


def piece_parts(language: str, piece: Piece) -> tuple[str, ...]:
    """A card's text is most of its size and seldom changes, so it is a part by itself."""
    if piece.card is None:
        return (drawn(language, "parts", "unknown", piece.option),)
    before, after = drawn_around(language, "parts", "piece", True, piece)
    lines = piece.worth and piece.worth.lines
    body = drawn(language, "parts", "body", piece.card, glance(piece.card), lines)
    return before, body, after


def draw_piece(language: str, piece: Piece) -> str:
    return "".join(piece_parts(language, piece))
