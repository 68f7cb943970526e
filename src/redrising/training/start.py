"""Where training starts from, as a bot for `simulate`: the rung that a network has to beat."""

from redrising.bots.expert import ExpertBot
from redrising.bots.value.network import Network
from redrising.engine.view import View


class HandMade:
    """The expert's search with the hand-made value alone."""

    def __init__(self, seed: int = 0) -> None:
        self._bot = ExpertBot(seed, Network.hand_made())

    def choose(self, view: View) -> str:
        return self._bot.choose(view)
