"""Position files: JSON and TOML."""

import json
import re
import tomllib
from collections.abc import Mapping

from redrising.errors import InvalidPosition
from redrising.game.position import MAX_HAND
from redrising.game.position.values import mapping, printable, quoted, sequence
from redrising.tools.sheets.cells import unknown_key
from redrising.tools.sheets.draft import Draft, Place, inside
from redrising.tools.sheets.keys import PLAYER_KEY_NAMES, TABLE_KEY_NAMES, player_key, table_key

MAX_DEPTH = 16
MAX_TOKENS = 10_000  # a table with all 112 cards face down has about 1,000

_TOKEN = re.compile(
    r"""
      "{3} (?: [^\\] | \\(?s:.) )*? (?: "{3,5} | \\?\Z )   # TOML's strings of many lines
    | '{3} (?s:.)*? (?: '{3,5} | \Z )
    | " (?: [^"\\\n] | \\. )*+ "?
    | ' [^'\n]*+ '?
    | \# .*
    | \w [\w-]*+ (?: [ ]++ \w [\w-]*+ )*+                  # a number, or bare words
    | \S
    """,
    re.VERBOSE,
)
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


def read_json(text: str) -> Draft:
    try:
        data = json.loads(_vetted(text, quote_keys=False), object_pairs_hook=_once_each)
    except json.JSONDecodeError as error:
        raise _malformed("JSON", error.lineno, error.colno, error.msg) from None
    return _draft(data, text)


def read_toml(text: str) -> Draft:
    try:
        data = tomllib.loads(_vetted(text, quote_keys=True))
    except tomllib.TOMLDecodeError as error:
        at = _TOML_PLACE.search(str(error))
        line, column = (at[1], at[2]) if at and at[1] else (text.rstrip().count("\n") + 1, 1)
        raise _malformed("TOML", line, column, _TOML_PLACE.sub("", str(error))) from None
    return _draft(data, text)


def _malformed(kind: str, line: object, column: object, detail: str) -> InvalidPosition:
    place = InvalidPosition("sheets.place.column", line=line, column=column)
    return InvalidPosition("sheets.malformed", place=place, kind=kind, why=printable(detail[:100]))


def _vetted(text: str, quote_keys: bool) -> str:
    """Refuses what would make a parser slow, and mends `TRUE` and TOML keys such as `ręka`."""
    tokens = depth = dots = 0

    def vet(match: re.Match[str]) -> str:
        nonlocal tokens, depth, dots
        token = match[0]
        is_word = token[0].isalnum() or token[0] == "_"
        tokens += token[0] != "#"
        depth += (token in "[{") - (token in "]}")
        dots = dots + (token == ".") if is_word or token[0] in ".\"'" else 0
        if max(depth, dots) > MAX_DEPTH:
            raise InvalidPosition("sheets.too_deep", most=MAX_DEPTH)
        if tokens > MAX_TOKENS:
            raise InvalidPosition("sheets.too_many_entries", most=MAX_HAND)
        if not is_word:
            return token
        if token.lower() in ("true", "false", "null"):
            return token.lower()
        # Quoted, a number too long to convert becomes a wrong value with a place of its own.
        needs_quotes = len(token) > 100 or (quote_keys and (" " in token or not token.isascii()))
        return f'"{token}"' if needs_quotes else token

    return _TOKEN.sub(vet, text)


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    entries: dict[str, object] = {}
    for key, value in pairs:
        if key in entries:
            raise InvalidPosition("sheets.key_twice", key=quoted(key))
        entries[key] = value
    return entries


class _DocumentPlace(InvalidPosition):
    """A path into the document, with its line when the value is written only once."""

    def __init__(self, text: str, path: str, value: object) -> None:
        super().__init__("sheets.place.path")
        self.text, self.path, self.value = text, path, value

    def message(self, language: str) -> str:
        top = InvalidPosition("sheets.place.top")
        path = printable(self.path.lstrip(".")[:100]) or top
        word = re.escape(self.value[:100]) if isinstance(self.value, str) else ""
        found = list(re.finditer(rf"(?<![\w-]){word}(?![\w-])", self.text)) if word else []
        if len(found) != 1:
            return InvalidPosition("sheets.place.path", path=path).message(language)
        line = self.text.count("\n", 0, found[0].start()) + 1
        key = "sheets.place.line" if path is top else "sheets.place.line_and_path"
        return InvalidPosition(key, line=line, path=path).message(language)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.text, self.path, self.value)


def _draft(data: object, text: str) -> Draft:
    def root(path: str, value: object) -> object:
        return _DocumentPlace(text, path, value)

    draft = Draft()
    for written, value in mapping(data, root("", None)).items():
        key, place = table_key(written), inside(root, f".{written}")
        if key is None:
            raise unknown_key(written, root("", written), TABLE_KEY_NAMES)
        if key == "players" and draft.data["players"]:
            raise InvalidPosition("sheets.key_twice", key=quoted(written))
        if key == "players":
            _players(draft, value, place)
        else:
            draft.set(key, value, place)
    return draft


def _players(draft: Draft, value: object, place: Place) -> None:
    if isinstance(value, Mapping) and all(isinstance(entry, Mapping) for entry in value.values()):
        for name, entry in value.items():
            _player(draft, {"name": name, **entry}, inside(place, f".{name}"))
    else:
        for seat, entry in enumerate(sequence(value, place("", value))):
            _player(draft, entry, inside(place, f"[{seat}]"))


def _player(draft: Draft, entry: object, place: Place) -> None:
    player = draft.new_player(place)
    for written, value in mapping(entry, place("", entry)).items():
        key = player_key(written)
        if key is None and table_key(written):
            raise InvalidPosition(
                "sheets.not_a_players", place=place("", written), key=quoted(written)
            )
        if key is None:
            raise unknown_key(written, place("", written), PLAYER_KEY_NAMES)
        player.set(key, value, inside(place, f".{written}"))
