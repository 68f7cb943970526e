"""Many games between bots, on this machine's cores or on a Dask cluster. See docs/bots.md."""

from redrising.arena.match import BotFailed
from redrising.arena.standings import simulate

__all__ = ["BotFailed", "simulate"]
