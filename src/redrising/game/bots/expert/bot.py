"""The strongest bot."""

from pathlib import Path

from redrising.game.bots.choosing import decision_of, stalemate_answer
from redrising.game.bots.expert.planner import Depth, Heat, Planner
from redrising.game.bots.expert.search import Breadth
from redrising.game.bots.expert.weights import Weights, for_play, load_weights, shipped_weights
from redrising.game.bots.value.threads import one_thread
from redrising.game.engine.view import View

DEPTH = Depth(
    wide=Breadth(openings=9, branches=150, worlds=3, draws=6, gains=16, slack=8.0, passes=2),
    close=Breadth(
        openings=1, branches=120, worlds=7, draws=12, gains=16, slack=4.0, passes=1, pool=7
    ),
    ahead=Breadth(
        openings=5, branches=10, worlds=1, draws=6, gains=2, slack=3.0, passes=1, shared_gains=True
    ),
    plays=6,
    alike=2,
    slack=6.0,
    heats=(Heat(plays=6, slack=5.0, guesses=1), Heat(plays=3, slack=2.5, guesses=4)),
)


class ExpertBot:
    def __init__(self, seed: int = 0, weights: Weights | None = None, depth: Depth = DEPTH) -> None:
        self.seed = seed
        self.weights = weights
        self.depth = depth

    def choose(self, view: View) -> str:
        options = decision_of(view).options
        if choice := (options[0] if len(options) == 1 else stalemate_answer(view, self.seed)):
            return choice
        weights = self.weights or shipped_weights(len(view.players))
        with one_thread():
            return Planner(view, self.seed, weights, self.depth).choice()


def with_weights(path: Path, seed: int) -> ExpertBot:
    return ExpertBot(seed, for_play(load_weights(path)))
