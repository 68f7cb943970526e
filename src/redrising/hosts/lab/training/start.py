"""Where training starts from, as a bot for `simulate`: the rung that a network has to beat."""

from redrising.game.bots.expert import ExpertBot
from redrising.game.bots.value.network import Network
from redrising.game.engine.view import View


class HandMade:
    """The expert's search with the hand-made value alone."""

    def __init__(self, seed: int = 0) -> None:
        self._bot = ExpertBot(seed, Network.hand_made())

    def choose(self, view: View) -> str:
        return self._bot.choose(view)
