"""The unit that makes timings comparable between machines."""

import time
from collections.abc import Callable


def _workload() -> int:
    total = 0
    for i in range(2_000_000):
        total += i * i & 7
    return total


def seconds_for(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def cal() -> float:
    """Seconds of processor time in one cal: the best of five runs."""
    return min(seconds_for(_workload) for _ in range(5))


def cal_beside(job: Callable[[], object]) -> tuple[float, float]:
    """One cal, and the job's best of five, in turns: a shared machine keeps changing pace."""
    cals, jobs = zip(*[(seconds_for(_workload), seconds_for(job)) for _ in range(5)], strict=True)
    return min(cals), min(jobs)
