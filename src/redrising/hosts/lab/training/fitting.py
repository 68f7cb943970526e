"""Fits a network to the tables noted so far."""

import numpy as np
from scipy.optimize import minimize  # type: ignore[import-untyped]

from redrising.game.bots.value.network import (
    POINTS_UNIT,
    ROUNDS_UNIT,
    STAGES,
    TABLE_SIZES,
    Layers,
    Network,
    activations,
)
from redrising.game.bots.value.sight import NO_CARD, Floats
from redrising.game.cards.terms import MAX_PLAYERS
from redrising.hosts.lab.training.descent import AdamW, gradients, new_layers
from redrising.hosts.lab.training.samples import Samples, Singles, lambda_returns

TRACE = 0.7
_BATCH = 512
_RATE = 0.001
_UNITS = np.array([POINTS_UNIT, ROUNDS_UNIT], np.float32)
_RECENT_ROWS = 400_000  # for the shortcut and the odds


def fit(start: Network, samples: Samples, epochs: int, seed: int) -> Network:
    random = np.random.default_rng(seed)
    layers: Layers = {name: array.astype(np.float32) for name, array in start.layers.items()}
    trained = bool(layers)
    layers = layers or new_layers(samples.numbers.shape[1], samples.cards.shape[1], random)
    optimiser = AdamW(layers, len(samples.last))
    starts = range(0, len(samples.last), _BATCH)
    for epoch in range(epochs):
        trace = TRACE if trained or epoch else 0.9  # a new network has no forecasts to lean on
        targets = lambda_returns(samples, foresee(layers, samples), trace)
        targets[:, 0] -= samples.hand_made
        targets /= _UNITS
        order = random.permutation(len(targets))
        for step, first in enumerate(starts):
            rows = order[first : first + _BATCH]
            done = (epoch + step / len(starts)) / epochs
            slopes = gradients(
                layers, samples.numbers[rows], samples.card_inputs(rows), targets[rows]
            )
            optimiser.step(slopes, _RATE * min(1 - done, 0.05 + 20 * done))
    recent = Samples._make(column[-_RECENT_ROWS:] for column in samples)
    foreseen = foresee(layers, recent)
    return Network(layers, _shortcut(recent, foreseen[:, 0]), *_odds(recent, foreseen))


def foresee(layers: Layers, samples: Samples) -> Singles:
    """[row, (lead, rounds left)]"""
    batches = [slice(first, first + _BATCH) for first in range(0, len(samples.last), _BATCH)]
    outputs = [activations(layers, samples.numbers[b], samples.card_inputs(b))[-1] for b in batches]
    foreseen: Singles = np.concatenate(outputs).astype(np.float32) * _UNITS
    foreseen[:, 0] += samples.hand_made
    return foreseen


def _shortcut(samples: Samples, leads: Singles) -> Floats:
    """Ridge regression on the network's values, which leans to the hand-made shortcut."""
    shortcut = Network.hand_made().shortcut
    count = shortcut.shape[-1]
    for size, stage in np.ndindex(TABLE_SIZES, STAGES):
        rows = np.flatnonzero(((samples.players > 2) == size) & (samples.stage == stage))
        if len(rows):
            cards = samples.cards[rows, : 2 * NO_CARD] > 0
            inputs = np.hstack([samples.basics[rows], cards, samples.setting[rows]]).astype(
                np.float64
            )
            inputs -= inputs.mean(0)
            missed = leads[rows] - inputs[:, :count] @ shortcut[size, stage]
            ridge = 40.0 * np.eye(inputs.shape[1])
            shortcut[size, stage] += np.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ missed)[
                :count
            ]
    return shortcut


def _odds(samples: Samples, foreseen: Singles) -> tuple[Floats, Floats]:
    """`Network.par` and `Network.spread`, by maximum likelihood of who won.

    Games among equals count most, because theirs are the chances that the coach tells.
    """
    weights = np.where(samples.edge > 0, 0.01, 1.0)
    weights /= weights.sum()
    leads, rounds = foreseen.astype(np.float64).T
    terms = np.column_stack([np.ones_like(rounds), np.maximum(rounds, 0), samples.unknown])
    seats = np.eye(MAX_PLAYERS + 1)[samples.players]
    seats[:, 2] = 0  # with two players, par is a level score

    def loss(guess: Floats) -> tuple[float, Floats]:
        par, spread = 10 * guess[:-3], np.exp(guess[-3:])
        square = terms @ spread
        logits = (leads - seats @ par) / np.sqrt(square)
        errors = (0.5 + 0.5 * np.tanh(logits / 2) - samples.won) * weights
        by_par = -10 * (errors / np.sqrt(square)) @ seats
        by_spread = -0.5 * spread * ((errors * logits / square) @ terms)
        surprise = weights @ (np.logaddexp(0, logits) - samples.won * logits)
        return float(surprise), np.concatenate([by_par, by_spread])

    guess = np.concatenate([np.zeros(MAX_PLAYERS + 1), np.log([100.0, 50.0, 20.0])])
    bounds = [(-5.0, 5.0)] * (MAX_PLAYERS + 1) + [(4.0, 8.0), (0.0, 8.0), (0.0, 8.0)]
    best = minimize(loss, guess, jac=True, bounds=bounds).x
    return 10 * best[:-3], np.exp(best[-3:])
