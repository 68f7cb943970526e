"""The levels between the others: the expert's network with a narrow search, and lapses.

In a lapse a whole turn is played as a weaker bot would play it. So the oversights are a person's:
the novice overlooks abilities, and the greedy bot sees nothing beyond this turn.
"""

from collections.abc import Callable
from functools import partial

from redrising.game.bots import Bot
from redrising.game.bots.choosing import stable_hash
from redrising.game.bots.expert.bot import DEPTH, ExpertBot
from redrising.game.bots.expert.search import Breadth
from redrising.game.bots.expert.weights import WEIGHTS, weights_for_play
from redrising.game.bots.greedy import GreedyBot
from redrising.game.bots.novice import NoviceBot
from redrising.game.engine.view import View

_NARROW = Breadth(openings=3, branches=12, worlds=3, draws=6, gains=5, slack=5.0, passes=1)


class LapsingBot:
    def __init__(self, seed: int, weaker: Callable[[int], Bot], percent_of_lapses: int) -> None:
        self.seed = seed
        self._alert, self._weaker = veteran(seed), weaker(seed)
        self._percent_of_lapses = percent_of_lapses

    def choose(self, view: View) -> str:
        lapse = stable_hash(self.seed, view.round, view.turn) % 100 < self._percent_of_lapses
        return (self._weaker if lapse else self._alert).choose(view)


def veteran(seed: int) -> Bot:
    return ExpertBot(seed, weights_for_play(WEIGHTS), DEPTH._replace(wide=_NARROW, plays=1))


casual = partial(LapsingBot, weaker=NoviceBot, percent_of_lapses=89)
keen = partial(LapsingBot, weaker=GreedyBot, percent_of_lapses=80)
seasoned = partial(LapsingBot, weaker=GreedyBot, percent_of_lapses=52)
