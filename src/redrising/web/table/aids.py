"""The aids that save a player from reading every card: all computed from the view alone."""

from typing import NamedTuple

from redrising.engine.view import View
from redrising.scoring.explain import PlayerScore, explain_seat
from redrising.scoring.synergy import Gain, gains


class Aids(NamedTuple):
    score: PlayerScore | None
    gains: dict[str, Gain]


NO_AIDS = Aids(None, {})


def aids_for(view: View, cards: list[str]) -> Aids:
    """The viewer's score as it stands, and what each of `cards` would add to it."""
    if view.seat is None:
        return NO_AIDS
    position = view.position()
    takeable = () if view.phase == "over" else cards
    return Aids(explain_seat(position, view.seat), gains(position, view.seat, takeable))
