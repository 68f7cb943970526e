"""Drops the units of a network that change no forecast. Fitting leaves many of them idle."""

from collections.abc import Sequence

import numpy as np

from redrising.game.bots.expert.inputs import Inputs, inputs_of
from redrising.game.bots.expert.network import forward
from redrising.game.bots.expert.weights import LAYERS, Weights, narrowed
from redrising.game.bots.value.card_index import Array
from redrising.hosts.lab.training.selfplay import Games

_LEAST_EFFECT = 0.05  # in points, as a root mean square
ENOUGH_TABLES = 3000  # in fewer, a unit that is seldom needed would pass for idle


def without_idle_units(weights: Weights, played: Sequence[Games]) -> Weights:
    """Tries the network without each unit in turn, on tables from all through these games."""
    step = sum(len(games.last) for games in played) // ENOUGH_TABLES
    if not step:
        return weights
    samples = [inputs_of(g.open if n % 2 else g.viewed) for n, g in enumerate(played[::step])]
    whole, kept = _forecasts(weights, samples), {}
    for layer in LAYERS:
        units = np.arange(weights[layer].shape[1])
        others = (narrowed(weights, {layer: np.delete(units, unit)}) for unit in units)
        effects = [np.sqrt(np.mean((_forecasts(each, samples) - whole) ** 2)) for each in others]
        kept[layer] = units[np.array(effects) >= _LEAST_EFFECT]
    return narrowed(weights, kept)


def _forecasts(weights: Weights, samples: list[Inputs]) -> Array:
    """What a choice depends on: each seat's total less the mean, and the rounds left."""
    outcomes = [forward(np, weights, each, with_openings=False).outcome for each in samples]
    for outcome in outcomes:
        outcome[:, :-1] -= outcome[:, :-1].mean(1, keepdims=True)
    return np.concatenate([outcome.ravel() for outcome in outcomes])
