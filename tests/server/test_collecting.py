import gc
import sys
import weakref

import pytest

from redrising.hosts.server.collecting import Collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    yield Collector()
    gc.unfreeze()
    gc.enable()


def test_a_burst_of_cycles_is_freed_at_the_next_tick(collector):
    knots = [weakref.ref(Knot()) for _ in range(5000)]
    collector.tick(1)
    assert not any(knot() for knot in knots)


def test_a_stray_cycle_waits_until_memory_has_grown(collector):
    knot = weakref.ref(Knot())
    collector.tick(100)
    assert knot() is not None
    growth = [float(number) for number in range(sys.getallocatedblocks())]
    collector.tick(200)
    assert growth and knot() is None
