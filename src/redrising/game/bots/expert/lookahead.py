"""Plays a turn or two ahead in guessed worlds, to find where the network's forecast is wrong."""

from dataclasses import fields
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from redrising.game.bots.expert.network import predict
from redrising.game.bots.expert.open_play import OpenGame, play_out
from redrising.game.bots.expert.search import Breadth
from redrising.game.bots.expert.weights import Weights
from redrising.game.bots.totals import own_total
from redrising.game.bots.value.card_index import Array
from redrising.game.bots.value.encoding import TableEncoder
from redrising.game.engine.state import State

_TURNS_REMEMBERED, _TRIALS_REMEMBERED = 8, 200  # of each turn


class Trial(NamedTuple):
    world: State
    seed: int
    turns: int


class Lookahead:
    """A turn's later decisions ask again about the same worlds, so the answers are remembered."""

    def __init__(self, weights: Weights, breadth: Breadth, turn_seed: int) -> None:
        self.weights, self.breadth = weights, breadth
        self._memory = _memory(turn_seed, id(weights), breadth)
        self._memory.weights = weights  # no other network can then have its id

    def errors(self, trials: list[Trial]) -> list[Array]:
        """For each trial, how much higher each seat's total and the rounds left come out."""
        keys = [_key(trial) for trial in trials]
        known = self._memory.errors
        new = {
            key: OpenGame(*trial)
            for key, trial in zip(keys, trials, strict=True)
            if key not in known
        }
        if new:
            games = list(new.values())
            play_out(games, self.weights, self.breadth)
            known = known | dict(zip(new, _forecast_errors(games, self.weights), strict=True))
            self._memory.errors = known if len(known) <= _TRIALS_REMEMBERED else {}
        return [known[key] for key in keys]


def _key(trial: Trial) -> str:
    """Equal for trials that must go alike."""
    world = trial.world
    parts = {field.name: getattr(world, field.name) for field in fields(State)}
    parts |= {"log": None, "run": None, "disclosures": None, "seen": sorted(world.seen.items())}
    if world.decision and world.decision.kind == "turn_over":
        parts["closed"] = None
    return repr([trial.seed, trial.turns, *parts.values()])


class _Memory:
    def __init__(self) -> None:
        self.weights: Weights = {}
        self.errors: dict[str, Array] = {}


@lru_cache(maxsize=_TURNS_REMEMBERED)
def _memory(turn_seed: int, network: int, breadth: Breadth) -> _Memory:
    return _Memory()


def _forecast_errors(games: list[OpenGame], weights: Weights) -> list[Array]:
    """For each game, the sum over its turns of the search's result less the forecast."""
    players = len(games[0].state.hands)
    batch = TableEncoder(players)
    rows = [[batch.add(table) for table in game.tables] for game in games]
    forecasts = predict(weights, batch.encoded()).outcome
    a_turn = np.append(np.zeros(players), 1 / players)
    errors = []
    for game, tables in zip(games, rows, strict=True):
        found = [outcome + a_turn for outcome in game.expected]
        if game.state.decision is None:
            found.append(np.array([*(own_total(game.state, seat) for seat in range(players)), 0]))
        errors.append(np.sum(found, axis=0) - forecasts[tables[: len(found)]].sum(0))
    return errors
