"""The network. It predicts every seat's final total, and the rounds left.

Every seat passes through the same layers, so one network serves any number of players. The same
code runs on NumPy to play and on JAX to learn.
"""

from types import ModuleType
from typing import NamedTuple

import numpy as np

from redrising.game.bots.expert.inputs import COLOUR, Inputs, inputs_of, mean_of_the_others
from redrising.game.bots.expert.weights import Weights
from redrising.game.bots.value.card_index import NO_CARD, Array
from redrising.game.bots.value.encoding import EncodedTables
from redrising.game.bots.value.products import times
from redrising.game.cards.terms import LOCATIONS, MIN_PLAYERS

SCOUT = NO_CARD  # its place among the openings, after the cards
POINTS = 10.0  # the unit of what is learnt about a card
_USUAL_TURN_POINTS = 7.0
_SEATS_AT_ONCE = 1024  # bounds the memory that a large search needs
_PLACES = len(LOCATIONS)  # the first slots are the locations' top cards


class Forecast(NamedTuple):
    outcome: Array  # [row, each seat's final total and then the rounds left]
    unknown: Array  # [row]: how many cards of a hand the viewer does not know, on average
    card_values: Array  # [row, seat, card]: in points, to that seat, abilities included
    openings: Array  # [row, card or SCOUT]: in points, how good it is to begin the next turn so


def forward(xp: ModuleType, w: Weights, x: Inputs, with_openings: bool = True) -> Forecast:
    def through(array: Array, name: str) -> Array:
        return times(array, w[name])

    # What each card is worth to keep, as the table stands.
    values = x.worth / POINTS + times(x.context, w["keep"] + w["lines"])
    kept = (times(x.hand, w["keep"].T) * x.context).sum(2)
    absent = 100 * (1 - x.hand)
    weakest = xp.minimum((values + absent).min(2), 4)
    offers = values @ x.tops.transpose(0, 2, 1)
    best_offer = offers.max(2)
    upgrades = xp.maximum(values - weakest[..., None], 0)
    on_top = x.tops.sum(1)

    # What each card is worth to deploy depends on what there is to take, of each colour.
    squares = xp.minimum(upgrades, 8) ** 2
    places = (on_top, x.lying, x.banished)
    by_colour = [times(squares * place[:, None], COLOUR) for place in places]
    at_stake = [weakest - 2, best_offer - 3, x.exposed * mean_of_the_others(weakest)]
    prizes = xp.sqrt(1 + xp.concatenate(by_colour, axis=2)) - 1
    prizes = xp.concatenate([prizes, xp.stack(at_stake, axis=2).clip(-6, 6)], axis=2)
    plays = through(x.context, "deploy") + through(prizes, "prizes") - 0.5 * values
    plays += (through(x.context, "growth") + w["readiness"]) * x.growth
    best_play = xp.maximum((plays - absent).max(2), -3) + 1
    promise = xp.maximum(plays + 1, 0)
    on_offer = (promise @ on_top[..., None])[..., 0]
    about_cards = [
        kept,
        weakest - 2,
        best_play,
        best_offer - 3,
        xp.where(offers < best_offer[..., None], offers, 0).max(2) - 2,
        xp.maximum(best_offer - weakest, 0),
        (upgrades * x.reach).max(2),
        (upgrades * x.lying[:, None]).max(2),
        3 * (upgrades @ x.unseen[..., None])[..., 0],
    ]
    about_cards += [offers[..., location] - 2.5 for location in range(len(LOCATIONS))]
    about_cards += [(promise * x.hand).sum(2), on_offer]
    about_cards += [x.moves_next * each for each in (best_play, on_offer, best_offer - 3)]
    summary = xp.stack(about_cards, axis=2).clip(-12, 12)
    board = xp.concatenate(places, axis=1)
    own = xp.concatenate([x.context, x.numbers, summary, through(x.hand, "traits")], axis=2)
    first = xp.maximum(
        through(own, "first") + through(through(board, "board"), "from_board")[:, None], 0
    )

    mover = (x.moves_next[:, None] @ first)[:, 0]
    everybody = through(xp.concatenate([first.mean(1), mover], axis=1), "from_all")
    second = through(first, "second") + everybody[:, None]
    if w["slot"].size:
        pooled, slot_plays = _slots(xp, w, x, first, values, plays, squares)
        second += through(pooled, "from_slots")
        if with_openings:
            in_slot = x.slots[:, :, _PLACES:, None] == xp.arange(NO_CARD)
            plays += (slot_plays[..., None] * in_slot).sum(2)
    second = xp.maximum(second, 0)
    out = through(second, "out") + through(own, "direct")
    if w["third"].size:
        everybody = xp.concatenate([second.mean(1), (x.moves_next[:, None] @ second)[:, 0]], axis=1)
        third = through(second, "third") + through(everybody, "third_from_all")[:, None]
        out += through(xp.maximum(third, 0), "third_out")

    # Each correction is scaled by what is still unknown or unplayed, so a final score is exact.
    to_play = xp.sqrt(xp.minimum(x.turns, 4) / 4)
    totals = (
        x.total
        + x.unknown * 4 * out[..., 0]
        + x.ends_due * (x.end_gain * (1 - 0.5 * to_play) + POINTS * out[..., 1])
        + to_play * POINTS * (kept + 2 * out[..., 2])
        + x.turns * (_USUAL_TURN_POINTS + out[..., 3])
    )
    rounds = x.turns.mean(1) + (1 - x.triggered) * 2 * out[..., 4].mean(1)
    outcome = xp.concatenate([totals, rounds[:, None]], axis=1)
    if not with_openings:
        return Forecast(outcome, x.unknown.mean(1), values[:0], values[:0, 0])
    by_card = (x.moves_next[:, None] @ plays)[:, 0]
    openings = xp.concatenate([by_card, xp.zeros_like(by_card[:, :1]) - 1], axis=1)
    openings += mover @ w["openings"]
    return Forecast(outcome, x.unknown.mean(1), POINTS * values, POINTS * openings)


