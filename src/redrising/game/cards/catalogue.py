"""All cards by id, in the order of their colours."""

from functools import cache

from redrising.game.cards.card import Card
from redrising.game.cards.colours import (
    blue,
    brown,
    copper,
    gold,
    gray,
    green,
    obsidian,
    orange,
    pink,
    red,
    silver,
    violet,
    white,
    yellow,
)
from redrising.game.cards.match import Match

_FILES = (
    gold,
    silver,
    white,
    copper,
    blue,
    yellow,
    green,
    violet,
    orange,
    gray,
    brown,
    obsidian,
    pink,
    red,
)

CARDS: dict[str, Card] = {card.id: card for file in _FILES for card in file.CARDS}
COLOUR_OF = {card_id: card.colour for card_id, card in CARDS.items()}
VALUE_OF = {card_id: card.value for card_id, card in CARDS.items()}


@cache
def matching(match: Match) -> frozenset[str]:
    """The ids of the cards that match as printed: face up, and with no wildcard."""
    asks_for_any = not match.colours and not match.names
    return frozenset(
        card_id
        for card_id, card in CARDS.items()
        if (asks_for_any or card.colour in match.colours or card_id in match.names)
        and card.colour != match.not_colour
        and card_id != match.not_name
        and match.parity in (None, card.value % 2)
    )
