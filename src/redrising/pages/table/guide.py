"""The guided first game: its deal, and the lessons that go with each moment of it.

A lesson follows from the view alone, so the guide survives a reload, an undo and a learner who
ignores its advice.
"""

from typing import NamedTuple

from redrising.game.engine.view import View
from redrising.tools.table.model import FixedDeal

_FIRST_CARD, _PRIZE, _PRIZE_LOCATION = "lawyer", "sevro", "mars"

# The tracks start half-way, so that the game is over in a handful of rounds.
DEAL = FixedDeal(
    seed=7,
    position={
        "players": [
            {
                "house": "mars",
                "hand": ["the-howlers", "fitchner", "deanna", "virga", _FIRST_CARD],
                "helium": 3,
                "fleet": 4,
                "influence": 4,
            },
            {
                "house": "jupiter",
                "hand": ["morning-star", "priestess", "sponsor", "timony", "quietus"],
                "helium": 3,
                "fleet": 5,
                "influence": 5,
            },
        ],
        "locations": {
            "jupiter": ["magistrate", "dancer"],
            "mars": ["uncle-narol", _PRIZE],
            "luna": ["cyther", "the-pax"],
            "institute": ["victra", "politician"],
        },
    },
)


class Lesson(NamedTuple):
    name: str  # its texts are `guide.NAME.title` and `guide.NAME.text`
    spot: str = ""  # the part of the table to light
    suggests: str | None = None  # the option to point at
    sample: str | None = None  # a card to show with it


_TURN_LESSONS = {
    1: (
        Lesson("welcome"),
        Lesson("cards", "hand", sample="deanna"),
        Lesson("locations", "board"),
        Lesson("lead", suggests=_FIRST_CARD),
    ),
    2: (Lesson("score", "score"), Lesson("scout", suggests="scout")),
    3: (Lesson("tracks", "seats"), Lesson("marks", "marks"), Lesson("lead_again")),
    4: (Lesson("hand_size", "hand"), Lesson("on_your_own")),
}


def lessons_for(view: View) -> tuple[Lesson, ...]:
    if view.phase == "over":
        return (Lesson("over"),)
    if view.decision is None:
        return ()
    if view.phase == "end":
        return (Lesson("end_abilities"),)
    if view.decision.kind == "turn":
        if view.end_triggered:
            return (Lesson("last_round", "marks"),)
        return _TURN_LESSONS.get(view.round, (Lesson("finish", "marks"),))
    return _lessons_in_mid_turn(view, view.decision.kind)


def _lessons_in_mid_turn(view: View, kind: str) -> tuple[Lesson, ...]:
    if kind == "deploy" and view.round == 1:
        return (Lesson("deploy", suggests="jupiter"),)
    if kind == "gain" and view.round == 1:
        on_offer = _PRIZE_LOCATION not in view.closed and view.locations[_PRIZE_LOCATION][-1:]
        if on_offer == (_PRIZE,) and {"the-howlers", "fitchner"} <= set(view.hand):
            return (Lesson("gain_prize", suggests=_PRIZE_LOCATION),)
        return (Lesson("gain"),)
    if kind == "gain" and view.round == 3:
        return (Lesson("die", suggests="deck"),)
    if kind == "scout" and view.round <= 2:
        return (Lesson("bonus", suggests="luna"),)
    return () if kind in ("deploy", "gain", "scout") else (Lesson("question"),)
