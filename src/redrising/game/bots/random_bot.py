from redrising.game.bots.choosing import decision_of, stable_hash
from redrising.game.engine.view import View


class RandomBot:
    """Picks every option with the same chance."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def choose(self, view: View) -> str:
        decision = decision_of(view)
        number = stable_hash(self.seed, len(view.events), view.hand, *decision)
        return decision.options[number % len(decision.options)]
