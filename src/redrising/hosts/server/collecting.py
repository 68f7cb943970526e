"""Collecting garbage by the clock, so that no pause is long enough for a player to notice.

Python collects when allocations outnumber frees. A busy server frees about as much as it
allocates, so nearly all that it holds stays "young", and the collection that comes at last walks
every table at once. Play leaves no cycles, so here a tick's objects are mostly set aside unseen.
"""

import gc
import sys

_SUSPECT_GROWTH = 2000  # objects in one tick; refusals and closed sockets do leave cycles
_TICKS_BETWEEN_CHECKS = 100
_GROWTH = 1.5  # of memory, before cycles are looked for in all that was set aside


class Collector:
    def __init__(self) -> None:
        gc.disable()
        gc.freeze()
        self._blocks = sys.getallocatedblocks()

    def tick(self, counter: int) -> None:
        if gc.get_count()[0] > _SUSPECT_GROWTH:
            gc.collect(0)
        if counter % _TICKS_BETWEEN_CHECKS == 0:
            blocks = sys.getallocatedblocks()
            if blocks > self._blocks * _GROWTH:
                gc.unfreeze()
                gc.collect()
                self._blocks = sys.getallocatedblocks()
            else:
                self._blocks = min(self._blocks, blocks)
        gc.freeze()
