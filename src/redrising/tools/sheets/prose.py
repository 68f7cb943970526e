"""Sheets without a heading: "Ala: Darrow, Trigg as Red, helium 7, fleet 3, sovereign"."""

import re
from collections.abc import Sequence

from redrising.errors import InvalidPosition
from redrising.game.cards.terms import TRACKS
from redrising.game.position.values import quoted
from redrising.game.scoring.result import FLIPPER
from redrising.tools.sheets.card_names import exact_card, known_card, resembles_a_card
from redrising.tools.sheets.cells import annotated, unknown_key
from redrising.tools.sheets.draft import Place, PlayerDraft
from redrising.tools.sheets.keys import PLAYER_KEY_NAMES, TABLE_KEY_NAMES, player_key, table_key
from redrising.tools.sheets.rows import SheetDraft, at, is_noise
from redrising.tools.sheets.words import fold, house_words, whole_number, words, yes_or_no

_TITLE_ROWS = 5
_AFTER_NAME = re.compile(r":|\s[-–—]\s")
_ITEMS = re.compile(r"[,;|\t]")
_NAME_AND_HOUSE = re.compile(r"([^(]*)\(([^)]*)\)\s*")
_PAIR = re.compile(r"[:=]")
_WORD = re.compile(r"[^\s:=]+")


def read_prose(lines: Sequence[str]) -> SheetDraft:
    draft = SheetDraft()
    titles: list[tuple[int, list[str]]] = []
    for number, line in enumerate(lines, 1):
        row = [item for cell in _ITEMS.split(line) if (item := cell.strip().strip('". '))]
        if not row or is_noise(line) or draft.take_table_row(row, at(number)):
            continue
        if not draft.players and len(titles) < _TITLE_ROWS and _is_title(row):
            titles.append((number, row))
        else:
            _row(draft, row, at(number))
    if not draft.players:  # then what looked like a title is the best guess, and has a fault
        for number, row in titles:
            if _AFTER_NAME.search(row[0]) or _cards_in(row):
                _row(draft, row, at(number))
    return draft.close()


def _name_and_items(row: list[str]) -> tuple[str, list[str]]:
    name, *first = _AFTER_NAME.split(row[0], maxsplit=1)
    if not first and (_cards_in(name.split()[1:]) or len(_parted(name)) > 1):
        name, *first = name.split(maxsplit=1)
    items = [item.strip() for item in (*first, *row[1:])]
    return name, [part for item in items if item for part in _parted(item)]


def _cards_in(items: list[str]) -> int:
    """Roughly: how many of the words are whole names."""
    return sum(exact_card(word) is not None for item in items for word in words(item))


def _is_title(row: list[str]) -> bool:
    """A title has no track and no run of cards, though it may mention one card."""
    name, items = _name_and_items(row)
    if table_key(name) == "players":
        return True
    if any(map(_key_and_value, items)) or _cards_in(items) > 1:
        return False
    cards = sum(resembles_a_card(annotated(item)[0]) for item in items[:3])
    return cards < (1 if ":" in row[0] else 2)


def _row(draft: SheetDraft, row: list[str], place: Place) -> None:
    name, items = _name_and_items(row)
    if player_key(name) in ("hand", *TRACKS):
        raise InvalidPosition("sheets.key_for_a_name", place=place("", None), value=quoted(name))
    if not _AFTER_NAME.search(row[0]) and (known_card(name) or known_card(row[0])):
        items = []
    if not items:
        raise InvalidPosition("sheets.no_name", place=place("", None), value=quoted(row[0]))
    if len(items) == 1 and (whole_number(items[0]) is not None or fold(items[0]) in ("yes", "tak")):
        raise unknown_key(name, place("", None), TABLE_KEY_NAMES[2:])
    player = draft.new_player(place)
    if (match := _NAME_AND_HOUSE.fullmatch(name)) and fold(match[2]) in house_words():
        name = match[1]
        player.set("house", match[2], place)
    player.set("name", name, place)
    for item in items:
        _item(player, item, place)


def _parted(item: str) -> list[str]:
    """Parts "Eo helium 7 fleet=3 sovereign", where commas were left out."""
    pair = _key_and_value(item)
    if pair and (whole_number(pair[1]) is not None or yes_or_no(pair[1]) is not None):
        return [item]
    found, parts, start, index = list(_WORD.finditer(item)), [], 0, 0
    while index < len(found):
        size = _words_of_a_track([match[0] for match in found[index : index + 2]])
        if size:
            begin, end = found[index].start(), found[index + size - 1].end()
            parts += [item[start:begin], item[begin:end]]
            start = end
        index += size or 1
    return [part.strip() for part in (*parts, item[start:]) if part.strip()]


def _words_of_a_track(pair: list[str]) -> int:
    """How many of these one or two words state a track or the Sovereign token."""
    keys = [player_key(word) for word in pair]
    if keys[0] == "sovereign":
        return 2 if pair[1:] and (keys[1] == "sovereign" or yes_or_no(pair[1]) is not None) else 1
    has_number = any(whole_number(word) is not None for word in pair)
    return 2 if has_number and any(key in TRACKS for key in keys) else 0


def _item(player: PlayerDraft, item: str, place: Place) -> None:
    if pair := _key_and_value(item):
        player.set(*pair, place)
    elif fold(item) in house_words():
        player.set("house", item, place)
    elif whole_number(item) is not None:
        raise InvalidPosition("sheets.bare_number", place=place("", None), value=quoted(item))
    elif label := _label_of_a_number(item):
        raise unknown_key(label, place("", None), PLAYER_KEY_NAMES)
    else:
        player.set("hand", item, place)


def _key_and_value(item: str) -> tuple[str, str] | None:
    """Reads "helium: 7", "helium 7", "7 helium" and "sovereign"."""
    if FLIPPER in (exact_card(annotated(item)[0]), exact_card(item.split()[0])):
        return None  # the card, with its flip or before another card
    if player_key(item) == "sovereign":
        return "sovereign", "yes"
    if len(pair := _PAIR.split(item, maxsplit=1)) == 2 and (key := player_key(pair[0])):
        return key, pair[1]
    parts = item.split(maxsplit=3)
    for size in range(len(parts) - 1, 0, -1):
        if key := player_key(" ".join(parts[:size])):
            return key, " ".join(parts[size:])
    if whole_number(parts[0]) is not None and (key := player_key(" ".join(parts[1:]))):
        return key, parts[0]
    return None


def _label_of_a_number(item: str) -> str | None:
    parts = _WORD.findall(item)
    labels = [part for part in parts if whole_number(part) is None]
    return " ".join(labels) if len(labels) == len(parts) - 1 and not known_card(item) else None
