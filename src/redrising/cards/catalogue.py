"""The 112 cards by id. See docs/api.md."""

from redrising.game.cards.catalogue import CARDS

__all__ = ["CARDS"]
