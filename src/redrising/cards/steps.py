"""The vocabulary of abilities. The engine gives these their meaning.

An ability is a tuple of steps. If its first step cannot happen, or an optional step is declined,
the rest lapses. Any other step that cannot happen is skipped.
"""

from dataclasses import dataclass

from redrising.cards.checks import Check
from redrising.cards.match import ANY, Match
from redrising.cards.sources import SELF, Source


class Step:
    pass


Ability = tuple[Step, ...]


@dataclass(frozen=True, init=False)
class Branch(Step):
    check: Check
    steps: Ability

    def __init__(self, check: Check, *steps: Step) -> None:
        object.__setattr__(self, "check", check)
        object.__setattr__(self, "steps", steps)


class If(Branch):
    pass


class Unless(Branch):
    pass


@dataclass(frozen=True)
class Stop(Step):
    """The turn is over: no closing gain, no bonus."""


# Moving one card


@dataclass(frozen=True)
class Take(Step):
    source: Source
    may: bool = False


@dataclass(frozen=True)
class Banish(Step):
    source: Source
    may: bool = False


@dataclass(frozen=True)
class Shift(Step):
    """Onto any location but the one that the card leaves; from the deck, any but here."""

    source: Source
    to_new_colour: bool = False  # only a location that holds no card of its colour


@dataclass(frozen=True)
class Tuck(Step):
    """Directly beneath this card."""

    source: Source


@dataclass(frozen=True)
class Lift(Step):
    """Onto this card. Always optional."""

    source: Source


@dataclass(frozen=True)
class Bury(Step):
    """To the bottom of this location."""

    source: Source


@dataclass(frozen=True)
class Deploy(Step):
    """A true deploy, with that card's ability; `None` is any other location."""

    source: Source
    to: str | None = None


@dataclass(frozen=True)
class BanishOrTakeBelow(Step):
    """Banish the card below; or, by showing that card from hand, take it."""

    by_showing: str


@dataclass(frozen=True)
class BanishOrShiftIt(Step):
    pass


@dataclass(frozen=True)
class GiveSelfToRightNeighbour(Step):
    pass


# Moving several cards


@dataclass(frozen=True)
class BanishAll(Step):
    """Every matching card here, this one too if it matches."""

    match: Match = ANY


@dataclass(frozen=True)
class ShiftStack(Step):
    """Everything beneath this card goes onto another location, in the same order."""


@dataclass(frozen=True)
class TakeAnyBanished(Step):
    """As many as the player wants."""

    match: Match


@dataclass(frozen=True)
class ReturnBanishedToDeck(Step):
    """From none up to this many, each to the top or the bottom."""

    at_most: int


@dataclass(frozen=True)
class ReturnBanishedToLocation(Step):
    """From none up to this many, all onto one location."""

    at_most: int


# The deck


@dataclass(frozen=True)
class Draw(Step):
    count: int = 1


@dataclass(frozen=True)
class Flip(Step):
    """Show the deck's top card, or its bottom card, to everybody."""

    bottom: bool = False


@dataclass(frozen=True)
class FlipAndTuck(Step):
    """Flip this many and tuck them all, in the player's order."""

    count: int


@dataclass(frozen=True)
class DigFor(Step):
    """Flip until a match shows and take it; the rest go under the deck, in the player's order."""

    match: Match


@dataclass(frozen=True)
class LayFaceDown(Step):
    """See the deck's top three; lay one face down on each other location."""


@dataclass(frozen=True)
class Gamble(Step):
    """Name colours and flip: on a hit take that card and banish this one, on a miss banish it."""

    colours: int


@dataclass(frozen=True)
class Sift(Step):
    """Name a colour, flip `count`, take those of it; the rest go back on top, shuffled."""

    count: int
    not_colour: str


@dataclass(frozen=True)
class ScoreItsValue(Step):
    pass


# Tracks and the token


@dataclass(frozen=True)
class Gain(Step):
    track: str
    amount: int = 1


@dataclass(frozen=True)
class GainPerCard(Step):
    """One for each matching card on a location; `None` is here."""

    track: str
    match: Match
    location: str | None = None


@dataclass(frozen=True)
class GainPerNamedColour(Step):
    """Name a colour; one for each such card on a location; `None` is here."""

    track: str
    not_colour: str
    location: str | None = None


@dataclass(frozen=True)
class GainPerBanished(Step):
    """One for each match among the cards that the previous `BanishAll` banished."""

    track: str
    match: Match
    at_most: int


@dataclass(frozen=True)
class GainChoice(Step):
    """One Helium, Fleet step or Influence."""


@dataclass(frozen=True)
class GainSovereign(Step):
    pass


@dataclass(frozen=True)
class GainBonusOfOrigin(Step):
    """The bonus of the location that the previous step's card left."""


@dataclass(frozen=True)
class Pay(Step):
    """Always optional, and paid in full or not at all."""

    track: str
    amount: int = 1


@dataclass(frozen=True)
class Show(Step):
    """Show exactly this many matching hand cards."""

    match: Match
    count: int
    may: bool = False


# Other players


@dataclass(frozen=True)
class ForceBanish(Step):
    """One opponent banishes a hand card of their own choosing. A block does not end the ability."""

    may: bool = False


@dataclass(frozen=True)
class Steal(Step):
    """Optional: one opponent hands over a card of their choosing. A block ends the ability."""


@dataclass(frozen=True)
class Guess(Step):
    """See a hand, name a card, pick at random: a match is banished. Otherwise the ability ends."""


@dataclass(frozen=True)
class SearchNeighbours(Step):
    """Each neighbour shows a random hand card: `banishes` goes, `backfires` banishes this card."""

    banishes: Match
    backfires: Match


@dataclass(frozen=True)
class BanishAndDraw(Step):
    """Banish a hand card, then draw: everybody in turn, or this player alone (not this card)."""

    everybody: bool


@dataclass(frozen=True)
class OpponentsShowOrLose(Step):
    """Every opponent shows a matching card; one who has none loses one of `track`."""

    match: Match
    track: str


@dataclass(frozen=True)
class OpponentLoses(Step):
    track: str


@dataclass(frozen=True)
class OpponentsGain(Step):
    track: str


@dataclass(frozen=True)
class RichestPays(Step):
    """The opponent with the most Helium hands over one; the player settles a tie."""


@dataclass(frozen=True)
class OfferLoan(Step):
    """An opponent pays `turn_price` Helium and plays a turn at once, or pays `refusal_price`."""

    turn_price: int
    refusal_price: int


@dataclass(frozen=True)
class Auction(Step):
    """An opponent gains one of the three tracks; the player gains the other two."""


@dataclass(frozen=True)
class BothMayGain(Step):
    """The player and one opponent each decide for themselves."""

    track: str


STOP = Stop()
BANISH_SELF = Banish(SELF)
