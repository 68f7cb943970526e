"""The unit that makes timings comparable between machines."""

import time


def _workload() -> int:
    total = 0
    for i in range(2_000_000):
        total += i * i & 7
    return total


def cal() -> float:
    """Seconds of processor time in one cal: the best of five runs."""
    timings = []
    for _ in range(5):
        start = time.process_time()
        _workload()
        timings.append(time.process_time() - start)
    return min(timings)
