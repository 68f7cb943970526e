"""The network of expert-1: a correction to the hand-made value, and the odds that it implies."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from redrising.game.bots.value.features import Features
from redrising.game.bots.value.prospects import ENDERS, GROWERS
from redrising.game.bots.value.sight import Floats, mask
from redrising.game.bots.value.storing import read_arrays
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import MAX_PLAYERS

WEIGHTS = Path(__file__).with_name("weights.npz")
WEIGHTS_FORMAT = 1
POINTS_UNIT, ROUNDS_UNIT = 30.0, 8.0  # of the network's two outputs
STAGES, TABLE_SIZES = 3, 2
BASICS = 6  # own total, rivals' total, own three tracks, own token

Array = NDArray[np.floating[Any]]
Layers = dict[str, Array]


def _outputs(layers: Layers, numbers: Array, cards: Array) -> Array:
    """Cards first pass through a few traits."""
    inputs = np.hstack([numbers, cards @ layers["traits"]])
    first = np.maximum(inputs @ layers["first"] + layers["first_bias"], 0)
    second = np.maximum(first @ layers["second"] + layers["second_bias"], 0)
    outputs: Array = second @ layers["out"] + inputs @ layers["direct"]
    return outputs


@dataclass(frozen=True)
class Network:
    layers: Layers  # none at all for the hand-made value alone
    # [table size, stage, weight]: a linear copy of the network, for a search's first pass. The
    # weights are for the BASICS, then for each card in hand, then for each card on top.
    shortcut: Floats
    par: Floats  # by the number of players: the lead at which a win is as likely as not
    spread: Floats  # the squared scale of the odds: a constant, per round left, per unknown card

    @classmethod
    def hand_made(cls) -> Self:
        shortcut = np.zeros((TABLE_SIZES, STAGES, BASICS + 2 * len(CARDS)))
        shortcut[..., :2] = (1, -1)
        for stage in range(STAGES):
            held = shortcut[:, stage, BASICS : BASICS + len(CARDS)]
            held[:] = 15 * mask(ENDERS) + 5 * stage * mask(GROWERS)
        return cls({}, shortcut, np.zeros(MAX_PLAYERS + 1), np.array([400.0, 0.0, 0.0]))

    def foresee(self, features: Features) -> tuple[Floats, Floats]:
        """The lead at the game's end, and the rounds until then."""
        if not self.layers:
            return features.hand_made, np.zeros_like(features.hand_made)
        outputs = _outputs(self.layers, features.numbers, features.cards)
        rounds = np.maximum(ROUNDS_UNIT * outputs[:, 1], 0)
        return features.hand_made + POINTS_UNIT * outputs[:, 0], rounds

    def scale(self, rounds: Floats, unknown: Floats) -> Floats:
        """How many points of lead multiply the odds of winning by e."""
        scales: Floats = np.sqrt(
            self.spread[0] + self.spread[1] * rounds + self.spread[2] * unknown
        )
        return scales

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = read_arrays(path, WEIGHTS_FORMAT, needed=["shortcut", "par", "spread"])
        # Double precision, so that the order in which a machine adds cannot change a choice.
        layers: Layers = {
            name.removeprefix("layer_"): array.astype(np.float64)
            for name, array in arrays.items()
            if name.startswith("layer_")
        }
        return cls(layers, arrays["shortcut"], arrays["par"], arrays["spread"])


def one_thread() -> AbstractContextManager[object]:
    """On matrices this small, NumPy's threads only wait for each other, and for busy cores."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


_thread_pools = cache(ThreadpoolController)


@cache
def shipped() -> Network:
    return Network.load(WEIGHTS)
