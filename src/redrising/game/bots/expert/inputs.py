"""Computes the network's inputs for each seat of each encoded table. Nothing here is learnt."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from redrising.game.bots.value import encoding as col
from redrising.game.bots.value.card_index import INDEX, NO_CARD, Array, mask
from redrising.game.bots.value.card_worth import card_worth, partner_points
from redrising.game.bots.value.encoding import EncodedTables
from redrising.game.bots.value.growth import GROWTH
from redrising.game.bots.value.products import times
from redrising.game.cards.catalogue import CARDS, matching
from redrising.game.cards.checks import SmallestHand, Sovereign
from redrising.game.cards.match import Match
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
    # Only for a network with slots
    slots: Array  # [row, seat, slot]: the top cards, then the known hand; NO_CARD fills the gaps
    unmet: Array  # [row, seat, card]: a held card's points that still wait for a partner
    stacks: Array  # [row, location, card]
    locations: Array  # [row, location, feature]: which one it is, and its cards by colour
    partners: Array  # [row, place, card]: its points from the locations' cards, and the unseen


def _cards(match: Match) -> Array:
    return mask(matching(match)).astype(np.float32)


def _fetchable(place: str) -> Array:
    """[card, target]: 1 where deploying the card lets its player pick the target from there."""
    targets = np.zeros((NO_CARD, NO_CARD), np.float32, order="F")
    for name, card in CARDS.items():
        for step in (inner for outer in card.deploy for inner in outer.flattened):
            if (choice := step.fetches) and choice.place == place:
                targets[INDEX[name]] += _cards(choice.match)
    return targets


def _growth_conditions() -> tuple[Array, Array, Array]:
    """`GROWTH` as arrays: [condition, card] for the conditions that count toward growing the hand,
    then how many of them each card needs, and its chance once they hold.
    """
    colours = [(kind, colour) for kind in ("over", 1, 2, "banished") for colour in COLOURS]
    index = {each: row for row, each in enumerate([*TRACKS, *colours])}
    conditions = np.zeros((len(index), len(GROWTH)), np.float32)
    counts, chances = np.zeros((2, len(GROWTH)), np.float32)
    for column, needs in enumerate(GROWTH.values()):
        wanted = [
            *[("over", colour) for colour in needs.get("over", ())],
            (needs.get("at_least", 1), needs.get("lying")),
            ("banished", needs.get("banished")),
            needs.get("ahead"),
        ]
        conditions[[index[each] for each in wanted if each in index], column] = 1
        counts[column] = len(needs.keys() & {"over", "lying", "banished", "ahead"})
        chances[column] = needs.get("chance", 1)
    return conditions, counts, chances


_GROWERS = [INDEX[card] for card in GROWTH]
_GROWTH_CONDITIONS, _GROWTH_NEEDS, _GROWTH_CHANCE = _growth_conditions()
_CONDITION_KINDS = [len(TRACKS) + kinds * len(COLOURS) for kinds in (0, 1, 3)]
_FROM_BOARD, _FROM_BANISHED = _fetchable("board"), _fetchable("banished")
COLOUR = np.stack([_cards(Match((colour,))) for colour in COLOURS]).T
_ATTACKERS = [n for n, card in CARDS.items() if any(s.raids_hand for s in card.steps)]
_BLOCK_AND_ATTACK = np.stack([mask(HAND_BLOCKERS), mask(_ATTACKERS)], axis=1).astype(np.float32)
_GOLD_GRAY_ORANGE = COLOUR[:, [COLOURS.index(colour) for colour in ("gold", "gray", "orange")]]
_ONE_CARD = np.eye(NO_CARD + 1, NO_CARD, dtype=np.float32)
_ONE_COLOUR = _ONE_CARD @ COLOUR
_ONE_HOUSE = np.eye(len(HOUSES) + 1, len(HOUSES), dtype=np.float32)
_END_TAKERS = [
    (INDEX[name], card.ending, _cards(card.ending.prize.match))
    for name, card in CARDS.items()
    if card.ending and card.ending.prize.place != "deck"
]
HAND_SLOTS = 9  # further cards of a hand count everywhere but in the layer of slots
_MOST_TOKENS, _MOST_CARDS, _MOST_ROUNDS = 20, 12, 30  # inputs are clipped to these


def inputs_of(tables: EncodedTables, with_slots: bool = True) -> Inputs:
    seats, table = tables.seats, tables.table
    players = seats.shape[1]
    hands: Array = tables.hands.astype(np.float32)
    piles, which = tables.piles, seats[:, :, col.HAND]
    hand, (worths, unmet) = hands[which], card_worth(tables.hands.astype(np.float64))
    worth = worths.astype(np.float32)[which]
    stacks, tops = piles.astype(np.float32)[table[:, col.STACKS]], _ONE_CARD[table[:, col.TOPS]]
    lying = stacks.sum(1)
    banished = piles[table[:, col.BANISHED]].astype(np.float32)
    unseen = 1 - lying - banished - hand.sum(1)
    reach = times(hands, _FROM_BOARD).clip(max=1)[which] * lying[:, None]
    reach += times(hands, _FROM_BANISHED).clip(max=1)[which] * banished[:, None]

    token = table[:, col.SOVEREIGN, None] == np.arange(players)
    size = seats[:, :, col.HAND_SIZE].clip(max=_MOST_CARDS)
    unknown = (seats[:, :, col.HAND_SIZE] - tables.hands.sum(1)[which]).clip(max=_MOST_CARDS)
    end_gain = _add_end_gains(worth, hand, seats, token, stacks, tops, banished)
    clock = _clock(tables)
    tracks = seats[:, :, col.TRACKS].clip(max=_MOST_TOKENS).astype(np.float32)
    influence, gaps = tracks[:, :, 2], tracks - _best_of_the_others(tracks)
    level = (influence[:, :, None] == influence[:, None]).sum(2) > 1
    total = seats[:, :, col.TOTAL].astype(np.float32)
    gone = banished.sum(1, keepdims=True)
    on_top, ahead = tops.sum(1), tracks > np.roll(tracks, 1, axis=1)
    colours = times(piles.astype(np.float32), COLOUR)  # [pile, colour]
    stack_colours, gone_colours = colours[table[:, col.STACKS]], colours[table[:, col.BANISHED]]
    top_colours, lying_colours = _ONE_COLOUR[table[:, col.TOPS]].sum(1), stack_colours.sum(1)
    ready = _ready_to_grow(tables, ahead, colours, gone_colours)
    growth = np.zeros_like(hand)
    growth[:, :, _GROWERS] = ready
    held, offered = hand[:, :, _GROWERS], on_top[:, None, _GROWERS]
    fighters = (hands @ _BLOCK_AND_ATTACK).clip(max=1)[which]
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
            (hands @ _GOLD_GRAY_ORANGE).clip(max=6)[which] / 2,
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
            (table[:, col.TOPS] == NO_CARD).any(1, keepdims=True),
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
            _ONE_HOUSE[seats[:, :, col.HOUSE]],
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
            table[:, col.DECK_SIZE, None].clip(max=10) / 10 - 1,
            stacks.sum(2).clip(max=8) / 3,
            np.full_like(gone, players / 3 - 1),
        ],
    )
    rest = (
        *(total, end_gain, np.arange(players) >= table[:, col.ENDS_USED, None]),
        *(clock.turns, unknown, clock.wait == 0, 1 - rival_fighters[:, :, 0]),
        *(tops, lying, banished, unseen / np.maximum(unseen.sum(1, keepdims=True), 1)),
        clock.triggered,
    )
    floats = [np.asarray(array, np.float32) for array in rest]
    for_slots = [np.zeros(0)] * 5
    if with_slots:
        partners = np.stack([partner_points(lying), partner_points(unseen / 4)], axis=1)
        extras = (unmet[which], stacks, _locations(stack_colours), partners)
        for_slots = [_slots(tables), *[np.asarray(array, np.float32) for array in extras]]
    return Inputs(hand, worth, reach, growth, context, numbers, *floats, *for_slots)


def _slots(tables: EncodedTables) -> Array:
    which = tables.seats[:, :, col.HAND]
    held = np.full((len(tables.hands), HAND_SLOTS), NO_CARD)
    hand, card = np.nonzero(tables.hands)
    slot = np.arange(len(hand)) - np.searchsorted(hand, hand)
    fits = slot < HAND_SLOTS
    held[hand[fits], slot[fits]] = card[fits]
    tops = tables.table[:, None, col.TOPS].repeat(which.shape[1], axis=1)
    return np.concatenate([tops, held[which]], axis=2)


def _locations(colours: Array) -> Array:
    names = np.broadcast_to(np.eye(len(LOCATIONS)), (len(colours), len(LOCATIONS), len(LOCATIONS)))
    return np.concatenate([names, colours.clip(max=4)], axis=2)


def _ready_to_grow(
    tables: EncodedTables, ahead: Array, counts: Array, gone_colours: Array
) -> Array:
    """[row, seat, grower]: the chance that it would grow the hand, at the best location."""
    on_tracks, over, lying, banished = np.split(_GROWTH_CONDITIONS, _CONDITION_KINDS)
    by_pile = np.hstack([counts > 0, counts > 1]) @ lying
    by_top = _ONE_COLOUR @ over
    on_board = (by_pile[tables.table[:, col.STACKS].T] + by_top[tables.table[:, col.TOPS].T]).max(0)
    conditions = ahead @ on_tracks + (on_board + (gone_colours > 0) @ banished)[:, None]
    ready: Array = np.minimum(conditions >= _GROWTH_NEEDS, _GROWTH_CHANCE)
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


def _clock(tables: EncodedTables) -> _Clock:
    table, players = tables.table, tables.seats.shape[1]
    missing = np.maximum(END_MARK - tables.seats[:, :, col.TRACKS], 0).astype(np.float32)
    own_steps = missing.sum(2) - missing.max(2)
    steps = np.minimum(missing.min(1).sum(1), own_steps.min(1)) * (1 - table[:, col.TRIGGERED])
    triggered, moved, order = steps == 0, table[:, col.MOVED], np.arange(players)
    time = (table[:, col.ROUND] + moved / players).clip(max=_MOST_ROUNDS)
    moved = np.where(triggered, moved, moved % players)[:, None]
    apollo = tables.seats[:, :, col.HOUSE] == HOUSES.index("apollo")
    due = (order >= moved) + apollo * table[:, col.EXTRA_TURN_DUE, None]
    turns = due + 0.9 * steps[:, None]
    return _Clock(missing, own_steps, steps, triggered, time, (order - moved) % players, due, turns)


def _add_end_gains(
    worth: Array, hand: Array, seats: Array, token: Array, stacks: Array, tops: Array, gone: Array
) -> Array:
    """[row, seat]: what END abilities would take. It also becomes part of their cards' worth."""
    sizes, gains = seats[:, :, col.HAND_SIZE], np.zeros(hand.shape[:2], np.float32)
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
            able &= seats[:, :, col.HELIUM + TRACKS.index(price.track)] >= price.amount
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
