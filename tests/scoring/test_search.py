"""Hands with too many wildcards for the plain scorer, against a search with no short cuts.

It walks through every state that the wildcards can reach, on the product's own compiled lines,
which the plain scorer checks on smaller hands.
"""

import random

import pytest

from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import COLOURS
from redrising.game.scoring import Surroundings
from redrising.game.scoring.hand import settle
from redrising.game.scoring.rulebook import RULEBOOK
from redrising.game.scoring.signals import raised
from tests.scoring.tables import GRAYS, ORANGES, PLAIN

TABLE = Surroundings([0, 0], [0, 0], [0, 0], None, [[], [], [], []], (), ())
ASKERS = [card for card in PLAIN if RULEBOOK.cards[card].rewards or RULEBOOK.cards[card].tallies]


def exhaustive(hand):
    """The best points from wildcard-dependent lines, and the fewest wildcards that reach them."""
    rules = [RULEBOOK.cards[card] for card in hand]
    rewards = [reward for card in rules for reward in card.rewards]
    tallies = [tally for card in rules for tally in card.tallies]
    start = reads = 0
    for card in rules:
        start = raised(start, card.signal, RULEBOOK.lowest)
        start |= sum(bit for bit, holds in card.flags if holds(TABLE, 0))
    for reward in rewards:
        reads |= reward.reads
    held = sum(card.bit for card in rules)
    states = {start & reads: (sum(t.points * (t.cards & held).bit_count() for t in tallies), 0)}
    for card in hand:
        if card in PLAIN:
            continue
        unused, choices = ("gray", COLOURS) if card in GRAYS else (card, CARDS)
        steps = {
            (
                RULEBOOK.choices[choice] & reads,
                sum(tally.points for tally in tallies if choice in tally.choices),
                -(choice != unused),
            )
            for choice in choices
        }
        reached = {}
        for state, (points, used) in states.items():
            for signal, more, cost in steps:
                after = raised(state, signal, RULEBOOK.lowest)
                worth = (points + more, used + cost)
                reached[after] = max(worth, reached.get(after, worth))
        states = reached
    points, used = max(
        (points + sum(t.points for t in rewards if state & t.mask == t.want), used)
        for state, (points, used) in states.items()
    )
    return points, -used


def assert_best(hand):
    settled = settle(hand, TABLE, 0)
    points = sum(settled.bonus_from_hand(rules) for rules in settled.rules)
    assert (points, len(settled.choices)) == exhaustive(hand), hand


def wild_hand(rng, grays, oranges):
    others = rng.sample([card for card in ASKERS if card != "codebreaker"], rng.randint(4, 11))
    return others + rng.sample(GRAYS, grays) + rng.sample(ORANGES, oranges)


def codebreaker_hand(rng, oranges):
    others = rng.sample(ASKERS, rng.randint(10, 45)) + rng.sample(GRAYS, rng.randint(0, 1))
    one_of_each_initial = {card[0]: card for card in [*others, "codebreaker"]}
    return [*one_of_each_initial.values(), *rng.sample(ORANGES, oranges)]


@pytest.mark.parametrize(("grays", "oranges"), [(7, 0), (0, 7), (2, 2), (3, 4), (7, 7)])
def test_the_search_finds_the_best_points_with_the_fewest_wildcards(grays, oranges):
    rng = random.Random(f"{grays} {oranges}")
    for _ in range(25):
        assert_best(wild_hand(rng, grays, oranges))


@pytest.mark.parametrize(("oranges", "hands"), [(1, 40), (2, 20), (3, 4)])
def test_oranges_find_the_free_initials_in_a_crowded_hand(oranges, hands):
    rng = random.Random(oranges)
    for _ in range(hands):
        assert_best(codebreaker_hand(rng, oranges))
