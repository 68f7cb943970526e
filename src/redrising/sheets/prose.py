"""Sheets without a heading: "Ala: Darrow, Trigg as Red, helium 7, fleet 3, sovereign"."""

import re
from collections.abc import Sequence

from redrising.errors import InvalidPosition
from redrising.position import MAX_HAND
from redrising.position.values import fault, quoted
from redrising.sheets.card_names import known_card, similar_cards
from redrising.sheets.cells import annotated, listed, unknown_key
from redrising.sheets.draft import Place, PlayerDraft
from redrising.sheets.keys import PLAYER_KEY_NAMES, TABLE_KEY_NAMES, player_key
from redrising.sheets.rows import SheetDraft, at, is_noise
from redrising.sheets.words import fold, house_words, is_nothing, whole_number

_TITLE_ROWS = 10
_MOST_ITEMS = 3 * MAX_HAND
_ITEMS = re.compile(r"[,;|\t]")
_NAME_AND_HOUSE = re.compile(r"([^(]*)\(([^)]*)\)\s*")
_BEFORE_A_TRACK = re.compile(r"(?<=\d) +(?=[^\W\d])")
_PAIR = re.compile(r"[:=]")


def read_prose(lines: Sequence[str]) -> SheetDraft:
    draft, titles = SheetDraft(), 0
    for number, line in enumerate(lines, 1):
        if is_noise(line):
            continue
        row = [item.strip().strip('"') for item in _ITEMS.split(line) if item.strip()]
        if len(row) <= 200 and draft.take_table_row(row, at(number)):
            continue
        name, colon, first = row[0].partition(":")
        items = [item.strip() for item in (first, *row[1:]) if item.strip()]
        if len(items) > _MOST_ITEMS:
            raise fault("hand_too_large", at(number)("", None), found=len(items), most=MAX_HAND)
        if not draft.players and titles < _TITLE_ROWS and not any(map(_means_something, items)):
            titles += 1
        elif not items or not (colon or not known_card(name)):
            raise InvalidPosition("sheets.no_name", place=at(number)("", None), value=quoted(name))
        elif len(items) == 1 and (whole_number(items[0]) is not None or not colon):
            raise unknown_key(name, at(number)("", None), TABLE_KEY_NAMES[2:])
        else:
            _player(draft.new_player(at(number)), name, items, at(number))
    return draft.close()


def _means_something(item: str) -> bool:
    """False for all the items of a title."""
    names = [annotated(str(name))[0] for name in listed(item, None)[:MAX_HAND]]
    pair = _key_and_value(item)
    return (pair is not None and pair[0] != "name") or any(
        known_card(name) or similar_cards(name, 0.85) for name in names[:3]
    )


def _player(player: PlayerDraft, name: str, items: list[str], place: Place) -> None:
    if (match := _NAME_AND_HOUSE.fullmatch(name)) and fold(match[2]) in house_words():
        name = match[1]
        player.set("house", match[2], place)
    player.set("name", name, place)
    for item in items:
        # "helium 7 fleet 3" needs no commas.
        parts = _BEFORE_A_TRACK.split(item) if len(item) < 200 else [item]
        for part in parts if all(map(_key_and_value, parts)) else [item]:
            _item(player, part, place)


def _item(player: PlayerDraft, item: str, place: Place) -> None:
    if pair := _key_and_value(item):
        player.set(*pair, place)
    elif fold(item) in house_words():
        player.set("house", item, place)
    elif whole_number(item) is not None:
        raise InvalidPosition("sheets.bare_number", place=place("", None), value=quoted(item))
    elif not is_nothing(item) and (label := _label_of_a_number(item)):
        raise unknown_key(label, place("", None), PLAYER_KEY_NAMES)
    else:
        player.set("hand", item, place)


def _key_and_value(item: str) -> tuple[str, str] | None:
    """Reads "helium: 7", "helium 7", "7 helium" and "sovereign"."""
    if known_card(annotated(item)[0]) == "hacker" or known_card(item.split()[0]) == "hacker":
        return None  # the card, with its flip or before another card
    if player_key(item) == "sovereign":
        return "sovereign", "yes"
    if len(pair := _PAIR.split(item, maxsplit=1)) == 2 and (key := player_key(pair[0])):
        return key, pair[1]
    parts = item.split(maxsplit=3)
    for size in range(len(parts) - 1, 0, -1):
        label, value = " ".join(parts[:size]), " ".join(parts[size:])
        if key := player_key(label):
            return key, value
    if whole_number(parts[0]) is not None and (key := player_key(" ".join(parts[1:]))):
        return key, parts[0]
    return None


def _label_of_a_number(item: str) -> str | None:
    parts = _PAIR.sub(" ", item).split()
    labels = [part for part in parts if whole_number(part) is None]
    return " ".join(labels) if len(labels) == len(parts) - 1 and not known_card(item) else None
