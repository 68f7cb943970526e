"""The inputs of expert-1's network, and the hand-made value that it learns to correct.

A value is a lead in points at the game's end: a seat's total less its rivals', where the rivals'
totals are averaged with the most weight on the highest.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from redrising.game.bots.value import sight as s
from redrising.game.bots.value.prospects import GROWER_MASK, Board, prospects, usual_end_gain
from redrising.game.bots.value.sight import NO_CARD, Floats, Sights
from redrising.game.cards.terms import END_MARK, HOUSES, MAX_PLAYERS
from redrising.game.scoring.tracks import EXCESS_POINTS, FREE_CARDS

RIVAL_SPREAD = 30.0  # a rival this many points behind another counts e times less
_TRACE = 0.004  # too little for the network to feel, but it still tells which cards are held
_ONE_CARD = np.eye(NO_CARD + 1)[:, :NO_CARD]
_ONE_HOUSE = np.eye(len(HOUSES) + 1)[:, : len(HOUSES)]
_TRACKS = slice(s.HELIUM, s.INFLUENCE + 1)


class Features(NamedTuple):
    numbers: Floats  # [row, feature]
    cards: Floats  # [row, block and card]: the hand, top cards, covered cards, rivals' known cards
    hand_made: Floats
    unknown: Floats  # how many of a rival's cards are unknown


def rival_weights(totals: Floats) -> Floats:
    """[row, opponent], from totals whose first column is the seat's own."""
    weights = np.exp((totals[:, 1:] - totals[:, 1:].max(1, keepdims=True)) / RIVAL_SPREAD)
    shares: Floats = weights / weights.sum(1, keepdims=True)
    return shares


def lead(totals: Floats) -> Floats:
    leads: Floats = totals[:, 0] - (rival_weights(totals) * totals[:, 1:]).sum(1)
    return leads


def features(sights: Sights, edge: Floats | float) -> Features:
    """`edge` is the seat's advantage in skill: 0 among equals, 1 against greedy bots."""
    piles, seats = sights.piles.astype(np.float64), sights.seats.astype(np.float64)
    players = seats.shape[1]
    hands, board = piles[:, :players], _board(piles, sights)
    weights = rival_weights(seats[:, :, s.TOTAL])
    rival = np.einsum("ro,rof->rf", weights, seats[:, 1:])
    rival_cards = np.einsum("ro,roc->rc", weights, hands[:, 1:])
    own, follower = seats[:, 0], seats[:, 1]
    ahead = own[:, s.TOTAL] - rival[:, s.TOTAL]
    mine, next_seat = (prospects(hands[:, who], seats, who, board) for who in (0, 1))

    later_gain = usual_end_gain(rival_cards - weights[:, :1] * hands[:, 1], seats, board)

    turns = _turns_left(sights)
    horizon = np.minimum(turns[:, 0], 5) / 5
    # With no turn left a seat's own total is known, so the network is shown nothing of its hand.
    open_ = np.sqrt(horizon)[:, None]
    ceres = own[:, s.HOUSE] == HOUSES.index("ceres")
    banish_loss = ceres * (mine.weakest + EXCESS_POINTS * (own[:, s.HAND_SIZE] > FREE_CARDS))
    hand_made = (
        ahead
        - banish_loss
        + mine.end_gain
        + horizon * (10 * mine.growers + 0.2 * mine.unmet + 6 * (own[:, s.HAND_SIZE] - 5))
        - weights[:, 0] * next_seat.end_gain
        - later_gain
        - weights[:, 0] * 0.4 * np.maximum(next_seat.best_offer, 0) * (turns[:, 1] > 0)
    )
    unknown = rival[:, s.HAND_SIZE] - rival_cards.sum(1)
    numbers = np.column_stack(
        [
            mine.columns * open_,
            mine.end_gain / 15,
            banish_loss / 15,
            next_seat.columns * (2 / players),
            _clock(seats, sights),
            horizon,
            turns == 0,
            ahead / 40 * open_[:, 0],
            ahead / 40 * horizon,
            edge + np.zeros(len(own)),
            edge * horizon,
            later_gain / 15,
            rival_cards @ GROWER_MASK * horizon,
            mine.growers * horizon,
            mine.unmet * horizon / 20,
            unknown / 2,
            unknown * sights.table[:, s.ROUND].clip(max=20) / 20,
            weights[:, 0],
            weights.max(1),
            np.full(len(own), 2 / players),
            np.full(len(own), players / MAX_PLAYERS),
            _standing(own) * open_,
            _standing(follower),
            _standing(rival),
            _races(seats),
            _ONE_HOUSE[sights.seats[:, 0, s.HOUSE]],
            np.einsum("ro,roh->rh", weights, _ONE_HOUSE[sights.seats[:, 1:, s.HOUSE]]),
            board.stacks.sum(2).clip(max=8) / 3,
            board.banished.sum(1).clip(max=24) / 8,
            sights.table[:, s.FACE_DOWN] / 2,
        ]
    )
    cards = np.hstack(
        [hands[:, 0] * np.maximum(open_, _TRACE), board.tops, board.lying - board.tops, rival_cards]
    )
    return Features(numbers, cards, hand_made, unknown)


