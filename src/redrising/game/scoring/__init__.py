"""The exact scorer.

`lines` compiles each points line from its declaration. A line about the hand becomes rewards:
points for bit patterns in one integer, which `signals` lays out. Grays are interchangeable, and so
are Oranges, so `wildcards` and `search` pick a multiset of colours and one of names. Choices that
look the same to this hand are merged first, and those that cannot help are dropped.

A declaration that would break these assumptions, such as a Gray that asks for a hand colour, raises
`TypeError` on import. The tests compare the scorer with known tables, with a plain scorer written
out afresh, and with a search that takes no short cuts.
"""

from redrising.game.scoring.hand import HandScorer, cached_hand
from redrising.game.scoring.result import (
    PARTS,
    score,
    score_position,
    seat_total,
    track_points,
    winners,
)
from redrising.game.scoring.surroundings import Surroundings

__all__ = [
    "PARTS",
    "HandScorer",
    "Surroundings",
    "cached_hand",
    "score",
    "score_position",
    "seat_total",
    "track_points",
    "winners",
]
