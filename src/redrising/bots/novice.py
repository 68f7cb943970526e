"""The easy level. It plays for points now, as `greedy` does, with a beginner's eye for cards."""

import random

from redrising.bots.asking import decision_of, derived_seed
from redrising.bots.judging import Effort, Judge
from redrising.bots.search import Search
from redrising.bots.totals import hurry, scorer_of, table_of
from redrising.bots.worlds import imagine
from redrising.cards.catalogue import CARDS, VALUE_OF
from redrising.engine.state import State
from redrising.engine.view import View
from redrising.scoring import track_points

EFFORT = Effort(plays=3, alike=1, slack=6.0, worlds=2, draws=6)
_BONUS_NOTICED = 0.3  # the share of its cards' points lines that it counts
_MISJUDGEMENT = 8.0  # how far, in points, its liking for a card may be off in either direction
_EAGERNESS = 3.0  # extra points for a step on a track: beginners like to see their markers move


class BeginnersEye(Judge):
    def __init__(self, seat: int, seed: int) -> None:
        super().__init__(seat)
        luck = random.Random(seed)
        self._liking = {c: VALUE_OF[c] + _MISJUDGEMENT * (2 * luck.random() - 1) for c in CARDS}

    def rough(self, state: State) -> float:
        seat, hand, table = self.seat, state.hands[self.seat], table_of(state)
        value = track_points(table, seat) + hurry(state, seat)
        value += _EAGERNESS * (state.helium[seat] + state.fleet[seat] + state.influence[seat])
        value += _BONUS_NOTICED * scorer_of(hand).points(table, seat)
        return value + sum([self._liking[card] - _BONUS_NOTICED * VALUE_OF[card] for card in hand])


class NoviceBot:
    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def choose(self, view: View) -> str:
        seat = decision_of(view).seat
        judge = BeginnersEye(seat, derived_seed(self.seed, seat, view.round))
        return Search(imagine(view, self.seed), judge, EFFORT).choice()
