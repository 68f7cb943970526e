"""The expert's opinion, for programs. See docs/api.md."""

from redrising.tools.coach import hint, review

__all__ = ["hint", "review"]
