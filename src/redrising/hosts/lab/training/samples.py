"""Noted tables as rows to learn from, and the targets that later tables give to earlier ones."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from redrising.game.bots.value.features import features
from redrising.game.bots.value.sight import Sights
from redrising.hosts.lab.training.selfplay import Episode

Singles = NDArray[np.float32]
CARD_STEPS = 255  # card inputs are kept as bytes
_ROWS_AT_ONCE = 256


class Samples(NamedTuple):
    numbers: Singles
    cards: NDArray[np.uint8]
    hand_made: Singles
    basics: Singles
    stage: Singles
    unknown: Singles
    setting: Singles
    players: NDArray[np.int8]
    edge: Singles
    final_lead: Singles
    won: Singles
    rounds_left: Singles
    last: NDArray[np.bool_]

    def card_inputs(self, rows: slice | NDArray[np.intp]) -> Singles:
        return self.cards[rows] * np.float32(1 / CARD_STEPS)


def samples_of(episodes: Iterable[Episode]) -> Samples:
    return joined(
        _encoded(episode, slice(start, start + _ROWS_AT_ONCE))
        for episode in episodes
        for start in range(0, len(episode.last), _ROWS_AT_ONCE)
    )


def joined(parts: Iterable[Samples]) -> Samples:
    return Samples._make(np.concatenate(column) for column in zip(*parts, strict=True))


def _encoded(episode: Episode, rows: slice) -> Samples:
    sights = Sights._make(array[rows] for array in episode.sights)
    numbers, cards, *rest = features(sights, episode.edge[rows])
    outcomes = (episode.edge, episode.final_lead, episode.won, episode.rounds_left)
    return Samples._make(
        [
            numbers.astype(np.float32),
            np.round(cards * CARD_STEPS).astype(np.uint8),
            *(column.astype(np.float32) for column in rest),
            np.full(len(numbers), sights.seats.shape[1], np.int8),
            *(column[rows].astype(np.float32) for column in outcomes),
            episode.last[rows],
        ]
    )


def lambda_returns(samples: Samples, foreseen: Singles, trace: float) -> Singles:
    """TD(λ) for [row, (lead, rounds left)]: the next table's forecast, blended with its return."""
    outcome = np.column_stack([samples.final_lead, samples.rounds_left])
    # Counted from the outcome, each table's return is a fading sum of the later tables' errors.
    errors = foreseen - outcome
    returns = np.zeros_like(errors)
    rows = np.flatnonzero(samples.last)
    while len(rows):
        rows = rows[rows > 0] - 1
        rows = rows[~samples.last[rows]]
        returns[rows] = (1 - trace) * errors[rows + 1] + trace * returns[rows + 1]
    targets: Singles = outcome + returns
    return targets
