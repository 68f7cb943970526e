"""Plays one training game, and notes how its tables looked to the seats that learn from it."""

import random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from redrising.game.bots.choosing import stable_hash
from redrising.game.bots.expert import ExpertBot
from redrising.game.bots.greedy import GreedyBot
from redrising.game.bots.judging import Effort
from redrising.game.bots.totals import own_total
from redrising.game.bots.value.features import lead
from redrising.game.bots.value.network import Network
from redrising.game.bots.value.sight import Floats, Observer, Sights
from redrising.game.bots.worlds import known_cards
from redrising.game.engine import chance, setup
from redrising.game.engine.bonuses import CHANCE
from redrising.game.engine.machine import answer
from redrising.game.engine.state import State
from redrising.game.engine.view_builder import build_view
from redrising.game.scoring import winners

EFFORT = Effort(plays=14, alike=3, slack=13.0, worlds=2, draws=6)
_PLAYERS = (2, 2, 2, 2, 3, 4, 4, 4, 5, 6)
_GREEDY_SHARE = (0.0, 0.0, 0.5, 1.0)  # of a learner's opponents: it must beat other styles too
_ROUND_LIMIT = 40


class Episode(NamedTuple):
    """One row for each table noted, seat after seat, and for each seat in the order of play."""

    sights: Sights
    edge: Floats  # the share of the seat's opponents that were greedy
    final_lead: Floats
    won: Floats
    rounds_left: Floats
    last: NDArray[np.bool_]  # the seat's last table of the game


def play(network: Network, seed: int) -> Episode:
    luck = random.Random(seed)
    players, share = luck.choice(_PLAYERS), luck.choice(_GREEDY_SHARE)
    first = luck.randrange(players)
    learners = [seat for seat in range(players) if seat == first or luck.random() >= share]
    edge = (players - len(learners)) / (players - 1)
    bots = [
        ExpertBot(seed, network, EFFORT, edge) if seat in learners else GreedyBot(seed)
        for seat in range(players)
    ]
    state, _ = setup.new_game(players, None, False, chance.key_from(stable_hash("train", seed)))
    state.searching = True
    observers = {seat: Observer(players) for seat in learners}
    times: dict[int, list[float]] = {seat: [] for seat in learners}
    now = 0.0
    while (decision := state.decision) is not None and state.round <= _ROUND_LIMIT:
        if decision.seat != CHANCE:
            _play_on(state, bots[decision.seat], decision.seat)
            continue
        if decision.kind == "turn_over":
            now += 1 / players
            # The tables just before and after a seat's turn matter most; of the rest, a sample.
            for seat in {state.turn, (state.turn + 1) % players, luck.randrange(2 * players)}:
                if seat in observers:
                    observers[seat].look(state, seat, known_cards(state, seat))
                    times[seat].append(now)
        answer(state, luck.choice(decision.options))
    return _episode(state, observers, times, now, edge)


def _play_on(state: State, bot: ExpertBot | GreedyBot, seat: int) -> None:
    """Follows the best play for as long as nothing new shows, which saves searching again."""
    disclosures = state.disclosures
    for option in bot.search(build_view(state, seat)).best().answers:
        decision = answer(state, option)
        if decision is None or decision.seat != seat or state.disclosures != disclosures:
            break


def _episode(
    state: State,
    observers: dict[int, Observer],
    times: dict[int, list[float]],
    end: float,
    edge: float,
) -> Episode:
    totals = [own_total(state, seat) for seat in range(len(state.hands))]
    won = winners(totals, state.sovereign)
    rows = []
    for seat in observers:
        final = lead(np.array([totals[seat:] + totals[:seat]], np.float64))[0]
        share = (seat in won) / len(won)
        rows += [(final, share, end - time, time == times[seat][-1]) for time in times[seat]]
    final_lead, shares, rounds_left, last = np.array(rows).T
    sights = zip(*(observer.sights() for observer in observers.values()), strict=True)
    edges = np.full(len(rows), edge)
    return Episode(
        Sights(*map(np.concatenate, sights)), edges, final_lead, shares, rounds_left, last > 0
    )
