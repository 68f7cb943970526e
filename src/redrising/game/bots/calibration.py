"""Corrects the chances of winning that people are shown. No bot's choice depends on it.

The network forecasts mean totals. A rival whose cards are unseen may do much better than the mean,
so every viewer's own chance comes out too high. And the best of many plays owes some of its value
to the network's errors. The corrections belong to the shipped networks and the planner: after a
change to either, `python -m benchmarks.corrections` finds them again.
"""

from typing import NamedTuple

import numpy as np

from redrising.game.bots.value.card_index import Array
from redrising.game.engine.view import View


class Correction(NamedTuple):
    sharpness: float  # multiplies log-odds
    an_unseen_card: float  # adds to its holder's log-odds
    a_search: float  # comes off the log-odds of a play that a search has found


_ROUNDS_TO_COUNT_FULLY = 10
CORRECTIONS = {
    2: Correction(1.08, 0.015, 0.14),
    3: Correction(1.08, 0.049, 0.04),
    4: Correction(1.08, 0.073, 0.06),
    5: Correction(1.08, 0.070, 0.08),
    6: Correction(1.08, 0.098, 0.16),
}


def unseen_by_seat(view: View) -> list[float]:
    """How many of each seat's cards the viewer does not know. Early in a game they count less."""
    share = min(view.round / _ROUNDS_TO_COUNT_FULLY, 1)
    counts = [player.hand_size - len(player.known) for player in view.players]
    return [0 if seat == view.seat else share * count for seat, count in enumerate(counts)]


def true_chances(chances: Array, unseen: Array) -> Array:
    """[row, seat], as both arguments are. A row adds up to 1."""
    sharpness, an_unseen_card, _ = CORRECTIONS[chances.shape[1]]
    odds = chances**sharpness * np.exp(an_unseen_card * unseen)
    shares: Array = odds / odds.sum(1, keepdims=True)
    return shares


def true_chance_of_play(chance: float, view: View) -> float:
    rivals = len(view.players) - 1
    sharpness, an_unseen_card, a_search = CORRECTIONS[len(view.players)]
    handicap = an_unseen_card * sum(unseen_by_seat(view)) / rivals + a_search
    own, each_rivals = chance**sharpness, (max(1 - chance, 0) / rivals) ** sharpness
    return float(own / (own + rivals * each_rivals * np.exp(handicap)))
