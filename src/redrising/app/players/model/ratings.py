"""Ratings, by OpenSkill's Bradley–Terry model: a game is a duel between each pair of its seats.

The scale is Elo's, on which a lead of 400 means ten wins to one.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from redrising.app.core.results import FinishedGame

# They never move. docs/players.md says where they come from.
ANCHORS = {
    "easy": 1100,
    "casual": 1200,
    "medium": 1300,
    "keen": 1425,
    "seasoned": 1575,
    "hard": 1750,
    "veteran": 1850,
    "master": 2000,
}
SETTLED_DEVIATION = 150

_LUCK = 120.0  # the model's beta, which sets the scale
_DRIFT = 8.0  # its tau: added to the deviation before each game, so that a rating never freezes


class Rating(NamedTuple):
    value: float = 1300
    deviation: float = 200

    @property
    def provisional(self) -> bool:
        return self.deviation > SETTLED_DEVIATION


class RatingRow(NamedTuple):
    """A line of the list of ratings."""

    place: int | None  # None for a bot, and for a player whom only they see there
    name: str
    rating: Rating
    mine: bool = False
    bot: str | None = None


def with_anchors(players: Iterable[RatingRow]) -> list[RatingRow]:
    bots = [RatingRow(None, "", Rating(value, 0), bot=level) for level, value in ANCHORS.items()]
    return sorted((*players, *bots), key=lambda it: -it.rating.value)


def merged_rating(one: Rating | None, other: Rating | None) -> Rating | None:
    """For two players who become one: the mean, in which the surer rating weighs more.

    It is no higher and no surer than one of them was, so merging players earns nothing.
    """
    if one is None or other is None:
        return one or other
    share = other.deviation**2 / (one.deviation**2 + other.deviation**2)
    value = share * one.value + (1 - share) * other.value
    return Rating(value, min(one.deviation, other.deviation))


def rated_after(game: FinishedGame, before: Mapping[int, Rating]) -> dict[int, Rating]:
    """The new ratings of the seats in `before`. Any other person's seat is left out of account."""
    anchors = {at: Rating(ANCHORS[seat.bot], 0) for at, seat in enumerate(game.seats) if seat.bot}
    field = anchors | dict(before)
    if not before or len(field) < 2:
        return dict(before)
    from openskill.models import BradleyTerryFull  # late, to keep the pocket edition quick to start

    model = BradleyTerryFull(beta=_LUCK, tau=_DRIFT)
    places = [float(game.seats[at].rank) for at in field]
    teams = model.rate([[model.rating(*rating)] for rating in field.values()], ranks=places)
    after = {at: Rating(team[0].mu, team[0].sigma) for at, team in zip(field, teams, strict=True)}
    return {
        at: old if not game.seats[at].may_gain and after[at].value > old.value else after[at]
        for at, old in before.items()
    }
