"""Message catalogues: `locales/<language>/<area>.toml`, looked up as "area.key".

A message is a `str.format` template. A table of plural forms (`one`, `other` in English; `one`,
`few`, `many` in Polish) is chosen by the parameter `count`.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "pl")
LOCALES = Path(__file__).parent / "locales"

Message = str | dict[str, str]
_PLURAL_FORMS = ({"one", "other"}, {"one", "few", "many"})


class Translator:
    """`t("area.key", name=...)` gives that message in `t.language`, as plain text."""

    def __init__(self, language: str = "en") -> None:
        self.language = language

    def __call__(self, key: str, /, **params: object) -> str:
        message = catalogue(self.language, key.partition(".")[0])[key]
        if not isinstance(message, str):
            message = message[plural_form(self.language, int(str(params["count"])))]
        return message.format_map(params)

    def has(self, key: str) -> bool:
        return key in catalogue(self.language, key.partition(".")[0])


def plural_form(language: str, count: int) -> str:
    count = abs(count)
    if count == 1:
        return "one"
    if language != "pl":
        return "other"
    return "few" if 2 <= count % 10 <= 4 and not 12 <= count % 100 <= 14 else "many"


@cache
def catalogue(language: str, area: str) -> dict[str, Message]:
    """One area's messages by their full keys."""
    text = (LOCALES / language / f"{area}.toml").read_text(encoding="utf-8")
    return _flatten(area, tomllib.loads(text))


def _flatten(prefix: str, table: dict[str, Any]) -> dict[str, Message]:
    messages: dict[str, Message] = {}
    for name, entry in table.items():
        if isinstance(entry, dict) and set(entry) not in _PLURAL_FORMS:
            messages |= _flatten(f"{prefix}.{name}", entry)
        else:
            messages[f"{prefix}.{name}"] = entry
    return messages
