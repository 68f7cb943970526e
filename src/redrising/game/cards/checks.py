"""What an ability's `If` and `Unless` can ask."""

from redrising.game.cards.declaration import declaration
from redrising.game.cards.match import Match


class Check:
    pass


@declaration
class On(Check):
    location: str


@declaration
class Over(Check):
    """The card was deployed straight onto a matching card."""

    match: Match


@declaration
class ItIs(Check):
    """The card of the previous step matches."""

    match: Match


@declaration
class TheyWere(Check):
    """The previous `BanishAll` banished at least this many."""

    at_least: int


@declaration
class Alone(Check):
    """No other card lies here."""


@declaration
class Sovereign(Check):
    """The player holds the token."""


@declaration
class Holding(Check):
    match: Match
    at_least: int


@declaration
class AnyBanished(Check):
    match: Match


@declaration
class AheadOfRightNeighbour(Check):
    track: str


@declaration
class SmallestHand(Check):
    """Ties included."""
