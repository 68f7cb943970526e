"""Cards and players' panels as HTML.

Every frame of every table draws a dozen of these, in too many combinations to keep. So their parts
come from `templates/table/parts.html` and are kept, and only the joining is done each time.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple, cast

from markupsafe import Markup, escape

from redrising.game.cards.catalogue import CARDS, COLOUR_OF
from redrising.game.scoring.explain import CardScore
from redrising.game.scoring.synergy import Gain
from redrising.i18n import Translator
from redrising.pages.rendering import environment
from redrising.pages.table.seats import SeatPanel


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
    covered: bool = False  # only its head shows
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
def _part(language: str, name: str, *values: object) -> str:
    return str(macro(language, "parts", name)(*values))


def draw_piece(language: str, piece: Piece) -> str:
    return "".join(piece_parts(language, piece))


def piece_parts(language: str, piece: Piece) -> tuple[str, ...]:
    """Cut where the parts change apart from each other.

    Ids and options come from the game's fixed vocabulary, and need no escaping.
    """
    card, gain, worth = piece.card, piece.gain, piece.worth
    if card is None:
        return (_part(language, "unknown", piece.option),)
    badge, foot = "", _foot(language, worth) if piece.held else ""
    if gain:
        badge = _part(language, "gain", gain.points, bool(gain.partners))
        foot += f'<span class="card-note visually-hidden">{_note(language, gain)}</span>'
    return (
        f"<li {_item_attributes(piece, card)}><button {_face_attributes(piece, card)}>",
        f'<span class="head">{_part(language, "name", card, piece.face_down)}',
        f'{badge}<span class="value">{CARDS[card].value} </span></span>',
        "" if piece.covered else _part(language, "body", card, worth and worth.lines),
        f'{foot}<span class="magnify"></span></button></li>',
    )


def _item_attributes(piece: Piece, card: str) -> str:
    style = "face-down" if piece.face_down else f"colour-{COLOUR_OF[card]}"
    style += " lit" * bool(piece.option) + " chosen" * piece.chosen + " suggested" * piece.suggested
    attributes = f'class="piece {style}"'
    if not piece.echo:
        attributes += f' data-piece="{card}"'
    if piece.gain and piece.gain.partners:
        attributes += f' data-with="{" ".join(piece.gain.partners)}"'
    return attributes


def _face_attributes(piece: Piece, card: str) -> str:
    attributes = f'type="button" class="face" data-key="{card}"' + ' data-fit="4"' * piece.held
    if not piece.chosen:  # that one is already shown in full
        attributes += f' data-card="{card}"'
    if piece.option:
        attributes += f' data-option="{piece.option}"'
    if piece.swaps is not None:
        attributes += f' data-send="undo" data-seat="{piece.swaps}"'
        attributes += "" if piece.chosen else f' data-instead="{card}"'
    return attributes


def _foot(language: str, worth: Worth | None) -> str:
    if worth is None:
        return '<span class="worth"></span>'
    wild = _part(language, "wild", worth.choice) if worth.choice else ""
    ticks, points = _part(language, "ticks", worth.lines), _part(language, "points", worth.points)
    return f'<span class="worth">{ticks}{wild}{points}</span>'


def _note(language: str, gain: Gain) -> str:
    note = _part(language, "gain_note", gain.points)
    for key, cards in (("partners", gain.partners), ("clashes", gain.clashes)):
        if cards:
            names = ", ".join([CARDS[card].name for card in cards])
            note += f" {escape(Translator(language)(f'table.aid.{key}', cards=names))}"
    return note


def seat_parts(language: str, panel: SeatPanel) -> tuple[str, ...]:
    seat, house = panel.seat, panel.house
    style = f"house-{house}" + " to-move" * panel.to_move + " holds-token" * panel.holds_token
    action = f'data-option="{panel.option}"' if panel.option else 'data-dialog="sheet-players"'
    head = (
        f'{_part(language, "house", house)}<span class="seat-name">'
        f'<b><bdi>{escape(panel.name)}</bdi></b> <small class="seat-about">{escape(panel.about)}'
        f"</small></span>{_part(language, 'standing', panel.to_move)}"
    )
    ability = _part(language, "ability", house) if panel.explained else ""
    return (
        f'<li id="seat-{seat}" class="seat {style}{" lit" * bool(panel.option)}" '
        f'data-anchor="seat:{seat}"><button type="button" {action}>',
        f'<span class="seat-head">{head}</span><span class="tracks">',
        *[_part(language, "track", *track) for track in panel.tracks],
        _part(language, "hand_size", panel.hand_size),
        f"</span>{ability}</button></li>",
    )
