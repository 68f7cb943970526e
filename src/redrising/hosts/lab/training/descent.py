"""Gradient descent for the network's layers. It is small enough to need nothing beyond NumPy."""

import numpy as np

from redrising.game.bots.value.network import Array, Layers, activations

TRAITS, FIRST, SECOND, OUTPUTS = 24, 96, 32, 2
_OUTPUT_WEIGHTS = np.array([1.0, 0.3], np.float32)  # the lead matters more than the rounds left
# Divided by the number of rows. A game's tables all share its luck, so there is far less to learn
# from than their number suggests, and weights that are free to grow learn the luck.
_DECAY = {"traits": 1.6e6, "first": 3e5, "second": 3e5, "direct": 6e4}
_FEWEST_ROWS = 30_000


def new_layers(numbers: int, cards: int, random: np.random.Generator) -> Layers:
    """The outputs start at zero, so an untrained network gives the hand-made value."""
    layers = {
        "traits": random.normal(0, 0.03, (cards, TRAITS)),
        "first": random.normal(0, 0.7 / np.sqrt(numbers), (numbers + TRAITS, FIRST)),
        "first_bias": np.zeros(FIRST),
        "second": random.normal(0, 1 / np.sqrt(FIRST), (FIRST, SECOND)),
        "second_bias": np.zeros(SECOND),
        "out": np.zeros((SECOND, OUTPUTS)),
        "direct": np.zeros((numbers + TRAITS, OUTPUTS)),
    }
    return {name: array.astype(np.float32) for name, array in layers.items()}


def gradients(layers: Layers, numbers: Array, cards: Array, targets: Array) -> Layers:
    """Of half the mean weighted squared error."""
    inputs, first, second, outputs = activations(layers, numbers, cards)
    at_outputs = (outputs - targets) * _OUTPUT_WEIGHTS / len(targets)
    at_second = (at_outputs @ layers["out"].T) * (second > 0)
    at_first = (at_second @ layers["second"].T) * (first > 0)
    traits = slice(numbers.shape[1], None)
    at_traits = at_first @ layers["first"][traits].T + at_outputs @ layers["direct"][traits].T
    return {
        "traits": cards.T @ at_traits,
        "first": inputs.T @ at_first,
        "first_bias": at_first.sum(0),
        "second": first.T @ at_second,
        "second_bias": at_second.sum(0),
        "out": second.T @ at_outputs,
        "direct": inputs.T @ at_outputs,
    }


class AdamW:
    def __init__(self, layers: Layers, rows: int) -> None:
        self.layers = layers
        self._decay = {name: _DECAY.get(name, 0) / max(rows, _FEWEST_ROWS) for name in layers}
        self._mean = {name: np.zeros_like(array) for name, array in layers.items()}
        self._square = {name: np.zeros_like(array) for name, array in layers.items()}
        self._steps = 0

    def step(self, slopes: Layers, rate: float) -> None:
        self._steps += 1
        unbiased = (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, slope in slopes.items():
            mean, square, layer = self._mean[name], self._square[name], self.layers[name]
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            layer *= 1 - rate * self._decay[name]
            layer -= rate * unbiased * mean / (np.sqrt(square) + 1e-7)
            # Unused weights would decay into subnormal numbers, which are very slow.
            if self._steps % 100 == 0:
                for array in (mean, square, layer):
                    array[np.abs(array) < 1e-15] = 0
