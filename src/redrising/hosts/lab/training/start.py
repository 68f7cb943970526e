"""Where the training of `expert-1` started from, as a bot for `simulate`."""

from redrising.game.bots.expert_1 import Expert1Bot
from redrising.game.bots.value.network import Network
from redrising.game.engine.view import View


class HandMade:
    """The search of `expert-1` with the hand-made value alone."""

    def __init__(self, seed: int = 0) -> None:
        self._bot = Expert1Bot(seed, Network.hand_made())

    def choose(self, view: View) -> str:
        return self._bot.choose(view)
