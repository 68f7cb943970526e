"""A training run's folder: each generation's games, and the network fitted after them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from redrising.game.bots.value.sight import Sights
from redrising.game.bots.value.storing import read_arrays, write_arrays
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import MAX_PLAYERS, MIN_PLAYERS
from redrising.hosts.lab.training.selfplay import Episode

GAMES_FORMAT = 1
_FIELDS = (*Sights._fields, *Episode._fields[1:])


class Archive:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder

    def games_path(self, generation: int) -> Path:
        return self.folder / f"games-{generation:03}.npz"

    def network_path(self, generation: int) -> Path:
        return self.folder / f"network-{generation:03}.npz"

    def save_games(self, generation: int, episodes: Sequence[Episode]) -> None:
        arrays: dict[str, Any] = {}
        for players in {episode.sights.seats.shape[1] for episode in episodes}:
            alike = [(*e.sights, *e[1:]) for e in episodes if e.sights.seats.shape[1] == players]
            for name, parts in zip(_FIELDS, zip(*alike, strict=True), strict=True):
                arrays[f"{name}{players}"] = np.concatenate(parts)
            arrays[f"piles{players}"] = np.packbits(arrays[f"piles{players}"], axis=-1)
        write_arrays(self.games_path(generation), GAMES_FORMAT, arrays)

    def games(self, generation: int) -> Iterator[Episode]:
        """For each number of players, its games run together."""
        arrays = read_arrays(self.games_path(generation), GAMES_FORMAT)
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            if f"piles{players}" in arrays:
                piles, seats, table, *rest = (arrays[f"{name}{players}"] for name in _FIELDS)
                piles = np.unpackbits(piles, axis=-1, count=len(CARDS))
                yield Episode(Sights(piles, seats, table), *rest)
