"""Finding cards by what a player types, in either language."""

import unicodedata
from difflib import get_close_matches
from functools import cache

from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import COLOURS
from redrising.game.text.cards import card_text
from redrising.game.text.names import colour_name, gloss
from redrising.i18n import LANGUAGES, Translator

_LONGEST_QUERY = 100


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation: "Dr. Żółć" gives "dr zolc"."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    bare = (c if c.isalnum() else " " for c in letters if not unicodedata.combining(c))
    return " ".join("".join(bare).split())


def find_cards(t: Translator, query: str) -> list[str]:
    """The card of that name; else those with the words in their names; else in their text."""
    wanted = fold(query[:_LONGEST_QUERY])
    if query.strip() and not wanted:
        return []
    if wanted in _names():
        return [_names()[wanted]]
    words = wanted.split()
    colours = [_colours()[word] for word in words if word in _colours()]
    words = [word for word in words if word not in _colours()]
    cards = [card for card in CARDS if not colours or CARDS[card].colour in colours]
    if not any(word.isdigit() for word in words):
        named = {card for name, card in _names().items() if _has_all(name, words)}
        if found := [card for card in cards if card in named]:
            return found
    return [card for card in cards if _has_all(_wording(t.language, card), words)]


def nearest_names(query: str) -> list[str]:
    """The ids of cards whose names look like the query, for a "did you mean"."""
    near = get_close_matches(fold(query[:_LONGEST_QUERY]), _names(), n=3, cutoff=0.7)
    return list(dict.fromkeys(_names()[name] for name in near))


def _has_all(text: str, words: list[str]) -> bool:
    """A number must stand whole; any other word need only begin one."""
    return all(f" {word}{' ' * word.isdigit()}" in f" {text} " for word in words)


@cache
def _names() -> dict[str, str]:
    glosses = {gloss(Translator(language), card): card for language in LANGUAGES for card in CARDS}
    names = {card.name: card.id for card in CARDS.values()}
    return {fold(name): card for name, card in (glosses | names).items() if name}


@cache
def _colours() -> dict[str, str]:
    translators = map(Translator, LANGUAGES)
    return {fold(colour_name(t, c)): c for t in translators for c in COLOURS} | {"grey": "gray"}


@cache
def _wording(language: str, card: str) -> str:
    text = card_text(Translator(language), card)
    labels = " ".join(section.label for section in text.sections)
    return fold(f"{text.name} {text.gloss or ''} {text.value} {labels} {text.body}")