def _board(piles: Floats, sights: Sights) -> Board:
    stacks, top_of = piles[:, -5:-1], _ONE_CARD[sights.table[:, s.FIRST_TOP :]]
    return Board(stacks, top_of, top_of.sum(1), stacks.sum(1), piles[:, -1], 1 - piles.sum(1))


def stages(sights: Sights) -> Floats:
    """0 with no turn left, 1 near the end, 2 before that."""
    turns = _turns_left(sights)
    return (turns[:, 0] > 0) + (turns[:, 0] > 4) * 1.0


def _steps_to_the_end(sights: Sights) -> Floats:
    """[row, way]: for the table to meet three marks, the seat two, a rival two; and the fewest."""
    missing = np.maximum(END_MARK - sights.seats[:, :, _TRACKS], 0.0)
    by_table = missing.min(1).sum(1)
    by_seat = missing.sum(2) - missing.max(2)
    fewest = np.minimum(by_table, by_seat.min(1))
    return np.column_stack([by_table, by_seat[:, 0], by_seat[:, 1:].min(1), fewest])


def _turns_left(sights: Sights) -> Floats:
    """For the seat and the next one; a guess until the end is triggered."""
    triggered = sights.table[:, s.TRIGGERED, None]
    return np.where(
        triggered, sights.seats[:, :2, s.TURNS_DUE], 1 + _steps_to_the_end(sights)[:, 3:]
    )


def _clock(seats: Floats, sights: Sights) -> Floats:
    """How near the end is, and who controls it."""
    triggered = sights.table[:, s.TRIGGERED]
    rounds = sights.table[:, s.ROUND].clip(max=26)
    distances = _steps_to_the_end(sights) * (1 - triggered)[:, None]
    columns: list[ArrayLike] = [
        distances / 6,
        0.5**distances,
        triggered,
        rounds / 10,
        (rounds - 14).clip(min=0) / 5,
        sights.table[:, s.DECK_SIZE].clip(max=30) / 30,
        seats[:, :2, s.TURNS_DUE],
        seats[:, :2, s.TURNS_DUE] * triggered[:, None],
        seats[:, 1:, s.TURNS_DUE].mean(1) * triggered,
        seats[:, 0, s.WAIT] / (seats.shape[1] - 1),
        seats[:, 0, s.WAIT] == 0,
    ]
    return np.column_stack(columns)


def _standing(seat: Floats) -> Floats:
    size = seat[:, s.HAND_SIZE].clip(max=14)
    columns = [
        seat[:, s.TOTAL] / 60 - 3.5,
        seat[:, _TRACKS].clip(max=14) / 3 - 1,
        size / 2 - 3,
        (size - 7).clip(min=0) / 2,
        seat[:, s.SOVEREIGN],
    ]
    return np.column_stack(columns)


def _races(seats: Floats) -> Floats:
    """Where the seat stands on each track against the best of the others; on Influence, more."""
    gaps = seats[:, 0, _TRACKS] - seats[:, 1:, _TRACKS].max(1)
    own, others = seats[:, :1, s.INFLUENCE], seats[:, 1:, s.INFLUENCE]
    columns = [
        gaps.clip(-6, 6) / 3,
        gaps >= 0,
        (others > own).sum(1) / 2,
        (others == own).sum(1).clip(max=2),
        (gaps[:, 2] >= 0) * own[:, 0] / 4,
        (gaps[:, 2] == -1) * own[:, 0] / 4,
    ]
    return np.column_stack(columns)
