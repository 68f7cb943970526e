"""Tables between two turns as one seat knows them, as arrays. Nothing hidden gets in here."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from redrising.game.bots.totals import estimated_total, table_of
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import HOUSES
from redrising.game.engine.state import State

Floats = NDArray[np.float64]

INDEX = {card: index for index, card in enumerate(CARDS)}
NO_CARD = len(CARDS)
_HOUSE_INDEX = {house: index for index, house in enumerate((*HOUSES, None))}

TOTAL, HELIUM, FLEET, INFLUENCE, HAND_SIZE, SOVEREIGN, HOUSE, TURNS_DUE, WAIT = range(9)
ROUND, TRIGGERED, DECK_SIZE, FACE_DOWN, FIRST_TOP = range(5)


class Sights(NamedTuple):
    """One row for each table. Seats are counted clockwise from the one that looks."""

    piles: NDArray[np.uint8]  # [row, pile, card]: known hand cards, the locations, the banished
    seats: NDArray[np.int64]  # [row, seat, TOTAL...]; TURNS_DUE is as if the end were triggered
    table: NDArray[np.int64]  # [row, ROUND...], ending in the four top cards


class TableObserver:
    """Collects sights of tables with one number of players."""

    def __init__(self, players: int) -> None:
        self.players = players
        self._piles: list[bytes] = []
        self._seats: list[int] = []
        self._table: list[int] = []

    def look(self, state: State, seat: int, known: frozenset[str]) -> None:
        """The turn in progress counts as finished. Of other hands, only `known` cards are seen."""
        table, players, turn = table_of(state), self.players, state.turn
        over = state.extra_turn or state.phase != "play"
        for step in range(players):
            other = (seat + step) % players
            hand, house = state.hands[other], state.houses[other]
            shown = tuple([card for card in hand if card in known]) if step else hand
            self._piles.append(_members(shown))
            self._seats += (
                estimated_total(state, table, other, shown),
                state.helium[other],
                state.fleet[other],
                state.influence[other],
                len(hand),
                state.sovereign == other,
                _HOUSE_INDEX[house],
                0 if over else (other > turn) + (house == "apollo"),
                (other - turn - 1) % players,
            )
        face_down = state.face_down
        self._table += (state.round, state.end_triggered, len(state.deck), len(face_down))
        for stack in state.stacks.values():
            self._table.append(
                INDEX[stack[-1]] if stack and stack[-1] not in face_down else NO_CARD
            )
            face_up = (
                tuple([card for card in stack if card not in face_down]) if face_down else stack
            )
            self._piles.append(_members(face_up))
        self._piles.append(_members(state.banished))

    def sights(self) -> Sights:
        table = np.array(self._table, np.int64).reshape(-1, FIRST_TOP + 4)
        piles = np.frombuffer(b"".join(self._piles), np.uint8).reshape(len(table), -1, len(CARDS))
        seats = np.array(self._seats, np.int64).reshape(len(table), self.players, -1)
        return Sights(piles, seats, table)


@lru_cache(maxsize=2048)
def _members(cards: tuple[str, ...]) -> bytes:
    flags = bytearray(len(CARDS))
    for card in cards:
        flags[INDEX[card]] = 1
    return bytes(flags)


def mask(cards: Iterable[str]) -> Floats:
    return np.frombuffer(_members(tuple(cards)), np.uint8).astype(np.float64)
