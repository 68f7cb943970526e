"""Plays training games side by side, and records the tables between their turns.

The hands lie open, so that one search tells what a table is worth to every seat. Each table is
recorded a second time as some viewer knew it, which teaches the network to guess at hidden cards.
"""

import gc
import random
from typing import NamedTuple

import numpy as np

from redrising.game.bots.expert.network import SCOUT, predict
from redrising.game.bots.expert.open_play import OpenGame, play_out
from redrising.game.bots.expert.search import Breadth
from redrising.game.bots.expert.weights import Weights
from redrising.game.bots.totals import own_total
from redrising.game.bots.value.card_index import INDEX, Array
from redrising.game.bots.value.encoding import EncodedTables, TableEncoder
from redrising.game.bots.value.threads import one_thread
from redrising.game.bots.worlds import known_cards
from redrising.game.engine import chance, setup
from redrising.game.engine.events import SPECTATOR
from redrising.game.engine.state import State
from redrising.game.scoring import winners

BREADTH = Breadth(
    openings=3, branches=12, worlds=3, draws=6, gains=5, slack=5.0, passes=1, shared_gains=True
)
_EXPLORATION_POINTS = 3.0
_ROUND_LIMIT = 40


class Games(NamedTuple):
    """Games of one number of players. A row for each table, game after game."""

    open: EncodedTables
    viewed: EncodedTables
    luck: Array  # [row, outcome]: what the die and the deck added in the turn that followed
    openings: Array  # [row, card or SCOUT]: the value of each that was tried, or NaN
    final: Array  # [row, outcome]
    won: Array  # [row, seat]
    last: Array  # [row]: 1 for the game's last table


class Task(NamedTuple):
    """Some games for one worker."""

    weights: Weights
    players: int
    seeds: list[int]
    past: Weights | None = None  # an earlier network, which takes one seat in each game


def play(task: Task) -> Games:
    games = []
    for number, seed in enumerate(task.seeds):
        state, _ = setup.new_game(task.players, None, False, chance.key_from(seed))
        state.searching = True
        games.append(OpenGame(state, seed, _ROUND_LIMIT * task.players, _EXPLORATION_POINTS))
        if task.past:
            games[-1].other_networks[number % task.players] = task.past
    gc.disable()  # a search leaves no cycles, and looking for them takes a fifth of the time
    try:
        with one_thread():
            play_out(games, task.weights, BREADTH)
            return _recorded(task, games)
    finally:
        gc.enable()


def _recorded(task: Task, games: list[OpenGame]) -> Games:
    players = task.players
    shown, viewed = TableEncoder(players), TableEncoder(players)
    expected, openings, final, won, last = [], [], [], [], []
    past_moved = []
    for game in games:
        totals = [own_total(game.state, seat) for seat in range(players)]
        best = winners(totals, game.state.sovereign)
        turns = len(game.tables) - 1
        expected += [*game.expected[:turns], np.zeros(players + 1)]
        openings += [_by_card(tried) for tried in (*game.openings[:turns], {})]
        for table in game.tables:
            viewer = _viewer(table, game.random)
            shown.add(table)
            viewed.add(table, viewer, known_cards(table, viewer))
            final.append([*totals, 0])
            won.append([(seat in best) / len(best) for seat in range(players)])
            past_moved.append([table.turn in game.other_networks])
            last.append(table is game.tables[-1])
    rows = shown.encoded()
    # A turn's luck is how far the table after it differs from what its search expected. Both must
    # come from one network: a difference between two would pile up in the targets.
    reached = predict(task.weights, rows).outcome
    if task.past:
        reached = np.where(past_moved, predict(task.past, rows).outcome, reached)
    luck = np.roll(reached, -1, axis=0) - expected
    columns = (np.array(column, np.float32) for column in (luck, openings, final, won, last))
    return Games(rows, viewed.encoded(), *columns)


def _viewer(table: State, luck: random.Random) -> int:
    """Mostly the seat that has just moved, as in a search."""
    return table.turn if luck.random() < 0.6 else luck.choice((*range(len(table.hands)), SPECTATOR))


def _by_card(tried: dict[str, float]) -> Array:
    values = np.full(SCOUT + 1, np.nan)
    values[[INDEX.get(option, SCOUT) for option in tried]] = list(tried.values())
    return values
