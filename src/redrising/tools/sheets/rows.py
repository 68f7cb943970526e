"""What a CSV and a plain-text sheet have in common: the rows that are not players."""

import re
from collections.abc import Sequence

from redrising.errors import InvalidPosition
from redrising.game.cards.terms import LOCATIONS
from redrising.game.position import MAX_HAND
from redrising.game.position.facts import FACTS
from redrising.game.position.values import quoted
from redrising.tools.sheets.draft import Draft, Place, PlayerDraft
from redrising.tools.sheets.keys import player_key, table_key
from redrising.tools.sheets.words import fold, house_words, is_nothing, whole_number

MAX_ROWS = 500
MAX_ROW_LENGTH = 4000  # all 112 names take 1,400 characters

_FILLER = " \t,;"
_NOISE = re.compile(r"[\s,;|:+=_\"*–—-]*|\s*(?:#(?!\d)|//).*")
_KEY_AND_VALUE = re.compile(r"([^:=?]*)[:=?]+(.*)", re.DOTALL)
_ROW_KEYS = {*LOCATIONS, *FACTS, "locations", "banished", "deck", "format"}


def lines_of(text: str) -> list[str]:
    """The sheet's lines, less the thousands of empty rows and cells that a spreadsheet may add."""
    lines = (
        text.rstrip(_FILLER + "\n").split("\n") if text.count("\n") > MAX_ROWS else text.split("\n")
    )
    if sum(1 for line in lines if line.strip(_FILLER)) > MAX_ROWS or len(lines) > 20 * MAX_ROWS:
        raise InvalidPosition("sheets.too_many_rows", most=MAX_ROWS)
    lines = [line.rstrip(_FILLER) if len(line) > MAX_ROW_LENGTH // 4 else line for line in lines]
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_ROW_LENGTH:
            raise InvalidPosition("sheets.long_row", line=number, most=MAX_HAND)
    return lines


def is_noise(line: str) -> bool:
    """A blank row, a ruled line or a comment."""
    return _NOISE.fullmatch(line) is not None


def at(line: int, column: int | None = None) -> Place:
    key = "sheets.place.line" if column is None else "sheets.place.column"
    return lambda step, value: InvalidPosition(key, line=line, column=column)


class SheetDraft(Draft):
    def __init__(self) -> None:
        super().__init__()
        self.players: list[PlayerDraft] = []
        self._holders: list[tuple[str, Place]] = []

    def new_player(self, place: Place) -> PlayerDraft:
        self.players.append(super().new_player(place))
        return self.players[-1]

    def take_table_row(self, row: Sequence[str], place: Place) -> bool:
        """Takes the row if it is a fact, a location, the banished cards or "Sovereign: Ala"."""
        cells = [cell.strip() for cell in row if cell.strip()]
        if cells and (pair := _KEY_AND_VALUE.fullmatch(cells[0])):
            cells[:1] = [pair[1], *filter(None, [pair[2].strip()])]
        elif len(cells) == 1 and _is_count(last := cells[0].rpartition(" ")[2]):
            cells = [cells[0].removesuffix(last), last]
        if not cells:
            return False
        key, values = table_key(cells[0]), cells[1:]
        if player_key(cells[0]) == "sovereign" and len(values) == 1:
            self._holders.append((values[0], place))
            return True
        # Luna and Mars make good names for players too, whose rows have numbers or a House.
        if key not in _ROW_KEYS or (key in LOCATIONS and any(map(_is_about_a_player, values))):
            return False
        # A blank count is not 0, and a heading over the locations says nothing.
        is_empty_stack = key in LOCATIONS and (len(row) > 1 or ":" in row[0])
        if values or is_empty_stack:
            self.set(key, ", ".join(values), place)
        return True

    def close(self) -> "SheetDraft":
        for name, place in self._holders:
            named = [p for p in self.players if fold(p.data.get("name", "")) == fold(name)]
            if len(named) == 1:
                named[0].set("sovereign", True, place)
            elif not is_nothing(name):
                raise InvalidPosition("sheets.who", place=place("", None), value=quoted(name))
        listed = self.data.get("locations", LOCATIONS)
        if left_out := [name for name in LOCATIONS if name not in listed]:
            given, absent = (", ".join(map(str.title, names)) for names in (listed, left_out))
            raise InvalidPosition("sheets.part_of_board", listed=given, left_out=absent)
        return self


def _is_count(text: str) -> bool:
    return whole_number(text) is not None


def _is_about_a_player(cell: str) -> bool:
    if fold(cell) in house_words():
        return True
    return any(_is_count(word) for word in re.split(r"[\s,;:=]+", cell))
