"""Where an ability finds the card that it acts on. No source but `SELF` gives the card itself."""

from dataclasses import dataclass

from redrising.cards.match import ANY, Match


class Source:
    pass


@dataclass(frozen=True)
class Self(Source):
    pass


@dataclass(frozen=True)
class It(Source):
    """The card that the previous step flipped, showed or moved."""


@dataclass(frozen=True)
class Below(Source):
    pass


@dataclass(frozen=True)
class Bottom(Source):
    """The bottom card of a location; `None` is here."""

    location: str | None = None


@dataclass(frozen=True)
class Here(Source):
    match: Match = ANY
    self_too: bool = False


@dataclass(frozen=True)
class LyingOn(Source):
    """A card at any depth of one location; `None` is any location."""

    location: str | None = None
    match: Match = ANY


@dataclass(frozen=True)
class Top(Source):
    """The uppermost matching card of a location that the player picks, other than here."""

    match: Match = ANY


@dataclass(frozen=True)
class Banished(Source):
    match: Match = ANY


@dataclass(frozen=True)
class RandomBanished(Source):
    pass


@dataclass(frozen=True)
class Hand(Source):
    match: Match = ANY


SELF, IT, BELOW = Self(), It(), Below()
