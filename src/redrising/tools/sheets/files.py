"""From a file's bytes to a position, whatever its encoding and format."""

import json
import re
from dataclasses import dataclass, replace

from redrising.errors import InvalidPosition
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import TRACKS
from redrising.game.position import Position
from redrising.game.position.facts import FACTS
from redrising.game.position.values import printable
from redrising.game.scoring.needs import FLIP, lacks_flip, needed_facts
from redrising.game.scoring.result import FLIPPER
from redrising.i18n import Translator
from redrising.tools.sheets.questions import fact_label, fact_question

MAX_BYTES = 1_000_000

_FENCE = re.compile(r"^```\w*+[ \t]*+$", re.MULTILINE)  # of a table pasted from a chat
_TITLE = re.compile(r"\A\s*+(?:(?:#|//).*+|[^\W_][^\n=\[\]{}\"]*+)(?=\n)")
_JSON = re.compile(r"\s*+(?:\{|\[\s*+(?:[\[{\"\d\]]|\Z))")
_TOML = re.compile(
    r"^[ \t]*+(?:\[\[[^\[\]\n]++\]\]|\[? *+\"?(?:players|gracze)\"? *+[=.\]])",
    re.IGNORECASE | re.MULTILINE,
)
_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")


@dataclass(frozen=True, slots=True)
class Gap:
    """A fact that a card needs and the file leaves out."""

    key: str
    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class TableFile:
    position: Position
    gaps: tuple[Gap, ...]  # only in a position file, where what is left out counts as empty
    blanks: tuple[tuple[int, str], ...]  # the seats and tracks for which a sheet has no number

    def as_scored(self) -> Position:
        """The position with its gaps closed as they are scored: nothing there, nothing flipped."""
        players = tuple(replace(player, no_flip=True) for player in self.position.players)
        return replace(self.position, players=players, board_listed=True, banished_listed=True)

    def warnings(self, t: Translator) -> list[str]:
        gaps = [
            _gap_sentence(t, self.position, gap, f"sheets.assumed.{_subject(gap)}")
            for gap in self.gaps
        ]
        for track in TRACKS:
            if names := [_name(t, self.position, s) for s, blank in self.blanks if blank == track]:
                label = t(f"names.track.{track}.name")
                gaps.append(t("sheets.assumed.track", track=label, players=", ".join(names)))
        return gaps


class MissingFacts(InvalidPosition):
    """A sheet leaves out facts that its cards need."""

    def __init__(self, position: Position, gaps: tuple[Gap, ...]) -> None:
        super().__init__("sheets.missing.heading")
        self.position, self.gaps = position, gaps

    def message(self, language: str) -> str:
        t = Translator(language)
        lines = [
            _gap_sentence(t, self.position, gap, f"sheets.missing.{_kind(gap)}")
            for gap in self.gaps
        ]
        return "\n  ".join([t(self.key), *lines])

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.position, self.gaps)


def read_table(content: bytes, name: str = "") -> TableFile:
    """Reads JSON, TOML, CSV or a plain-text sheet. Raises `InvalidPosition`, and nothing else."""
    text = _decoded(content)
    untitled = _TITLE.sub(lambda title: "\n" * title[0].count("\n"), text)
    suffix = name.lower().rpartition(".")[2]
    is_toml = suffix == "toml" or (suffix != "json" and _TOML.search(text))
    if not (is_toml or suffix == "json" or _JSON.match(untitled)):
        return _sheet(text)

    # Each reader is imported when its format turns up: starting is most of the command's time.
    from redrising.tools.sheets.documents import read_json, read_toml

    position = (read_toml if is_toml else read_json)(untitled.rstrip() or text).finish()
    return TableFile(position, _gaps(position), ())


def _decoded(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise InvalidPosition("sheets.too_large")
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        text = content.decode("windows-1250", errors="replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    text = _FENCE.sub("", text.replace("\ufeff", "").rstrip("\0\x1a"))
    if "\0" in text or content.startswith(_ARCHIVES):
        raise InvalidPosition("sheets.not_text")
    if not text.strip():
        raise InvalidPosition("sheets.empty")
    return text


def _sheet(text: str) -> TableFile:
    from redrising.tools.sheets.columns import find_heading, read_columns
    from redrising.tools.sheets.prose import read_prose
    from redrising.tools.sheets.rows import lines_of

    lines = lines_of(text)
    heading = find_heading(lines)
    draft = read_columns(lines, heading) if heading else read_prose(lines)
    if not draft.players:
        raise InvalidPosition("sheets.no_players")
    position = draft.finish()
    if gaps := _gaps(position):
        raise MissingFacts(position, gaps)
    players = enumerate(draft.players)
    blanks = [(seat, track) for seat, p in players for track in TRACKS if track not in p.data]
    return TableFile(position, (), tuple(blanks))


def _gaps(position: Position) -> tuple[Gap, ...]:
    missing = [need for need in needed_facts(position) if need.value is None]
    return (
        *(Gap(need.fact.key, seat, card) for need in missing for seat, card in need.askers),
        *(Gap(FLIP, seat, FLIPPER) for seat, p in enumerate(position.players) if lacks_flip(p)),
    )


def _subject(gap: Gap) -> str:
    return FACTS[gap.key].place if gap.key in FACTS else "flip"


def _kind(gap: Gap) -> str:
    if gap.key not in FACTS:
        return "flip"
    return "yes_or_no" if FACTS[gap.key].yes_or_no else "number"


def _name(t: Translator, position: Position, seat: int) -> str:
    return printable(position.players[seat].name) or t("names.player", number=seat + 1)


def _gap_sentence(t: Translator, position: Position, gap: Gap, message: str) -> str:
    return t(
        message,
        card=CARDS[gap.card].name,
        player=_name(t, position, gap.seat),
        key=gap.key,
        label=fact_label(t, gap.key),
        question=fact_question(t, gap.key),
    )
