"""Computer players. See docs/bots.md."""

from redrising.game.bots import LEVELS, NAMES, Bot, UnknownBot
from redrising.hosts.lab.naming import make

__all__ = ["LEVELS", "NAMES", "Bot", "UnknownBot", "make"]
