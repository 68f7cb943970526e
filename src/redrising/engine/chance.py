"""All randomness: a hash of the game's key and a counter.

It is the same on every machine and Python version, costs nothing to copy, and its outputs do not
give away the key.
"""

import struct
from collections.abc import Sequence
from hashlib import blake2b, shake_128
from typing import TypeVar

from redrising.engine.state import State

T = TypeVar("T")
KEY_BYTES = 32


def key_from(seed: int) -> bytes:
    return blake2b(hex(seed).encode(), digest_size=KEY_BYTES).digest()


def _random_bytes(state: State, count: int) -> bytes:
    state.draws += 1
    state.disclosures += 1
    return shake_128(state.key + state.draws.to_bytes(8, "little")).digest(count)


def pick(state: State, items: Sequence[T]) -> T:
    return items[int.from_bytes(_random_bytes(state, 8), "little") % len(items)]


def shuffled(state: State, items: Sequence[T]) -> tuple[T, ...]:
    count = len(items)
    ranks = struct.unpack(f"<{count}Q", _random_bytes(state, 8 * count))
    return tuple([items[index] for index in sorted(range(count), key=ranks.__getitem__)])
