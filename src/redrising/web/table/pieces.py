"""Cards and players' panels. Each is drawn once, and its HTML is shared by all who see it so."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple, cast

from markupsafe import Markup

from redrising.scoring.explain import CardScore
from redrising.scoring.synergy import Gain
from redrising.web.rendering import environment
from redrising.web.table.seats import SeatPanel


class Piece(NamedTuple):
    card: str | None  # None: face down, and unknown to the viewer
    covered: bool = False  # only its head shows
    face_down: bool = False
    held: bool = False
    option: str | None = None  # the answer that picking it gives
    swaps: int | None = None  # picking it takes this seat's first pick back, and picks it instead
    chosen: bool = False
    suggested: bool = False
    gain: Gain | None = None
    score: CardScore | None = None
    echo: bool = False  # a second picture of a card that also lies elsewhere


@cache
def macro(language: str, template: str, name: str) -> Callable[..., Markup]:
    module = environment(language).get_template(f"table/{template}.html").module
    return cast("Callable[..., Markup]", getattr(module, name))


@lru_cache(maxsize=4096)
def draw_piece(language: str, piece: Piece | SeatPanel) -> Markup:
    if isinstance(piece, SeatPanel):
        return macro(language, "piece", "seat_panel")(piece)
    if piece.card is None:
        return macro(language, "piece", "unknown")(piece)
    lines = tuple((line.met, line.points) for line in piece.score.lines) if piece.score else None
    body = "" if piece.covered else _body(language, piece.card, lines)
    return macro(language, "piece", "piece")(piece, body)


@lru_cache(maxsize=2048)
def _body(language: str, card: str, lines: tuple[tuple[bool, int], ...] | None) -> Markup:
    return macro(language, "piece", "body")(card, lines)
