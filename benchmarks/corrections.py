"""Finds the corrections in `game/bots/calibration.py` for the shipped networks and the planner.

    python -m benchmarks.corrections [--games N] [--jobs J]

The sharpness is the one that best foretells who won, at all sizes of table together. An unseen card
counts for so much that the seats' own chances add up to 1. And a search is charged what its best
play's chance is above that of the same table without a search. `benchmarks.calibration` checks the
result on other games.
"""

import argparse
import random
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq, minimize_scalar

from benchmarks.calibration import QUICK, table_size
from redrising import Game
from redrising.game.bots import calibration
from redrising.game.bots.analysis import best_plays, evaluate
from redrising.game.bots.calibration import Correction, true_chances, unseen_by_seat
from redrising.game.bots.expert.bot import ExpertBot
from redrising.game.engine.view import View
from redrising.hosts.lab.arena.match import short_seed
from redrising.hosts.lab.arena.workers import BatchRunner

NONE = Correction(sharpness=1.0, an_unseen_card=0.0, a_search=0.0)
SEARCHES_A_ROUND = 0.25


class Played(NamedTuple):
    """A row for each seat at the start of some turns. No chance is corrected."""

    chances: np.ndarray  # [row, seat]
    unseen: np.ndarray  # [row, seat]
    viewer: np.ndarray  # [row]
    won: np.ndarray  # [row, seat]
    searched: list[tuple[View, tuple[float, ...], float]]  # chances without a search, and with


def play(number: int) -> Played:
    players, seed = table_size(number), short_seed("corrections", number)
    calibration.CORRECTIONS[players] = NONE
    game, luck, bot = Game.new(players, seed), random.Random(seed), ExpertBot(seed, depth=QUICK)
    views, searched = [], []
    while (decision := game.decision) is not None:
        view = game.view(decision.seat)
        if game.turn_starts and view.phase == "play":
            if luck.random() < 1 / players:
                views += [game.view(seat) for seat in range(players)]
            if luck.random() < SEARCHES_A_ROUND / players:
                searched.append((view, evaluate([view])[0], best_plays(view)[0].win_chance))
        game.apply(bot.choose(view))
    winners = game.standing()["winners"]
    won = [[(seat in winners) / len(winners) for seat in range(players)]] * len(views)
    rows = (evaluate(views), [unseen_by_seat(v) for v in views], [v.seat for v in views], won)
    return Played(*map(np.array, rows), searched)


def fitted(games: list[Played], sharpness: float) -> float:
    """Sets the corrections for these games' size of table, and returns the log loss."""
    chances, unseen, viewer, won = (np.concatenate([g[n] for g in games]) for n in range(4))
    players, searched = chances.shape[1], [each for game in games for each in game.searched]

    def own_chances_above_one(an_unseen_card: float) -> float:
        calibration.CORRECTIONS[players] = Correction(sharpness, an_unseen_card, 0.0)
        return players * true_chances(chances, unseen)[np.arange(len(viewer)), viewer].mean() - 1

    an_unseen_card = brentq(own_chances_above_one, -1, 1)
    own_chances_above_one(an_unseen_card)
    plain = [
        true_chances(np.array([row]), np.array([unseen_by_seat(view)]))[0, view.seat]
        for view, row, _ in searched
    ]

    def searched_above_plain(a_search: float) -> float:
        calibration.CORRECTIONS[players] = Correction(sharpness, an_unseen_card, a_search)
        shown = [calibration.true_chance_of_play(chance, view) for view, _, chance in searched]
        return float(np.mean(shown) - np.mean(plain))

    searched_above_plain(brentq(searched_above_plain, -2, 2))
    return float(-(won * np.log(true_chances(chances, unseen))).sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    by_players: dict[int, list[Played]] = {}
    with BatchRunner(args.jobs) as workers:
        for game in workers.map(play, range(args.games)):
            by_players.setdefault(game.chances.shape[1], []).append(game)

    def loss(sharpness: float) -> float:
        return sum(fitted(games, sharpness) for games in by_players.values())

    loss(minimize_scalar(loss, bounds=(0.5, 2), options={"xatol": 0.005}).x)
    for players in sorted(by_players):
        figures = ", ".join(f"{each:.3f}" for each in calibration.CORRECTIONS[players])
        print(f"    {players}: Correction({figures}),")


if __name__ == "__main__":
    main()
