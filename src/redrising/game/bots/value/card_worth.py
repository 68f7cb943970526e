"""Roughly what each card is worth to a hand, for many hands at once.

The exact scorer is too slow to ask about every card for every table. So it is asked once about
every pair of cards, and a hand is treated as the sum of its pairs, with each card's lines capped.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from redrising.game.bots.value.card_index import INDEX, Array
from redrising.game.bots.value.products import times
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.points import When
from redrising.game.scoring.hand import settle
from redrising.game.scoring.rulebook import RULEBOOK
from redrising.game.scoring.surroundings import Surroundings

_USUAL_TABLE_POINTS = 10.0  # for lines that read the table
_USUAL_WILDCARD_POINTS = 8.0
_USUAL_MOST_COUNTED = 5  # for lines that multiply


class CardWorth(NamedTuple):
    worth: Array  # [hand, card]: what adding the card would gain, or giving it up would lose
    unmet: Array  # [hand, card]: the points of a held card that still wait for a partner


class _Pairs(NamedTuple):
    alone: Array  # a card's points with nothing beside it
    effect: Array  # [card, partner]: what the partner does to the card's points
    helps: Array
    helped_by: Array  # [partner, card]
    hurts: Array
    most: Array  # the bounds on what all its partners together can do to a card
    least: Array
    once: Array  # 1 for a card whose lines do not multiply


def card_worth(hands: Array) -> CardWorth:
    pairs = _pairs()
    offered = times(hands, pairs.effect.T)
    scored = np.minimum(np.maximum(offered, pairs.least), pairs.most)
    room = hands * (pairs.most - scored)
    # A new card helps only cards below their cap. Held cards share the credit for what they give.
    to_others = times(np.minimum(room, 1.0), pairs.helps) * (1 - hands)
    to_others += times(hands * (scored + 1e-9) / (offered + 1e-9), pairs.helps) * hands
    to_others += times(hands * (offered > pairs.least), pairs.hurts)
    return CardWorth(pairs.alone + scored + to_others, room * pairs.once)


def partner_points(piles: Array) -> Array:
    """[pile, card]: what the pile's cards would add to the card's own points, up to its cap."""
    pairs = _pairs()
    points: Array = np.minimum(times(piles, pairs.helped_by), pairs.most)
    return points


@cache
def usual_worth() -> Array:
    """Each card's worth to a hand of which nothing is known."""
    pairs = _pairs()
    worth: Array = pairs.alone + 0.5 * (pairs.most + pairs.least) * pairs.once
    return worth


@cache
def _pairs() -> _Pairs:
    count = len(CARDS)
    alone, most, least, once = np.zeros((4, count))
    effect = np.zeros((count, count))
    for card, row in INDEX.items():
        rules, bonus = RULEBOOK.cards[card], _bonus(card)
        alone[row] = rules.value + bonus
        alone[row] += _USUAL_TABLE_POINTS * (bool(rules.on_table) and rules.value < 30)
        alone[row] += _USUAL_WILDCARD_POINTS * (rules.colour in ("gray", "orange"))
        if rules.rewards or rules.tallies:
            effect[row] = [0 if other == card else _bonus(card, other) - bonus for other in CARDS]
        once[row] = not rules.tallies
        lines = [line.points for line in CARDS[card].points if isinstance(line, When)]
        best, worst = effect[row].max(), effect[row].min()
        if rules.tallies:
            most[row], least[row] = best * _USUAL_MOST_COUNTED, worst * _USUAL_MOST_COUNTED
        else:
            most[row] = max(best, sum(points for points in lines if points > 0) - max(bonus, 0))
            least[row] = worst
    # Column order is faster to multiply by, where NumPy has no BLAS.
    helps, hurts = (np.asfortranarray(each) for each in (effect.clip(min=0), effect.clip(max=0)))
    return _Pairs(alone, effect, helps, effect.clip(min=0).T, hurts, most, least, once)


_BARE_TABLE = Surroundings((0, 0), (0, 0), (0, 0), None, ((), (), (), ()), (), ())


def _bonus(*hand: str) -> int:
    """What the first card's lines score from this hand, with no wildcard in use."""
    settled = settle(hand, _BARE_TABLE, 0, dict.fromkeys(hand))
    return settled.bonus_from_hand(settled.rules[0])
