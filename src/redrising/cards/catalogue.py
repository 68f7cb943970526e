"""The 112 cards by id. See docs/api.md."""

from typing import Any, NoReturn

from redrising.errors import RedRisingError
from redrising.game.cards import catalogue
from redrising.game.cards.card import Card

__all__ = ["CARDS"]


class _Catalogue(dict[str, Card]):
    """The engine compiles the cards once in every process, so it would not see a change here."""

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise RedRisingError("lab.change.catalogue")

    __setitem__ = __delitem__ = __ior__ = _refuse
    update = setdefault = pop = popitem = clear = _refuse

    def __reduce__(self) -> str:
        return "CARDS"  # a bot sent to a worker reads the worker's cards


CARDS: dict[str, Card] = _Catalogue(catalogue.CARDS)
