"""The vocabulary of abilities. The engine gives these their meaning.

An ability is a tuple of steps. If its first step cannot happen, or an optional step is declined,
the rest lapses. Any other step that cannot happen is skipped.
"""

from redrising.game.cards.checks import Check
from redrising.game.cards.declaration import declaration
from redrising.game.cards.match import ANY, Match
from redrising.game.cards.sources import SELF, Source


class Step:
    pass


Ability = tuple[Step, ...]


@declaration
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


@declaration
class Stop(Step):
    """The turn is over: no closing gain, no bonus."""


# Moving one card


@declaration
class Take(Step):
    source: Source
    may: bool = False


@declaration
class Banish(Step):
    source: Source
    may: bool = False


@declaration
class Shift(Step):
    """Onto any location but the one that the card leaves; from the deck, any but here."""

    source: Source
    to_new_colour: bool = False  # only a location that holds no card of its colour


@declaration
class Tuck(Step):
    """Directly beneath this card."""

    source: Source


@declaration
class Lift(Step):
    """Onto this card. Always optional."""

    source: Source


@declaration
class Bury(Step):
    """To the bottom of this location."""

    source: Source


@declaration
class Deploy(Step):
    """A true deploy, with that card's ability; `None` is any other location."""

    source: Source
    to: str | None = None


@declaration
class BanishOrTakeBelow(Step):
    """Banish the card below; or, by showing that card from hand, take it."""

    by_showing: str


@declaration
class BanishOrShiftIt(Step):
    pass


@declaration
class GiveSelfToRightNeighbour(Step):
    pass


# Moving several cards


@declaration
class BanishAll(Step):
    """Every matching card here, this one too if it matches."""

    match: Match = ANY


@declaration
class ShiftStack(Step):
    """Everything beneath this card goes onto another location, in the same order."""


@declaration
class TakeAnyBanished(Step):
    """As many as the player wants."""

    match: Match


@declaration
class ReturnBanishedToDeck(Step):
    """From none up to this many, each to the top or the bottom."""

    at_most: int


@declaration
class ReturnBanishedToLocation(Step):
    """From none up to this many, all onto one location."""

    at_most: int


# The deck


@declaration
class Draw(Step):
    count: int = 1


@declaration
class Flip(Step):
    """Show the deck's top card, or its bottom card, to everybody."""

    bottom: bool = False


@declaration
class FlipAndTuck(Step):
    """Flip this many and tuck them all, in the player's order."""

    count: int


@declaration
class DigFor(Step):
    """Flip until a match shows and take it; the rest go under the deck, in the player's order."""

    match: Match


@declaration
class LayFaceDown(Step):
    """See the deck's top three; lay one face down on each other location."""


@declaration
class Gamble(Step):
    """Name colours and flip: on a hit take that card and banish this one, on a miss banish it."""

    colours: int


@declaration
class Sift(Step):
    """Name a colour, flip `count`, take those of it; the rest go back on top, shuffled."""

    count: int
    not_colour: str


@declaration
class ScoreItsValue(Step):
    pass


# Tracks and the token


@declaration
class Gain(Step):
    track: str
    amount: int = 1


@declaration
class GainPerCard(Step):
    """One for each matching card on a location; `None` is here."""

    track: str
    match: Match
    location: str | None = None


@declaration
class GainPerNamedColour(Step):
    """Name a colour; one for each such card on a location; `None` is here."""

    track: str
    not_colour: str
    location: str | None = None


@declaration
class GainPerBanished(Step):
    """One for each match among the cards that the previous `BanishAll` banished."""

    track: str
    match: Match
    at_most: int


@declaration
class GainChoice(Step):
    """One Helium, Fleet step or Influence."""


@declaration
class GainSovereign(Step):
    pass


@declaration
class GainBonusOfOrigin(Step):
    """The bonus of the location that the previous step's card left."""


@declaration
class Pay(Step):
    """Always optional, and paid in full or not at all."""

    track: str
    amount: int = 1


@declaration
class Show(Step):
    """Show exactly this many matching hand cards."""

    match: Match
    count: int
    may: bool = False


# Other players


@declaration
class ForceBanish(Step):
    """One opponent banishes a hand card of their own choosing. A block does not end the ability."""

    may: bool = False


@declaration
class Steal(Step):
    """Optional: one opponent hands over a card of their choosing. A block ends the ability."""


@declaration
class Guess(Step):
    """See a hand, name a card, pick at random: a match is banished. Otherwise the ability ends."""


@declaration
class SearchNeighbours(Step):
    """Each neighbour shows a random hand card: `banishes` goes, `backfires` banishes this card."""

    banishes: Match
    backfires: Match


@declaration
class BanishAndDraw(Step):
    """Banish a hand card, then draw: everybody in turn, or this player alone (not this card)."""

    everybody: bool


@declaration
class OpponentsShowOrLose(Step):
    """Every opponent shows a matching card; one who has none loses one of `track`."""

    match: Match
    track: str


@declaration
class OpponentLoses(Step):
    track: str


@declaration
class OpponentsGain(Step):
    track: str


@declaration
class RichestPays(Step):
    """The opponent with the most Helium hands over one; the player settles a tie."""


@declaration
class OfferLoan(Step):
    """An opponent pays `turn_price` Helium and plays a turn at once, or pays `refusal_price`."""

    turn_price: int
    refusal_price: int


@declaration
class Auction(Step):
    """An opponent gains one of the three tracks; the player gains the other two."""


@declaration
class BothMayGain(Step):
    """The player and one opponent each decide for themselves."""

    track: str


STOP = Stop()
BANISH_SELF = Banish(SELF)
