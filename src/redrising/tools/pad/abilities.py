"""END abilities and Ceres's banish on a table whose board, pile and deck the pad cannot see.

The engine needs every card's place. Here the players report what they did, and the report is
checked against the card's declaration.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from redrising.game.cards import checks, sources
from redrising.game.cards import steps as s
from redrising.game.cards.catalogue import CARDS, COLOUR_OF, matching
from redrising.game.cards.match import ANY, Match
from redrising.game.cards.terms import COLOURS, HELIUM
from redrising.game.position import MAX_HAND
from redrising.tools.errors import Conflict
from redrising.tools.pad.known_table import KnownTable
from redrising.tools.pad.model import NO_CARD, Answer

CERES = "ceres"
MOST_OF_A_COLOUR = max(len(matching(Match((colour,)))) for colour in COLOURS)

# In the order that is suggested to a player who has several: Psychologist before the hand grows,
# Helium before Banker's price, and Hypnotist's banish when the other cards have been used.
Kind = Literal[
    "random", "flip", "count", "banished", "rescue", "lying", "top", "sift", "track", "swap", "drop"
]


@dataclass(frozen=True, slots=True)
class Ability:
    id: str
    kind: Kind
    place: str = "deck"  # where its cards come from
    match: Match = ANY
    location: str | None = None
    price: int = 0  # in Helium
    at_most: int = 1

    def lapses(self, table: KnownTable, seat: int) -> bool:
        player = table.players[seat]
        match self.kind:
            case "top":
                return player.helium < self.price
            case "lying":
                return not player.sovereign
            case "random":
                return len(player.hand) > min(len(other.hand) for other in table.players)
            case "swap" | "drop":
                return not set(player.hand) - {self.id}
        return False

    def banishes(self, earlier: Sequence[Answer]) -> bool:
        """Whether the next answer names a hand card. `earlier` are this ability's own answers."""
        return self.kind == "drop" or (self.kind == "swap" and not earlier)

    def cards(self, table: KnownTable, seat: int, earlier: Sequence[Answer]) -> list[str]:
        """The cards that the next answer may name."""
        if self.kind in ("count", "track"):
            return []
        if self.banishes(earlier):
            return [card for card in table.players[seat].hand if card != self.id]
        if top := self.known_draw(table, earlier):
            return [top]
        free = matching(self.match) & table.may_lie_in(self.place)
        if self.kind == "sift" and earlier:
            free &= matching(Match((COLOUR_OF[earlier[0].cards[0]],)))
        return [card for card in CARDS if card in free]

    def known_draw(self, table: KnownTable, earlier: Sequence[Answer]) -> str | None:
        """The card that the next answer must name, because it was seen on top of the deck."""
        top = table.deck_top
        if top is None or top == NO_CARD or self.banishes(earlier):
            return None
        if self.kind == "sift":
            return top if earlier and COLOUR_OF[earlier[0].cards[0]] == COLOUR_OF[top] else None
        return top if self.kind in ("swap", "flip") else None

    def may_take_none(self, table: KnownTable, earlier: Sequence[Answer]) -> bool:
        if self.banishes(earlier) or self.known_draw(table, earlier):
            return False
        return not (self.kind in ("swap", "flip") and table.in_deck)

    def goes_on(self, answers: Sequence[Answer]) -> bool:
        if self.kind == "swap":
            return len(answers) == 1
        return answers[-1].more and sum(len(answer.cards) for answer in answers) < self.at_most

    def check(
        self, table: KnownTable, seat: int, answer: Answer, earlier: Sequence[Answer]
    ) -> None:
        cards, banishes = answer.cards, self.banishes(earlier)
        fits = (
            (bool(earlier) or not self.lapses(table, seat))
            and set(cards) <= set(self.cards(table, seat, earlier))
            and (bool(cards) or self.may_take_none(table, earlier))
            and len(set(cards)) == len(cards)
            and len(cards) <= (self.at_most if self.kind == "rescue" else 1)
            and (answer.track is not None) == (self.kind == "track")
            and 0 <= answer.amount <= (MOST_OF_A_COLOUR if self.kind == "count" else 0)
            and (not answer.more or (bool(cards) and self.at_most > 1))
        )
        if not fits:
            raise Conflict("pad.error.impossible")
        grows = not banishes and self.kind != "flip"
        if grows and len(table.players[seat].hand) + len(cards) > MAX_HAND:
            raise Conflict("pad.error.hand_full", most=MAX_HAND)

    def apply(
        self,
        table: KnownTable,
        seat: int,
        answer: Answer,
        earlier: Sequence[Answer],
        face_down: bool = False,
    ) -> None:
        if answer.track:
            table.gain(seat, answer.track, 1)
        elif self.kind == "count":
            table.gain(seat, HELIUM, answer.amount)
        elif self.kind == "flip":
            table.flip(seat, answer.cards[0] if answer.cards else None)
        elif self.banishes(earlier):
            table.banish(seat, answer.cards[0])
        else:
            for card in answer.cards:
                table.gain(seat, HELIUM, -self.price)
                table.take(seat, card, self.place, face_down)
        if self.kind == "sift" and not self.goes_on([*earlier, answer]):
            table.shuffle()


def _read(card: str, steps: s.Ability) -> Ability:
    match steps:
        case (s.Pay("helium", price), s.Take(sources.Top())):
            return Ability(card, "top", "board", price=price)
        case (s.If(checks.Sovereign(), (s.Take(sources.LyingOn(location, match)),)),):
            return Ability(card, "lying", "board", match, location)
        case (s.If(checks.SmallestHand(), (s.Take(sources.RandomBanished()),)),):
            return Ability(card, "random", "banished")
        case (s.Take(sources.Banished(match)),):
            return Ability(card, "banished", "banished", match)
        case (s.TakeAnyBanished(match),):
            return Ability(card, "rescue", "banished", match, at_most=len(matching(match)))
        case (s.Sift(count, not_colour),):
            return Ability(card, "sift", match=Match(not_colour=not_colour), at_most=count)
        case (s.GainPerNamedColour("helium", _, location),):
            return Ability(card, "count", location=location)
        case (s.GainChoice(),):
            return Ability(card, "track")
        case (s.Flip(), s.ScoreItsValue()):
            return Ability(card, "flip")
        case (s.BanishAndDraw(),):
            return Ability(card, "swap")
    raise TypeError(f"the score pad cannot walk through the END ability of {card}")


END_ABILITIES = {card_id: _read(card_id, card.end) for card_id, card in CARDS.items() if card.end}
CERES_BANISH = Ability(CERES, "drop")
