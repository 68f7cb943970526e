"""Guesses the unseen cards in rivals' hands, favouring those that suit their known cards."""

import random

import numpy as np

from redrising.game.bots.value.card_index import INDEX, NO_CARD, Array, mask
from redrising.game.bots.value.card_worth import card_worth
from redrising.game.bots.worlds import known_cards, swapped, unseen_cards
from redrising.game.engine import chance
from redrising.game.engine.state import State

# What a point of a card's worth to a rival adds to the log-odds that it is in their hand.
_KEEPING_A_ROUND, _MOST_KEEPING = 0.02, 0.1


class Guess:
    """One way that the unseen cards may lie. It changes little as a turn goes on."""

    def __init__(self, state: State, seat: int, seed: int) -> None:
        self.seat, self.seed = seat, seed
        known = known_cards(state, seat)
        hands = np.array([mask([card for card in hand if card in known]) for hand in state.hands])
        keeping = min(_KEEPING_A_ROUND * (state.round - 1), _MOST_KEEPING)
        luck = random.Random(seed).random
        noise: Array = np.array([[luck() for _ in range(NO_CARD)] for _ in state.hands])
        # With Gumbel noise, the highest few scores are a draw in proportion to the odds.
        scores = keeping * card_worth(hands).worth - np.log(-np.log(noise))
        scores[seat] = noise[seat]  # the order of the other unseen cards
        self._scores: list[list[float]] = scores.round(6).tolist()

    def world(self, state: State) -> State:
        """A copy that the seat cannot tell apart. Rivals hold their highest-scoring cards."""
        seat = self.seat
        unseen = unseen_cards(state, seat)
        free = sorted([(self._scores[seat][INDEX[card]], card) for card in unseen])
        replacements, rest = {}, [card for _, card in free]
        for rival in state.opponents(seat):
            slots = [card for card in state.hands[rival] if card in unseen]
            likeliest = sorted([(-self._scores[rival][INDEX[card]], card) for card in rest])
            for slot, (_, card) in zip(slots, likeliest, strict=False):
                replacements[slot] = card
                rest.remove(card)
        elsewhere = [card for card in unseen if card not in replacements]
        world = swapped(state, replacements | dict(zip(elsewhere, rest, strict=True)))
        world.seen = {card: seen_by for card, seen_by in world.seen.items() if seen_by >> seat & 1}
        world.key, world.draws = chance.key_from(self.seed), 0
        return world
