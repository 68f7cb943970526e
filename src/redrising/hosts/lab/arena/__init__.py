"""Many games between bots, on this machine's cores or on a Dask cluster. See docs/bots.md."""

from redrising.hosts.lab.arena.match import BotFailed
from redrising.hosts.lab.arena.standings import simulate

__all__ = ["BotFailed", "simulate"]
