"""All randomness: a hash of the game's key and a counter.

It is the same on every machine and Python version, costs nothing to copy, and its outputs do not
give away the key.
"""

import struct
from collections.abc import Sequence
from hashlib import blake2s, shake_128
from operator import itemgetter
from typing import TypeVar

from redrising.game.engine.state import State

T = TypeVar("T")
KEY_BYTES = blake2s.MAX_DIGEST_SIZE
_FIRST_WORD = struct.Struct("<Q").unpack_from


def key_from(seed: int) -> bytes:
    return blake2s(hex(seed).encode()).digest()


def pick(state: State, items: Sequence[T]) -> T:
    state.disclosures += 1
    state.draws += 1
    word: int = _FIRST_WORD(blake2s(b"%b%d" % (state.key, state.draws)).digest())[0]
    return items[word % len(items)]


def shuffled(state: State, items: Sequence[T]) -> tuple[T, ...]:
    state.disclosures += 1
    state.draws += 1
    count = len(items)
    stream = shake_128(b"%b%d" % (state.key, state.draws)).digest(8 * count)
    ranks = struct.unpack(f"<{count}Q", stream)
    if count < 2:  # `itemgetter` gives a tuple only for several
        return tuple(items)
    order: tuple[T, ...] = itemgetter(*sorted(range(count), key=ranks.__getitem__))(items)
    return order
