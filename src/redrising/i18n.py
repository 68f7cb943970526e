"""Message catalogues: `locales/<language>/<area>.toml`, looked up as "area.key".

A language is a folder there, named by its code. A message is a `str.format` template, or a table
of the language's CLDR plural forms (`one`, `other` in English; `one`, `few`, `many` in Polish),
chosen by the parameter `count`. Babel is imported late, to keep commands quick to start.

They are TOML rather than gettext so that nothing is compiled on install, and so that templates can
inflect Polish terms by case.
"""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

LOCALES = Path(__file__).parent / "locales"
DEFAULT_LANGUAGE = "en"
LANGUAGES = (
    DEFAULT_LANGUAGE,
    *sorted({file.parent.name for file in LOCALES.glob("*/*.toml")} - {DEFAULT_LANGUAGE}),
)

Message = str | dict[str, str]
_PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}


class Translator:
    """`t("area.key", name=...)` gives that message in `t.language`, as plain text."""

    def __init__(self, language: str = DEFAULT_LANGUAGE) -> None:
        self.language = language

    def __call__(self, key: str, /, **params: object) -> str:
        message = catalogue(self.language, key.partition(".")[0])[key]
        if not isinstance(message, str):
            message = inflect(message, self.language, int(str(params["count"])))
        return message.format_map(params)

    def has(self, key: str) -> bool:
        return key in catalogue(self.language, key.partition(".")[0])

    @staticmethod
    @cache
    def language_name(language: str) -> str:
        """As its own speakers write it, whatever the reader's language."""
        from babel import Locale

        return (Locale(language).language_name or language).capitalize()


def inflect(forms: dict[str, str], language: str, count: int) -> str:
    """A form that the message leaves out is the same as `other`."""
    return forms.get(plural_form(language, count)) or forms["other"]


@lru_cache(1024)
def plural_form(language: str, count: int) -> str:
    from babel import Locale

    return Locale(language).plural_form(count)


@lru_cache(256)
def accepted_language(header: str) -> str:
    """The best of our languages for an Accept-Language header."""
    from babel import negotiate_locale

    entries = [entry.partition(";q=") for entry in header.replace(" ", "").lower().split(",", 30)]
    weights = {tag: _weight(text) for tag, _, text in entries}
    wanted = sorted((tag for tag in weights if weights[tag] > 0), key=lambda tag: -weights[tag])
    return negotiate_locale(wanted, LANGUAGES, sep="-", aliases={}) or DEFAULT_LANGUAGE


def _weight(text: str) -> float:
    try:
        return float(text or 1)
    except ValueError:
        return 0


@cache
def catalogue(language: str, area: str) -> dict[str, Message]:
    """One area's messages by their full keys."""
    text = (LOCALES / language / f"{area}.toml").read_text(encoding="utf-8")
    return _flatten(area, tomllib.loads(text))


def _flatten(prefix: str, table: dict[str, Any]) -> dict[str, Message]:
    messages: dict[str, Message] = {}
    for name, entry in table.items():
        if isinstance(entry, dict) and not entry.keys() <= _PLURAL_FORMS:
            messages |= _flatten(f"{prefix}.{name}", entry)
        else:
            messages[f"{prefix}.{name}"] = entry
    return messages
