"""Many games between bots. See docs/bots.md."""

from redrising.hosts.lab.arena import BotFailed, simulate

__all__ = ["BotFailed", "simulate"]
