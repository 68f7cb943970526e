"""The training loop: play a generation of games, fit a network, and again."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from redrising.game.bots.choosing import stable_hash
from redrising.game.bots.value.network import Network, one_thread
from redrising.hosts.lab.arena.workers import Workers
from redrising.hosts.lab.training.archive import Archive
from redrising.hosts.lab.training.fitting import fit, foresee
from redrising.hosts.lab.training.samples import Samples, joined, samples_of
from redrising.hosts.lab.training.selfplay import play

WINDOW = 20  # generations whose games are learnt from
_ROWS_IN_A_FIT = 3_000_000  # counting repeats; it keeps a fit shorter than a generation's games
_FEWEST_EPOCHS, _MOST_EPOCHS = 2, 12


class Progress(NamedTuple):
    generation: int
    tables: int
    error: float  # in points: how far the network before these games missed their final leads
    hand_made_error: float


def train(
    archive: Archive, workers: Workers, generations: int, games: int, seed: int = 0
) -> Iterator[Progress]:
    """Goes on from the last generation that the archive holds, just as if it had never stopped.

    A fit runs beside the next generation's games, so those are played by the network before last.
    """
    window: dict[int, Samples] = {}
    fitting: Future[Progress] | None = None
    with one_thread(), ThreadPoolExecutor(1) as fitter:  # more threads would change the sums
        for generation in range(generations):
            if archive.network_path(generation).exists():
                continue
            if not archive.games_path(generation).exists():
                seeds = [stable_hash("game", seed, generation, number) for number in range(games)]
                played = workers.map(partial(play, _network(archive, generation - 2)), seeds)
                archive.save_games(generation, list(played))
            if fitting:
                yield fitting.result()
            fitting = fitter.submit(_learn, archive, window, generation, seed)
        if fitting:
            yield fitting.result()


def _network(archive: Archive, generation: int) -> Network:
    return (
        Network.load(archive.network_path(generation)) if generation >= 0 else Network.hand_made()
    )


def _learn(archive: Archive, window: dict[int, Samples], generation: int, seed: int) -> Progress:
    window.pop(generation - WINDOW, None)
    for kept in range(max(0, generation + 1 - WINDOW), generation + 1):
        if kept not in window:
            window[kept] = samples_of(archive.games(kept))
    samples, start = joined(window.values()), _network(archive, generation - 1)
    epochs = min(max(_ROWS_IN_A_FIT // len(samples.last), _FEWEST_EPOCHS), _MOST_EPOCHS)
    fitted = fit(start, samples, epochs, stable_hash("fit", seed, generation))
    fitted.save(archive.network_path(generation))
    return Progress(generation, len(samples.last), *_errors(start, window[generation]))


def _errors(network: Network, fresh: Samples) -> tuple[float, float]:
    leads = foresee(network.layers, fresh)[:, 0] if network.layers else fresh.hand_made
    learnt, hand_made = (np.std(fresh.final_lead - guess) for guess in (leads, fresh.hand_made))
    return float(learnt), float(hand_made)
