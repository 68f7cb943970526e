"""The expert's opinion, for programs. See docs/api.md."""

from redrising.game.bots.analysis import evaluate
from redrising.tools.coach import hint, review

__all__ = ["evaluate", "hint", "review"]
