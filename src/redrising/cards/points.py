"""The vocabulary of points lines. The scorer gives these their meaning."""

from dataclasses import dataclass

from redrising.cards.match import ANY, Match


class Condition:
    """Something that holds or not. `&`, `|` and `~` combine conditions."""

    def __and__(self, other: "Condition") -> "Condition":
        return Both(self, other)

    def __or__(self, other: "Condition") -> "Condition":
        return Either(self, other)

    def __invert__(self) -> "Condition":
        return Not(self)


@dataclass(frozen=True)
class Both(Condition):
    first: Condition
    second: Condition


@dataclass(frozen=True)
class Either(Condition):
    first: Condition
    second: Condition


@dataclass(frozen=True)
class Not(Condition):
    condition: Condition


@dataclass(frozen=True)
class With(Condition):
    """At least this many *other* cards in the hand match."""

    match: Match
    at_least: int = 1


@dataclass(frozen=True)
class WithExactlyOneOf(Condition):
    """The other cards show one of the two colours, and not the other."""

    first: Match
    second: Match


@dataclass(frozen=True)
class NothingBut(Condition):
    """Every colour of every other card is one of these."""

    match: Match


@dataclass(frozen=True)
class EveryValue(Condition):
    """Every value in the hand, this card's too, meets the one bound that is given."""

    at_least: int | None = None
    at_most: int | None = None
    parity: int | None = None


@dataclass(frozen=True)
class HandSize(Condition):
    at_least: int


@dataclass(frozen=True)
class NoColourTwice(Condition):
    pass


@dataclass(frozen=True)
class NoInitialTwice(Condition):
    pass


@dataclass(frozen=True)
class HoldsSovereign(Condition):
    pass


@dataclass(frozen=True)
class Has(Condition):
    """The player's track stands within these bounds."""

    track: str
    at_least: int
    at_most: int | None = None


@dataclass(frozen=True)
class Most(Condition):
    """Among the players, ties included."""

    track: str


@dataclass(frozen=True)
class Least(Condition):
    track: str


@dataclass(frozen=True)
class LevelWithOpponent(Condition):
    track: str


@dataclass(frozen=True)
class AmongBanished(Condition):
    match: Match


@dataclass(frozen=True)
class BanishedAtStart(Condition):
    """How many cards were banished as scoring began."""

    at_least: int = 0
    at_most: int | None = None


@dataclass(frozen=True)
class BareLocation(Condition):
    """Some location is empty or has a face-down top card."""


class Count:
    """Something that a line multiplies by."""


@dataclass(frozen=True)
class InHand(Count):
    """Once for each listed colour that a card has; with `ANY`, once a card."""

    match: Match = ANY
    self_too: bool = False


@dataclass(frozen=True)
class ColoursInHand(Count):
    """Distinct colours, this card's too."""


@dataclass(frozen=True)
class OnBoard(Count):
    match: Match


@dataclass(frozen=True)
class InBanished(Count):
    match: Match = ANY


@dataclass(frozen=True)
class Own(Count):
    track: str


@dataclass(frozen=True)
class HighestTopValue(Count):
    """The highest value among the locations' face-up top cards, or 0."""


@dataclass(frozen=True)
class When:
    """A line that scores once."""

    condition: Condition
    points: int


@dataclass(frozen=True)
class Per:
    """A line that multiplies."""

    count: Count
    points: int
    at_most: int | None = None


@dataclass(frozen=True)
class CancelPenalties:
    """Every minus line printed on a card of this colour in the hand counts 0."""

    colour: str


Line = When | Per | CancelPenalties
