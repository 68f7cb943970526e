"""Our rulings, where the published rules are silent, and the cards that each concerns."""

from functools import cache
from typing import NamedTuple

from redrising.game.cards.catalogue import CARDS, COLOUR_OF
from redrising.game.text.spans import Text, say
from redrising.i18n import Translator, catalogue

# A ruling concerns the cards that it names, and every card of these colours.
_COLOURS_CONCERNED = {
    "fetch_from_here": ("gray",),
    "wildcards_choose_last": ("gray", "orange"),
    "gray_is_both": ("gray",),
    "orange_name": ("orange",),
}


class Ruling(NamedTuple):
    id: str
    topic: str  # "play" or "points"
    text: Text
    cards: tuple[str, ...]  # none for a ruling on the game at large


def rulings(t: Translator, card: str | None = None) -> tuple[Ruling, ...]:
    """All the rulings in order, or those that concern one card."""
    return tuple(r for r in _rulings(t.language).values() if card is None or card in r.cards)


def ruling(t: Translator, ruling_id: str) -> Ruling:
    return _rulings(t.language)[ruling_id]


@cache
def _rulings(language: str) -> dict[str, Ruling]:
    found = {}
    for key in catalogue(language, "rulings"):
        _, topic, name = key.split(".")
        text = say(Translator(language), key)
        colours = _COLOURS_CONCERNED.get(name, ())
        cards = [*text.refs("card"), *(card for card in CARDS if COLOUR_OF[card] in colours)]
        found[name] = Ruling(name, topic, text, tuple(dict.fromkeys(cards)))
    return found
