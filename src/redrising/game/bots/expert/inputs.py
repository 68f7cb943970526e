"""What the network is told about each seat of each row. Nothing here is learnt."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from redrising.game.bots.expert import rows as r
from redrising.game.bots.expert.rows import Rows
from redrising.game.bots.value.card_worth import card_worth
from redrising.game.bots.value.prospects import GROWTH
from redrising.game.bots.value.sight import INDEX, NO_CARD, mask
from redrising.game.cards.catalogue import CARDS, matching
from redrising.game.cards.checks import SmallestHand, Sovereign
from redrising.game.cards.match import Match
from redrising.game.cards.sources import Banished, Here, LyingOn
from redrising.game.cards.steps import ForceBanish, Guess, SearchNeighbours, Steal, Take, Tuck
from redrising.game.cards.terms import (
    COLOURS,
    END_MARK,
    HOUSES,
    LOCATIONS,
    NEUTRAL_INFLUENCE,
    TRACK_LIMIT,
    TRACKS,
)
from redrising.game.engine.blocks import HAND_BLOCKERS
from redrising.game.scoring.tracks import EXCESS_POINTS, FREE_CARDS, HELIUM_POINTS

Array = NDArray[Any]


class Inputs(NamedTuple):
    # [row, seat, card]
    hand: Array
    worth: Array  # in points: what the card would add to the hand, or adds now
    reach: Array  # 1 where an ability in the hand could fetch the card
    growth: Array  # the chance that deploying the card now would grow the hand
    # [row, seat, feature]
    context: Array  # what a single card's usefulness may depend on
    numbers: Array
    # [row, seat]
    total: Array  # as the table would be scored now
    end_gain: Array  # what the hand's END abilities would take now
    ends_due: Array
    turns: Array  # still to play; a guess until the end is triggered
    unknown: Array  # cards in the hand
    moves_next: Array
    exposed: Array  # the share of its rivals with no blocker that is known
    # [row, ...]
    tops: Array  # [row, location, card]
    lying: Array
    banished: Array
    unseen: Array  # each card's share of the deck
    triggered: Array


def _cards(match: Match) -> Array:
    return mask(matching(match)).astype(np.float32)


def _fetchable(*places: type[Here | LyingOn | Banished]) -> Array:
    """[card, target]: 1 where deploying the card lets its player pick the target from there."""
    targets = np.zeros((NO_CARD, NO_CARD), np.float32)
    for name, card in CARDS.items():
        for step in (inner for outer in card.deploy for inner in outer.flattened):
            if isinstance(step, Take | Tuck) and isinstance(step.source, places):
                targets[INDEX[name]] += _cards(step.source.match)
    return targets


def _growth_signs() -> tuple[Array, Array, Array]:
    """[sign, grower]: what makes each ready. Then how many signs it needs, and its chance."""
    colours = [(kind, colour) for kind in ("over", 1, 2, "banished") for colour in COLOURS]
    index = {sign: row for row, sign in enumerate([*TRACKS, *colours])}
    signs = np.zeros((len(index), len(GROWTH)), np.float32)
    counts, chances = np.zeros((2, len(GROWTH)), np.float32)
    for column, needs in enumerate(GROWTH.values()):
        wanted = [
            *[("over", colour) for colour in needs.get("over", ())],
            (needs.get("at_least", 1), needs.get("lying")),
            ("banished", needs.get("banished")),
            needs.get("ahead"),
        ]
        signs[[index[sign] for sign in wanted if sign in index], column] = 1
        counts[column] = len(needs.keys() & {"over", "lying", "banished", "ahead"})
        chances[column] = needs.get("chance", 1)
    return signs, counts, chances


_GROWERS = [INDEX[card] for card in GROWTH]
_GROWTH_SIGNS, _GROWTH_NEEDS, _GROWTH_CHANCE = _growth_signs()
_SIGN_KINDS = [len(TRACKS) + kinds * len(COLOURS) for kinds in (0, 1, 3)]
_FROM_BOARD, _FROM_BANISHED = _fetchable(Here, LyingOn), _fetchable(Banished)
COLOUR = np.stack([_cards(Match((colour,))) for colour in COLOURS], axis=1)
_ATTACKS = ForceBanish | Steal | Guess | SearchNeighbours
_ATTACKERS = [n for n, card in CARDS.items() if any(isinstance(s, _ATTACKS) for s in card.steps)]
_FIGHTERS = np.stack([mask(HAND_BLOCKERS), mask(_ATTACKERS)], axis=1).astype(np.float32)
_TELLING_COLOURS = COLOUR[:, [COLOURS.index(colour) for colour in ("gold", "gray", "orange")]]
_ONE_CARD = np.eye(NO_CARD + 1, NO_CARD, dtype=np.float32)
_ONE_HOUSE = np.eye(len(HOUSES) + 1, len(HOUSES), dtype=np.float32)
_END_TAKERS = [
    (INDEX[name], card.ending, _cards(card.ending.prize.match))
    for name, card in CARDS.items()
    if card.ending and card.ending.prize.place != "deck"
]
_MOST_TOKENS, _MOST_CARDS, _MOST_ROUNDS = 20, 12, 30  # more looks the same to the network


def inputs_of(rows: Rows) -> Inputs:
    seats, table = rows.seats, rows.table
    players = seats.shape[1]
    hands: Array = rows.hands.astype(np.float32)
    piles, which = rows.piles, seats[:, :, r.HAND]
    hand, (worths, unmet) = hands[which], card_worth(rows.hands.astype(np.float64))
    worth = worths.astype(np.float32)[which]
    stacks, tops = piles[table[:, r.STACKS]], _ONE_CARD[table[:, r.TOPS]]
    lying = np.asarray(stacks.any(1), np.float32)
    banished = piles[table[:, r.BANISHED]].astype(np.float32)
    unseen = 1 - lying - banished - hand.sum(1)
    reach = (hands @ _FROM_BOARD).clip(max=1)[which] * lying[:, None]
    reach += (hands @ _FROM_BANISHED).clip(max=1)[which] * banished[:, None]

    token = table[:, r.SOVEREIGN, None] == np.arange(players)
    size = seats[:, :, r.HAND_SIZE].clip(max=_MOST_CARDS)
    unknown = (seats[:, :, r.HAND_SIZE] - rows.hands.sum(1)[which]).clip(max=_MOST_CARDS)
    end_gain = _add_end_gains(worth, hand, seats, token, stacks, tops, banished)
    clock = _clock(rows)
    tracks = seats[:, :, r.TRACKS].clip(max=_MOST_TOKENS).astype(np.float32)
    influence, gaps = tracks[:, :, 2], tracks - _best_of_the_others(tracks)
    level = (influence[:, :, None] == influence[:, None]).sum(2) > 1
    total = seats[:, :, r.TOTAL].astype(np.float32)
    gone = banished.sum(1, keepdims=True)
    on_top, ahead = tops.sum(1), tracks > np.roll(tracks, 1, axis=1)
    top_colours, lying_colours, gone_colours = on_top @ COLOUR, lying @ COLOUR, banished @ COLOUR
    ready = _ready_to_grow(rows, ahead, gone_colours)
    growth = np.zeros_like(hand)
    growth[:, :, _GROWERS] = ready
    held, offered = hand[:, :, _GROWERS], on_top[:, None, _GROWERS]
    fighters = (hands @ _FIGHTERS).clip(max=1)[which]
    rival_fighters = mean_of_the_others(fighters)

    context = _columns(
        [
            np.ones_like(total),
            clock.turns > 0,
            clock.turns > 1.5,
            clock.turns.clip(max=4) / 4,
            clock.turns.clip(max=14) / 14,
            clock.wait == 0,
            token,
            tracks / END_MARK,
            gaps >= 0,
            ahead,
            influence == influence.min(1, keepdims=True),
            level,
            tracks[:, :, :2] >= 5,
            tracks[:, :, 1] >= 8,
            size / 2 - 3,
            size >= FREE_CARDS,
            unknown / 5,
            (hands @ _TELLING_COLOURS).clip(max=6)[which] / 2,
            fighters,
            rival_fighters,
            rival_fighters[:, :, 1] * (1 - fighters[:, :, 0]),
            mean_of_the_others(size) / 2 - 3,
        ],
        [
            top_colours > 0,
            lying_colours.clip(max=8) / 3,
            gone_colours.clip(max=6) / 3,
            gone.clip(max=30) / 12,
            gone >= (5, 10),
            (table[:, r.TOPS] == NO_CARD).any(1, keepdims=True),
            np.full_like(gone, players == 2),
        ],
    )
    numbers = _columns(
        [
            (total - total.mean(1, keepdims=True)).clip(-150, 150) / 60,
            (total - _best_of_the_others(total)).clip(-150, 150) / 60,
            total.clip(max=600) / 100 - 2.5,
            gaps.clip(-5, 5) / 3,
            gaps[:, :, 2] == -1,
            (gaps[:, :, 2] >= 0) * influence / 5,
            (influence[:, :, None] < influence[:, None]).sum(2) / 2,
            influence >= NEUTRAL_INFLUENCE,
            tracks[:, :, 1:] >= TRACK_LIMIT,
            clock.missing / 4,
            clock.own_steps / 7,
            0.5**clock.own_steps,
            clock.due,
            clock.wait / players,
            clock.wait == players - 1,
            _ONE_HOUSE[seats[:, :, r.HOUSE]],
            unmet.sum(1).clip(max=150)[which] / 40,
            end_gain.clip(max=150) / 30,
            unknown * clock.time[:, None] / 30,
            held.sum(2),
            (ready * held).sum(2),
            (ready * held).max(2),
            (ready * held).max(2) * (clock.wait == 0),
            (ready * offered).sum(2),
            (ready * offered).max(2) * (clock.wait == 0),
        ],
        [
            offered.sum(2),
            clock.steps[:, None] / 7,
            0.5 ** clock.steps[:, None],
            clock.missing.min(1) / 4,
            clock.triggered[:, None],
            clock.time[:, None] / 10 - 1,
            table[:, r.DECK_SIZE, None].clip(max=10) / 10 - 1,
            stacks.sum(2).clip(max=8) / 3,
            np.full_like(gone, players / 3 - 1),
        ],
    )
    rest = (
        *(total, end_gain, np.arange(players) >= table[:, r.ENDS_USED, None]),
        *(clock.turns, unknown, clock.wait == 0, 1 - rival_fighters[:, :, 0]),
        *(tops, lying, banished, unseen / np.maximum(unseen.sum(1, keepdims=True), 1)),
        clock.triggered,
    )
    floats = (np.asarray(array, np.float32) for array in rest)
    return Inputs(hand, worth, reach, growth, context, numbers, *floats)


def _ready_to_grow(rows: Rows, ahead: Array, gone_colours: Array) -> Array:
    """[row, seat, grower]: the chance that it would grow the hand, at the best location."""
    on_tracks, over, lying, banished = np.split(_GROWTH_SIGNS, _SIGN_KINDS)
    counts = rows.piles.astype(np.float32) @ COLOUR
    by_pile = np.hstack([counts > 0, counts > 1]) @ lying
    by_top = _ONE_CARD @ COLOUR @ over
    on_board = (by_pile[rows.table[:, r.STACKS].T] + by_top[rows.table[:, r.TOPS].T]).max(0)
    signs = ahead @ on_tracks + (on_board + (gone_colours > 0) @ banished)[:, None]
    ready: Array = np.minimum(signs >= _GROWTH_NEEDS, _GROWTH_CHANCE)
    return ready


class _Clock(NamedTuple):
    missing: Array  # [row, seat, track]: steps to the end mark
    own_steps: Array  # [row, seat]: to two marks
    steps: Array  # [row]: the fewest that trigger the end
    triggered: Array
    time: Array  # in rounds
    wait: Array  # [row, seat]: turns before its own
    due: Array  # [row, seat]: its turns if the end is triggered now
    turns: Array


def _clock(rows: Rows) -> _Clock:
    table, players = rows.table, rows.seats.shape[1]
    missing = np.maximum(END_MARK - rows.seats[:, :, r.TRACKS], 0).astype(np.float32)
    own_steps = missing.sum(2) - missing.max(2)
    steps = np.minimum(missing.min(1).sum(1), own_steps.min(1)) * (1 - table[:, r.TRIGGERED])
    triggered, moved, order = steps == 0, table[:, r.MOVED], np.arange(players)
    time = (table[:, r.ROUND] + moved / players).clip(max=_MOST_ROUNDS)
    moved = np.where(triggered, moved, moved % players)[:, None]
    apollo = rows.seats[:, :, r.HOUSE] == HOUSES.index("apollo")
    due = (order >= moved) + apollo * table[:, r.EXTRA_TURN_DUE, None]
    turns = due + 0.9 * steps[:, None]
    return _Clock(missing, own_steps, steps, triggered, time, (order - moved) % players, due, turns)


def _add_end_gains(
    worth: Array, hand: Array, seats: Array, token: Array, stacks: Array, tops: Array, gone: Array
) -> Array:
    """[row, seat]: what END abilities would take. It also becomes part of their cards' worth."""
    sizes, gains = seats[:, :, r.HAND_SIZE], np.zeros(hand.shape[:2], np.float32)
    guards: dict[type, Callable[[], Array]] = {
        Sovereign: lambda: token,
        SmallestHand: lambda: sizes == sizes.min(1, keepdims=True),
    }
    for card, (prize, guard, price), wanted in _END_TAKERS:
        able = hand[:, :, card] > 0
        if not able.any():
            continue
        if guard and type(guard.check) in guards:
            able &= guards[type(guard.check)]()
        if price:
            able &= seats[:, :, r.HELIUM + TRACKS.index(price.track)] >= price.amount
        row, seat = np.nonzero(able)
        if prize.place == "banished":
            pile = gone[row]
        elif prize.location:
            pile = stacks[row, LOCATIONS.index(prize.location)]
        else:
            pile = (tops if prize.kind == "top" else stacks)[row].sum(1)
        cost = EXCESS_POINTS * (sizes[row, seat, None] >= FREE_CARDS)
        cost -= HELIUM_POINTS * price.amount if price else 0
        offers = np.maximum(worth[row, seat] + cost, 0)
        offers *= pile * wanted
        if prize.kind == "random":
            gain = offers.sum(1) / np.maximum(pile.sum(1), 1)
        else:
            gain = offers.max(1) if prize.at_most == 1 else offers.sum(1)
        gains[row, seat] += gain
        worth[row, seat, card] += gain
    return gains


def mean_of_the_others(values: Array) -> Array:
    """Along the axis of the seats."""
    mean: Array = (values.sum(1, keepdims=True) - values) / (values.shape[1] - 1)
    return mean


def _best_of_the_others(values: Array) -> Array:
    """Along the axis of the seats."""
    ranked = np.sort(values, axis=1)
    return np.where(values == ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])


def _columns(by_seat: list[Array], by_row: list[Array]) -> Array:
    """[row, seat, feature], from arrays of [row, seat] or [row, seat, n], and of [row, n]."""
    own = np.concatenate([np.atleast_3d(part) for part in by_seat], axis=2, dtype=np.float32)
    shared = np.concatenate(by_row, axis=1, dtype=np.float32)[:, None]
    return np.concatenate([own, shared.repeat(own.shape[1], axis=1)], axis=2)
