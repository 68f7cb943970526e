"""Sheets with a heading row: CSV, or text in columns."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from redrising.errors import InvalidPosition
from redrising.game.cards.terms import TRACKS
from redrising.game.position import MAX_HAND
from redrising.game.position.facts import FACTS
from redrising.game.position.values import quoted
from redrising.tools.sheets.card_names import known_card
from redrising.tools.sheets.cells import annotated, unknown_key
from redrising.tools.sheets.draft import PlayerDraft
from redrising.tools.sheets.keys import (
    PLAYER_KEY_NAMES,
    REMARK,
    TABLE_KEY_NAMES,
    column_key,
    player_key,
    table_key,
)
from redrising.tools.sheets.rows import SheetDraft, at, is_noise
from redrising.tools.sheets.words import fold, whole_number, yes_or_no

_GAPS, _SPACES = "  ", " "  # columns parted by two spaces or more; by any space
_DELIMITERS = (",", ";", "\t", "|", _GAPS, _SPACES)
_CELL = {_GAPS: re.compile(r"\S+(?: \S+)*"), _SPACES: re.compile(r"\S+")}
_KEY_OF_ROW = re.compile(r"[:=?]")
_ROWS_ABOVE_HEADING = 40
_SUMS = {"total", "totals", "sum", "suma", "razem", "lacznie"}


class Heading(NamedTuple):
    index_of_line: int
    delimiter: str
    cells: list[str]


def find_heading(lines: Sequence[str]) -> Heading | None:
    """The row and the delimiter that give the most known column names."""
    best, most = None, 1
    filled = [index for index, line in enumerate(lines) if line.strip()]
    for index in filled[:_ROWS_ABOVE_HEADING]:
        line = lines[index]
        for delimiter in _DELIMITERS:
            cells = _split(line, delimiter)
            named = [cell for cell in cells if cell.strip()]
            known = sum(player_key(cell) is not None for cell in named)
            if known <= most or any(whole_number(cell) is not None for cell in named):
                continue
            if delimiter == _SPACES and (re.search(r"[:,;]", line) or known < min(3, len(named))):
                continue
            if 2 * sum(column_key(cell) is not None for cell in named) >= len(named):
                best, most = Heading(index, delimiter, cells), known
    return best


def read_columns(lines: Sequence[str], heading: Heading) -> SheetDraft:
    draft, keys = SheetDraft(), _keys(heading)
    for index, line in enumerate(lines[: heading.index_of_line]):
        if not is_noise(line):
            draft.take_table_row(_split(line, heading.delimiter), at(index + 1))
    for line_number, row in _rows(lines, heading, keys):
        repeats_heading = [fold(cell) for cell in row] == [fold(cell) for cell in heading.cells]
        if not repeats_heading and not draft.take_table_row(
            _as_table_row(keys, row), at(line_number)
        ):
            _player(draft, keys, row, line_number)
    return draft.close()


def _as_table_row(keys: list[str | None], row: list[str]) -> list[str]:
    """The row with its key first, wherever the name column is, and without remarks."""
    cells = list(zip(chain(keys, repeat(None)), row, strict=False))
    cells.sort(key=lambda cell: cell[0] != "name")
    return [cell for key, cell in cells if key != REMARK or _is_a_value(cell)]


def _is_a_value(text: str) -> bool:
    is_answer = whole_number(text) is not None or yes_or_no(text) is not None
    return is_answer or bool(known_card(annotated(text)[0]) or table_key(text))


def _keys(heading: Heading) -> list[str | None]:
    """Each column's key. None is a column without a heading; after the hand, that is the hand."""
    keys: list[str | None] = []
    for column, cell in enumerate(heading.cells, 1):
        key = column_key(cell)
        if not cell.strip():
            key = "hand" if keys[-1:] == ["hand"] else None
        elif key is None or key in ("players", "locations", "facts"):
            place = at(heading.index_of_line + 1, column)("", None)
            raise unknown_key(cell, place, (*PLAYER_KEY_NAMES, "banished", *FACTS))
        keys.append(key)
    if "hand" not in keys:
        raise InvalidPosition("sheets.no_hand_column", line=heading.index_of_line + 1)
    if "name" not in keys and keys[0] is None and heading.delimiter != "|":
        keys[0] = "name"
    return keys


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter in _CELL:
        return _CELL[delimiter].findall(line)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _rows(
    lines: Sequence[str], heading: Heading, keys: list[str | None]
) -> Iterator[tuple[int, list[str]]]:
    first = heading.index_of_line + 1
    body = ["" if is_noise(line) and '"' not in line else line for line in lines[first:]]
    if heading.delimiter in _CELL:
        for number, line in enumerate(body, first + 1):
            if line:
                yield number, _aligned(line, lines[first - 1], heading.delimiter, keys)
        return
    text = "\n".join(body)
    reader = csv.reader(io.StringIO(text), delimiter=heading.delimiter, skipinitialspace=True)
    number, has_open_quote = first + 1, text.count('"') % 2
    try:
        for row in reader:
            if has_open_quote and any("\n" in cell for cell in row):
                raise InvalidPosition("sheets.open_quote", line=number)
            if row and not is_noise("".join(row)):
                yield number, row
            number = first + reader.line_num + 1
    except csv.Error:
        raise InvalidPosition("sheets.long_row", line=number, most=MAX_HAND) from None


