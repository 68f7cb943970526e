"""Hints during a game and a review after it, from one seat's knowledge alone. See docs/coach.md."""

from redrising.tools.coach.advice import Advice
from redrising.tools.coach.hints import Hint, hint
from redrising.tools.coach.reviews import Chance, Mistake, Review, review

__all__ = ["Advice", "Chance", "Hint", "Mistake", "Review", "hint", "review"]
