"""Ratings on Elo's scale from games between pairs: the Bradley–Terry model, with intervals."""

from collections.abc import Mapping
from math import log

import numpy as np
from numpy.typing import NDArray

from redrising.errors import RedRisingError
from redrising.hosts.lab.arena.estimates import Estimate, Proportion

Pair = tuple[str, str]

_ELO = 400 / log(10)
_DRAWS = 2000
_NEWTON_STEPS = 30


def ratings(wins: Mapping[Pair, Proportion]) -> dict[str, Estimate]:
    """Best first, and counted from the weakest. `wins` are those of each pair's first bot.

    Each pair gets half a win and half a loss more, so that a bot that never lost has a finite
    rating. The intervals come from fitting again to win rates drawn from what each may truly be.
    """
    names = sorted({name for pair in wins for name in pair})
    design = np.array([[(name == a) - (name == b) for name in names] for a, b in wins], float)
    if not wins or np.linalg.matrix_rank(design) < len(names) - 1:
        raise RedRisingError("lab.tournament.apart")
    rate, games, trials = np.array([(r.value, r.count, r.trials()) for r in wins.values()]).T
    fitted = _fit(design, ((rate * games + 0.5) / (games + 1))[None], games + 1)[0]
    won, lost = rate * trials + 0.5, (1 - rate) * trials + 0.5
    drawn = np.random.default_rng(0).beta(won, lost, (_DRAWS, len(wins)))
    refitted = _fit(design, drawn.clip(1e-6, 1 - 1e-6), games + 1)
    weakest = int(fitted.argmin())
    values = _ELO * (fitted - fitted[weakest])
    low, high = _ELO * np.percentile(refitted - refitted[:, [weakest]], (2.5, 97.5), axis=0)
    return {
        names[at]: Estimate(float(values[at]), float(low[at]), float(high[at]))
        for at in np.argsort(-values, kind="stable")
    }


def _fit(
    design: NDArray[np.float64], rates: NDArray[np.float64], games: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The likeliest strengths, in log odds, for each row of win rates."""
    strengths = np.zeros((len(rates), design.shape[1]))
    for _ in range(_NEWTON_STEPS):
        expected = 1 / (1 + np.exp(-strengths @ design.T))
        slope = (games * (rates - expected)) @ design
        curvature = design.T * (games * expected * (1 - expected))[:, None] @ design
        # Only differences count; adding 1 everywhere pins the strengths' sum.
        step = np.linalg.solve(curvature + 1, slope[..., None])[..., 0]
        strengths += step / np.maximum(1, np.abs(step).max(axis=1, keepdims=True) / 2)
        if np.abs(step).max() < 1e-6:
            break
    return strengths
