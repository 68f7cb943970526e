"""Collecting garbage by the clock, so that no pause is long enough for a player to notice.

Python collects when allocations outnumber frees. A busy server frees about as much as it
allocates, so nearly all that it holds stays "young", and the collection that comes at last walks
every table at once.
"""

import gc
import sys

_TICKS_BETWEEN_CHECKS = 100
_GROWTH = 1.5  # of memory, before old cycles (closed sockets, mostly) are looked for


class Collector:
    def __init__(self) -> None:
        gc.freeze()  # what exists at start-up stays, so nothing need ever walk it
        gc.disable()
        self._blocks = sys.getallocatedblocks()

    def tick(self, counter: int) -> None:
        gc.collect(1)
        if counter % _TICKS_BETWEEN_CHECKS == 0:
            blocks = sys.getallocatedblocks()
            if blocks > self._blocks * _GROWTH:
                gc.collect()
                self._blocks = sys.getallocatedblocks()
            else:
                self._blocks = min(self._blocks, blocks)
