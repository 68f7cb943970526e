"""Guesses at the unseen cards in rivals' hands: people keep what suits the cards that they take."""

import math
import random

from redrising.game.bots.expert.inputs import Array
from redrising.game.bots.value.sight import INDEX
from redrising.game.bots.worlds import swapped, unseen_cards
from redrising.game.engine.state import State

# What a point of a card's value to a rival adds to the log-odds that it is in their hand.
_KEEPING_A_ROUND, _MOST_KEEPING = 0.02, 0.1


def leanings(card_values: Array, round_number: int, seed: int) -> list[list[float]]:
    """[seat, card]: in one guess, each seat holds the unseen cards that lean to it most."""
    keeping = min(_KEEPING_A_ROUND * (round_number - 1), _MOST_KEEPING)
    luck = random.Random(seed).random
    return [  # Gumbel noise: the highest few are then a draw in proportion to the odds
        [keeping * value - math.log(-math.log(luck())) for value in values]
        for values in card_values.tolist()
    ]


def guessed(state: State, seat: int, leanings: list[list[float]]) -> State:
    """A world that the seat cannot tell from this one."""
    unseen = unseen_cards(state, seat)
    free, replacements = unseen.copy(), {}
    for rival in state.opponents(seat):
        slots = [card for card in state.hands[rival] if card in unseen]
        likeliest = sorted([(-leanings[rival][INDEX[card]], card) for card in free])
        for slot, (_, card) in zip(slots, likeliest, strict=False):
            replacements[slot] = card
            free.remove(card)
    elsewhere = [card for card in unseen if card not in replacements]
    world = swapped(state, replacements | dict(zip(elsewhere, free, strict=True)))
    world.seen = {card: seen_by for card, seen_by in world.seen.items() if seen_by >> seat & 1}
    return world