def _slots(
    xp: ModuleType, w: Weights, x: Inputs, first: Array, values: Array, plays: Array, squares: Array
) -> tuple[Array, Array]:
    """A small layer for each top card and hand card, which also reads its seat's first layer.

    It returns a summary for each seat, and what each hand slot adds to the worth of deploying
    its card, at the location that suits it best.
    """
    count, players, _ = x.slots.shape
    filled, cards = x.slots < NO_CARD, xp.minimum(x.slots, NO_CARD - 1)
    cells = cards + NO_CARD * xp.arange(count * players).reshape(count, players, 1)
    by_card = (values, plays, x.growth, x.worth, x.unmet, mean_of_the_others(values))
    value, play, growth, worth, unmet, to_rivals = (each.reshape(-1)[cells] for each in by_card)
    cells = cards + 2 * NO_CARD * xp.arange(count).reshape(count, 1, 1)
    lying, unseen = (x.partners.reshape(-1)[cells + place * NO_CARD] for place in (0, 1))
    numbers = [value - 2, play, 2 * growth, to_rivals - 2, worth / 20 - 1, unmet / 15]
    numbers += [points / 15 for points in (lying, unseen, xp.minimum(lying, unmet))]
    in_stack = xp.sqrt(1 + squares @ x.stacks.transpose(0, 2, 1)) - 1
    numbers.append(xp.concatenate([in_stack, 0 * value[:, :, _PLACES:]], axis=2))
    in_hand = xp.arange(cards.shape[2]) >= _PLACES
    inputs = w["slot"][cards + NO_CARD * in_hand]
    inputs += times(xp.stack(numbers, axis=3).clip(-12, 12), w["slot_numbers"])
    inputs *= filled[..., None]

    for_places, for_hand = xp.split(times(first, w["slot_seat"])[:, :, None], 2, axis=3)
    where = times(x.locations, w["slot_location"])[:, None]
    places = xp.maximum(inputs[:, :, :_PLACES] + for_places + where, 0)
    held = filled[:, :, _PLACES:]
    hand = xp.maximum(inputs[:, :, _PLACES:] + for_hand, 0) * held[..., None]

    wants = times(hand, w["slot_play"])
    extra = wants[..., -1] + (wants[..., :-1] @ places.transpose(0, 1, 3, 2)).max(3) / 4
    best = xp.where(held, play[:, :, _PLACES:] + extra, -3).max(2).clip(-3, 12) + 1
    parts = [xp.stack([best, best * x.moves_next], axis=2), hand.sum(2) / 2, hand.max(2)]
    return xp.concatenate([*parts, places.max(2)], axis=2), extra


def odds_scale(xp: ModuleType, w: Weights, outcome: Array, unknown: Array) -> Array:
    """[row]: how many points multiply a seat's odds by e. Fewer, when less can still happen."""
    base, per_round, per_unknown = xp.exp(w["spread"])
    rounds, players = xp.maximum(outcome[:, -1], 0.01), outcome.shape[1] - 1
    square = base + per_round * rounds ** w["spread_power"] + per_unknown * unknown
    scale: Array = xp.sqrt(square) * xp.exp(w["spread_by_players"][players - MIN_PLAYERS])
    return scale


def chances(weights: Weights, outcome: Array, unknown: Array) -> Array:
    """[row, seat]: the chances of winning. A row adds up to 1."""
    totals = outcome[:, :-1].astype(np.float64)
    scale = odds_scale(np, weights, outcome, unknown)[:, None]
    odds = np.exp(np.maximum((totals - totals.max(1, keepdims=True)) / scale, -100))
    shares: Array = odds / odds.sum(1, keepdims=True)
    return shares


def predict(weights: Weights, tables: EncodedTables, with_openings: bool = False) -> Forecast:
    """The forecast's `card_values` and `openings` are empty unless they are asked for."""
    inputs = inputs_of(tables, with_slots=weights["slot"].size > 0)
    size = _SEATS_AT_ONCE // tables.seats.shape[1]
    parts = [
        forward(np, weights, Inputs(*[each[row : row + size] for each in inputs]), with_openings)
        for row in range(0, len(tables.table), size)
    ]
    return Forecast(*[np.concatenate(arrays) for arrays in zip(*parts, strict=True)])
