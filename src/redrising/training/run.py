"""The training loop: play a generation of games, fit a network, and again."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from redrising.arena.workers import Workers
from redrising.bots.asking import derived_seed
from redrising.bots.value.network import Network, one_thread
from redrising.training.archive import Archive
from redrising.training.fitting import fit, foresee
from redrising.training.samples import Samples, joined, samples_of
from redrising.training.selfplay import play

WINDOW = 40  # generations whose games are learnt from
_EPOCHS = 12


class Progress(NamedTuple):
    generation: int
    tables: int
    error: float  # in points: how far the network that played these games missed their final leads
    hand_made_error: float


def train(
    archive: Archive, workers: Workers, generations: int, games: int, seed: int = 0
) -> Iterator[Progress]:
    """Goes on from the last generation that the archive holds, just as if it had never stopped."""
    window: dict[int, Samples] = {}
    for generation in range(generations):
        if archive.network_path(generation).exists():
            continue
        network = Network.hand_made()
        if generation:
            network = Network.load(archive.network_path(generation - 1))
        if not archive.games_path(generation).exists():
            seeds = [derived_seed("game", seed, generation, number) for number in range(games)]
            archive.save_games(generation, list(workers.map(partial(play, network), seeds)))
        with one_thread():  # threads would also change the sums
            window = {
                kept: window.get(kept) or samples_of(archive.games(kept))
                for kept in range(max(0, generation + 1 - WINDOW), generation + 1)
            }
            samples = joined(window.values())
            fitted = fit(network, samples, _EPOCHS, derived_seed("fit", seed, generation))
            fitted.save(archive.network_path(generation))
            progress = Progress(
                generation, len(samples.last), *_errors(network, window[generation])
            )
        yield progress


def _errors(network: Network, fresh: Samples) -> tuple[float, float]:
    leads = foresee(network.layers, fresh)[:, 0] if network.layers else fresh.hand_made
    learnt, hand_made = (np.std(fresh.final_lead - guess) for guess in (leads, fresh.hand_made))
    return float(learnt), float(hand_made)
