"""The vocabulary of points lines. The scorer gives these their meaning."""

from redrising.game.cards.declaration import declaration
from redrising.game.cards.match import ANY, Match


class Condition:
    """Something that holds or not. `&`, `|` and `~` combine conditions."""

    def __and__(self, other: "Condition") -> "Condition":
        return Both(self, other)

    def __or__(self, other: "Condition") -> "Condition":
        return Either(self, other)

    def __invert__(self) -> "Condition":
        return Not(self)


@declaration
class Both(Condition):
    first: Condition
    second: Condition


@declaration
class Either(Condition):
    first: Condition
    second: Condition


@declaration
class Not(Condition):
    condition: Condition


@declaration
class With(Condition):
    """At least this many *other* cards in the hand match."""

    match: Match
    at_least: int = 1


@declaration
class WithExactlyOneOf(Condition):
    """The other cards show one of the two colours, and not the other."""

    first: Match
    second: Match


@declaration
class NothingBut(Condition):
    """Every colour of every other card is one of these."""

    match: Match


@declaration
class EveryValue(Condition):
    """Every value in the hand, this card's too, meets the one bound that is given."""

    at_least: int | None = None
    at_most: int | None = None
    parity: int | None = None


@declaration
class HandSize(Condition):
    at_least: int


@declaration
class NoColourTwice(Condition):
    pass


@declaration
class NoInitialTwice(Condition):
    pass


@declaration
class HoldsSovereign(Condition):
    pass


@declaration
class Has(Condition):
    """The player's track stands within these bounds."""

    track: str
    at_least: int
    at_most: int | None = None


@declaration
class Most(Condition):
    """Among the players, ties included."""

    track: str


@declaration
class Least(Condition):
    track: str


@declaration
class LevelWithOpponent(Condition):
    track: str


@declaration
class AmongBanished(Condition):
    match: Match


@declaration
class BanishedAtStart(Condition):
    """How many cards were banished as scoring began."""

    at_least: int = 0
    at_most: int | None = None


@declaration
class BareLocation(Condition):
    """Some location is empty or has a face-down top card."""


class Count:
    """Something that a line multiplies by."""


@declaration
class InHand(Count):
    """Once for each listed colour that a card has; with `ANY`, once a card."""

    match: Match = ANY
    self_too: bool = False


@declaration
class ColoursInHand(Count):
    """Distinct colours, this card's too."""


@declaration
class OnBoard(Count):
    match: Match


@declaration
class InBanished(Count):
    match: Match = ANY


@declaration
class Own(Count):
    track: str


@declaration
class HighestTopValue(Count):
    """The highest value among the locations' face-up top cards, or 0."""


@declaration
class When:
    """A line that scores once."""

    condition: Condition
    points: int


@declaration
class Per:
    """A line that multiplies."""

    count: Count
    points: int
    at_most: int | None = None


@declaration
class CancelPenalties:
    """Every minus line printed on a card of this colour in the hand counts 0."""

    colour: str


Line = When | Per | CancelPenalties
