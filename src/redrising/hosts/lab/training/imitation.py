"""Lessons from `expert-1`, which hand on in a minute what its own training found.

Its network values a table far faster than a game makes one. So each table serves many times, in
disguise: some of the cards have changed places.
"""

import numpy as np

from redrising.game.bots.expert import rows as r
from redrising.game.bots.expert.inputs import Array, inputs_of
from redrising.game.bots.expert.network import Weights, forward
from redrising.game.bots.expert.rows import Rows
from redrising.game.bots.value.features import features, lead
from redrising.game.bots.value.network import Network
from redrising.game.bots.value.sight import NO_CARD, Sights
from redrising.game.cards.terms import HOUSES
from redrising.hosts.lab.training.lessons import Targets, TrainingLesson
from redrising.hosts.lab.training.selfplay import Games

_CARDS_MOVED = 50
_SHARE_VIEWED = 0.5
_ROUND_POINTS = 9.0  # what a round usually adds to everybody's total


def imitation(
    teacher: Network, weights: Weights, games: Games, disguise: int | None
) -> TrainingLesson:
    """`expert-1` tells only the last mover's lead, so the other seats keep their own forecasts."""
    rows, openings = games.open, games.openings
    if disguise is not None:
        generator = np.random.default_rng(disguise)
        rows = _disguised(games.viewed if generator.random() < _SHARE_VIEWED else rows, generator)
        openings = np.full_like(openings, np.nan)
    inputs = inputs_of(rows)
    row, players = np.arange(len(rows.table))[:, None], rows.seats.shape[1]
    order = (rows.table[:, r.MOVED, None] - 1 + np.arange(players)) % players
    leads, rounds = teacher.foresee(features(sights_of(rows, order), edge=0.0))
    outcome = forward(np, weights, inputs).outcome
    totals = outcome[row, order]
    totals[:, 0] += leads - lead(totals)
    level = inputs.total.mean(1) + _ROUND_POINTS * rounds
    outcome[row, order] = totals + (level - totals.mean(1))[:, None]
    outcome[:, -1] = rounds
    sees_own_hand = np.asarray(inputs.unknown[row, order][:, 0] == 0, np.float32)
    return TrainingLesson(
        inputs, Targets(outcome, openings, games.won * (disguise is None), sees_own_hand)
    )


def _disguised(rows: Rows, generator: np.random.Generator) -> Rows:
    moved = generator.choice(NO_CARD, _CARDS_MOVED, replace=False)
    becomes = np.arange(NO_CARD + 1)
    becomes[moved] = np.roll(moved, 1)
    was, table = np.argsort(becomes)[:NO_CARD], rows.table.copy()
    table[:, r.TOPS] = becomes[table[:, r.TOPS]]
    return Rows(rows.seats, table, rows.hands[:, was], rows.piles[:, was])


def sights_of(rows: Rows, order: Array) -> Sights:
    """The tables as `expert-1` is shown them, with the seats in this order."""
    table, players = rows.table, order.shape[1]
    seats = rows.seats[np.arange(len(table))[:, None], order]
    apollo = seats[:, :, r.HOUSE] == HOUSES.index("apollo")
    columns = [
        *(seats[:, :, column] for column in range(r.TOTAL, r.HAND_SIZE + 1)),
        order == table[:, r.SOVEREIGN, None],
        seats[:, :, r.HOUSE],
        (order > order[:, :1]) + 1 * (apollo & (table[:, r.EXTRA_TURN_DUE, None] > 0)),
        np.broadcast_to((np.arange(players) - 1) % players, order.shape),
    ]
    piles = rows.piles[np.column_stack([table[:, r.STACKS], table[:, r.BANISHED]])]
    hidden = NO_CARD - piles.sum((1, 2)) - seats[:, :, r.HAND_SIZE].sum(1) - table[:, r.DECK_SIZE]
    return Sights(
        np.concatenate([rows.hands[seats[:, :, r.HAND]], piles], axis=1).astype(np.uint8),
        np.stack(columns, axis=2).astype(np.int64),
        np.column_stack([table[:, [r.ROUND, r.TRIGGERED, r.DECK_SIZE]], hidden, table[:, r.TOPS]]),
    )
