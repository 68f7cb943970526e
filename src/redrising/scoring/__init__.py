"""The exact scorer. See docs/scoring.md."""

from redrising.scoring.hand import Hand, cached_hand
from redrising.scoring.result import (
    PARTS,
    score,
    score_position,
    seat_total,
    track_points,
    winners,
)
from redrising.scoring.table import Table

__all__ = [
    "PARTS",
    "Hand",
    "Table",
    "cached_hand",
    "score",
    "score_position",
    "seat_total",
    "track_points",
    "winners",
]
