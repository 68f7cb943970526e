"""Computer players. A bot sees only its view, and its choice depends on (seed, view) alone."""

from importlib import import_module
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
    "expert-1": ("expert", "ExpertBot"),
    "expert": ("expert", "ExpertBot"),
}

NAMES = tuple(_HOMES)  # weakest first
LEVELS = {"easy": "novice", "medium": "greedy", "hard": "expert-1", "master": "expert"}


def make(name: str, seed: int = 0) -> Bot:
    """The bot with this name, or the one that plays this level."""
    home = _HOMES.get(LEVELS.get(name, name))
    if home is None:
        raise UnknownBot("bots.unknown", name=name, names=", ".join((*NAMES, *LEVELS)))
    module, class_name = home
    bot: Bot = getattr(import_module(f"{__name__}.{module}"), class_name)(seed)
    return bot