def _aligned(line: str, heading: str, delimiter: str, keys: list[str | None]) -> list[str]:
    """The cells of a row of text. When some are blank, each goes under the heading it overlaps."""
    found = list(_CELL[delimiter].finditer(line))
    if table_key(_KEY_OF_ROW.split(line)[0]) and _KEY_OF_ROW.search(line):
        return [line]
    spans = [match.span() for match in _CELL[delimiter].finditer(heading)]
    under = [
        next((i for i, (start, end) in enumerate(spans) if m.start() < end and start < m.end()), -1)
        for m in found
    ]
    if len(found) >= len(keys) or -1 in under or len(set(under)) < len(under):
        return _words(found, keys)
    row = [""] * len(keys)
    for column, match in zip(under, found, strict=True):
        row[column] = match[0]
    return row


def _words(found: list[re.Match[str]], keys: list[str | None]) -> list[str]:
    """The cells in order, with any that are left over as part of the hand."""
    cells = [match[0] for match in found]
    start, surplus = keys.index("hand"), len(cells) - len(keys)
    if surplus > 0:
        cells[start : start + surplus + 1] = [" ".join(cells[start : start + surplus + 1])]
    return cells


def _player(draft: SheetDraft, keys: list[str | None], row: list[str], line: int) -> None:
    cells = [cell for cell in _keyed(keys, row) if cell[2].strip()]
    if not any(key == "hand" for _, key, _ in cells) or len(cells) == 1:
        _refuse_unless_player_or_sum(cells, line)
        if fold(cells[0][2]) in _SUMS:
            return
    player: PlayerDraft = draft.new_player(at(line))
    for column, key, cell in cells:
        if key in PLAYER_KEY_NAMES:
            player.set(str(key), cell, at(line, column))
        elif key is None and (column > 1 or whole_number(cell) is None):
            place = at(line, column)("", None)
            raise InvalidPosition("sheets.no_heading", place=place, value=quoted(cell))
        elif key not in (None, REMARK):
            draft.set(str(key), cell, at(line, column))


def _refuse_unless_player_or_sum(cells: list[tuple[int, str | None, str]], line: int) -> None:
    _, key, first = cells[0]
    if key == "hand" or fold(first) in _SUMS:
        return
    place = at(line)("", None)
    if len(cells) <= 2:
        raise unknown_key(_KEY_OF_ROW.split(first)[0], place, TABLE_KEY_NAMES[2:])
    raise InvalidPosition("sheets.no_cards", place=place, value=quoted(first))


def _keyed(keys: list[str | None], row: list[str]) -> Iterator[tuple[int, str | None, str]]:
    """Each cell with its column and key. A hand may run on over the cells that follow it."""
    index = 0
    for column, cell in enumerate(row, 1):
        key = keys[index] if index < len(keys) else None
        after_hand = index > 0 and keys[index - 1] == "hand" and key != "hand"
        takes_cards = key is not None and key not in (*TRACKS, "sovereign")
        runs_on = not takes_cards or key == "house" or len(row) - column >= len(keys) - index
        if after_hand and (index == len(keys) or (runs_on and known_card(annotated(cell)[0]))):
            yield column, "hand", cell
        else:
            yield column, key, cell
            index = min(index + 1, len(keys))
