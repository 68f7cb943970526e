"""A card's declaration: the engine runs it, the scorer counts it, its text is rendered from it."""

from dataclasses import dataclass
from typing import Literal

from redrising.game.cards.points import Line
from redrising.game.cards.steps import Ability

# "hand": show this card to cancel a steal or banish from your hand.
# "sovereign": show and banish this card to keep the token, then draw.
Block = Literal["hand", "sovereign"]


@dataclass(frozen=True)
class Card:
    name: str  # as printed, in every language
    colour: str
    value: int
    deploy: Ability = ()
    end: Ability = ()
    block: Block | None = None
    points: tuple[Line, ...] = ()

    @property
    def id(self) -> str:
        return self.name.lower().replace(".", "").replace(" ", "-")
