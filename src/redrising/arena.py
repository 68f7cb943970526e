"""Many games between bots. See docs/experiments.md."""

from redrising.hosts.lab.arena.comparison import compare
from redrising.hosts.lab.arena.round_robin import tournament
from redrising.hosts.lab.arena.standings import simulate
from redrising.hosts.lab.guarded import BotFailed

__all__ = ["BotFailed", "compare", "simulate", "tournament"]
