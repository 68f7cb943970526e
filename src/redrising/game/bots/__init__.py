"""Computer players. A bot sees only its view, and its choice depends on (seed, view) alone."""

from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Protocol

from redrising.errors import RedRisingError
from redrising.game.engine.view import View

__all__ = ["LEVELS", "NAMES", "Bot", "UnknownBot", "make"]


class Bot(Protocol):
    def choose(self, view: View) -> str:
        """One of `view.decision.options`."""


class UnknownBot(RedRisingError):
    """No bot or level has this name."""


# Imported on first use: the stronger bots bring NumPy with them.
_HOMES = {
    "random": ("random_bot", "RandomBot"),
    "novice": ("novice", "NoviceBot"),
    "greedy": ("greedy", "GreedyBot"),
    "expert-1": ("expert_1", "Expert1Bot"),
    "expert": ("expert.bot", "ExpertBot"),
}
_WITH_WEIGHTS = ("expert-1", "expert")

NAMES = tuple(_HOMES)  # weakest first
LEVELS = {"easy": "novice", "medium": "greedy", "hard": "expert-1", "master": "expert"}


def make(name: str, seed: int = 0, *, weights: str | PathLike[str] | None = None) -> Bot:
    """The bot with this name, or the one that plays this level.

    An expert plays with the network in the file `weights`, if one is given.
    """
    bot_name = LEVELS.get(name, name)
    if bot_name not in _HOMES:
        raise UnknownBot("bots.unknown", name=name, names=", ".join((*NAMES, *LEVELS)))
    module, class_name = _HOMES[bot_name]
    home = import_module(f"{__name__}.{module}")
    if weights is None:
        bot: Bot = getattr(home, class_name)(seed)
    elif bot_name in _WITH_WEIGHTS:
        bot = home.with_weights(Path(weights), seed)
    else:
        raise RedRisingError("bots.no_weights", name=name)
    return bot
