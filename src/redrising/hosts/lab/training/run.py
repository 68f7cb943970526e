"""The training loop. While one generation of games is played, the network is fitted to the last."""

import random
from collections import Counter
from collections.abc import Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from redrising.game.bots.choosing import stable_hash
from redrising.game.bots.expert.network import predict
from redrising.game.bots.expert.weights import (
    Weights,
    load_weights,
    save_weights,
    strongest_file,
    widened,
)
from redrising.game.bots.value.threads import one_thread
from redrising.hosts.lab.arena.workers import BatchRunner
from redrising.hosts.lab.training.archive import Archive
from redrising.hosts.lab.training.examples import Examples
from redrising.hosts.lab.training.fitting import Prior, fit
from redrising.hosts.lab.training.idle_units import without_idle_units
from redrising.hosts.lab.training.selfplay import Games, Task, play

WIDTHS = {"traits": 48, "board": 32, "first": 128, "second": 64, "slot": 32, "third": 32}
# Every generation has every size of table: a fit that lacks one lets its forecasts drift.
PARTS_BY_PLAYERS = {2: 10, 3: 2, 4: 6, 5: 1, 6: 1}
_SHARE_AGAINST_THE_PAST = 0.125
_SEATS_IN_A_TASK = 48
_SAMPLED = 4  # the error that is reported comes from one task in this many
_WINDOW, _REVISITED, _AVERAGED = 24, 9, 4  # generations
_BATCH_SEATS = (384, 4096)  # the least and the most; between them, as many as a generation's games
_RATE = 0.001  # for the largest batch
_PRIOR_TABLES = 200.0  # the pull toward the starting network, shared out among the tables


class Progress(NamedTuple):
    generation: int
    tables: int
    mean_total: float
    error: float  # in points: how far the network before the fit missed the final leads


class Run:
    """A run goes on from the last generation in its archive, just as if it had never stopped."""

    def __init__(
        self,
        archive: Archive,
        games: int,
        seed: int = 0,
        start: Path | None = None,
        players: Collection[int] = PARTS_BY_PLAYERS,
    ) -> None:
        self.archive, self.games, self.seed = archive, games, seed
        self._table_sizes = _table_sizes(games, players)
        self._examples: dict[int, list[Examples]] = {}  # by generation
        if not archive.network_path(-1).exists():  # an older run has none: take its last network
            start = max(
                archive.folder.glob("network-*.npz"), default=start or strongest_file(max(players))
            )
            save_weights(archive.network_path(-1), load_weights(start))

    def train(self, workers: BatchRunner, generations: int) -> Iterator[Progress]:
        fitting: Future[Progress] | None = None
        with one_thread(), ThreadPoolExecutor(1) as fitter:  # more threads would change the sums
            for generation in range(generations):
                if self.archive.network_path(generation).exists():
                    continue
                played = None
                if not self.archive.games_path(generation).exists():
                    played = list(workers.map(play, self._tasks(generation)))
                if fitting:
                    yield fitting.result()
                fitting = fitter.submit(self._learn, generation, played)
            if fitting:
                yield fitting.result()

    def result(self, generations: int) -> Weights:
        weights, played = self._averaged(generations), self.archive.games(generations - 1)
        with one_thread():
            return without_idle_units(weights, played)

    def _averaged(self, generations: int) -> Weights:
        """The mean of the last networks, since each follows its own sample a little too far."""
        last = range(max(generations - _AVERAGED, generations // 2), generations)
        networks = [self._widened(generation) for generation in last]
        return {name: np.mean([each[name] for each in networks], axis=0) for name in networks[0]}

    def _widened(self, generation: int) -> Weights:
        weights = load_weights(self.archive.network_path(generation))
        return widened(weights, WIDTHS, stable_hash(self.seed))

    def _tasks(self, generation: int) -> Iterator[Task]:
        """They use the network of two generations ago, since the last is still being fitted."""
        luck = random.Random(stable_hash("play", self.seed, generation))
        newest = load_weights(self.archive.network_path(generation - 2))
        past = load_weights(self.archive.network_path(luck.randint(-1, max(generation - 3, -1))))
        for players, count in self._table_sizes.items():
            seeds, size = [luck.getrandbits(64) for _ in range(count)], _SEATS_IN_A_TASK // players
            for first in range(0, count, size):
                rival = past if luck.random() < _SHARE_AGAINST_THE_PAST else None
                yield Task(newest, players, seeds[first : first + size], rival)

    def _learn(self, generation: int, played: list[Games] | None) -> Progress:
        if played:
            self.archive.save_games(generation, played)
        luck = random.Random(stable_hash("fit", self.seed, generation))
        window = range(max(generation + 1 - _WINDOW, generation // 5), generation + 1)
        self._examples = {each: kept for each, kept in self._examples.items() if each in window}
        seats = int(np.clip(self.games, *_BATCH_SEATS))
        chosen = (generation, *luck.sample(window, min(_REVISITED, len(window))))
        data = [examples for each in chosen for examples in self._examples_of(each, seats)]
        tables = sum(examples.tables for examples in data) * len(window) / len(chosen)
        prior = Prior(self._widened(-1), _PRIOR_TABLES / tables)
        before, rate = self._widened(generation - 1), _RATE * seats / _BATCH_SEATS[1]
        fitted = fit(before, prior, data, rate, luck.getrandbits(64))
        save_weights(self.archive.network_path(generation), fitted)
        return _progress(generation, played or self.archive.games(generation), before)

    def _examples_of(self, generation: int, seats: int) -> list[Examples]:
        if generation not in self._examples:
            by_players = groupby(self.archive.games(generation), lambda games: games.won.shape[1])
            seed = stable_hash("shuffle", self.seed, generation)
            self._examples[generation] = [Examples([*same], seats, seed) for _, same in by_players]
        return self._examples[generation]


def _table_sizes(games: int, players: Collection[int]) -> Counter[int]:
    """How many of a generation's games have each number of players."""
    parts = [size for size in sorted(set(players)) for _ in range(PARTS_BY_PLAYERS[size])]
    return Counter(parts[number * len(parts) // games] for number in range(games))


def _progress(generation: int, played: list[Games], weights: Weights) -> Progress:
    missed = [predict(weights, games.open).outcome - games.final for games in played[::_SAMPLED]]
    error = np.concatenate([each[:, 0] - each[:, 1] for each in missed]).std()
    totals = np.concatenate([games.final[games.last > 0, :-1].ravel() for games in played])
    return Progress(generation, sum(len(games.last) for games in played), totals.mean(), error)
