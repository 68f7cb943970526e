"""`redrising simulate` as a whole process: its memory over many games, and its use of two cores.

    python -m benchmarks.simulate [memory] [scaling]

Scaling is in wall-clock time, so it needs two idle cores. Exits with 1 if a target is missed.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

BOTS = "random,random,random,random"  # the shortest games: the most overhead for each
MOST_GROWTH = 1.05
LEAST_SPEED_UP = 1.7
SCALING_GAMES = 600
REPEATS = 3


def start(games: int, jobs: int, out: Path) -> psutil.Popen:
    options = f"--bots {BOTS} --games {games} --jobs {jobs} --json --out".split()
    command = [sys.executable, "-m", "redrising", "simulate", *options, str(out)]
    return psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def finish(run: psutil.Popen) -> None:
    if run.wait():
        sys.exit(f"failed: {' '.join(run.args)}")


def peak_megabytes(games: int, folder: Path) -> float:
    """Of the command and its workers together."""
    run, peak = start(games, 2, folder / "games.csv"), 0
    while run.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(p.memory_info().rss for p in (run, *run.children(recursive=True))))
        time.sleep(0.1)
    finish(run)
    return peak / 1e6


def memory(folder: Path) -> bool:
    few, many = peak_megabytes(1_000, folder), peak_megabytes(10_000, folder)
    print(f"peak memory, 2 jobs: {few:.1f} MB at 1,000 games, {many:.1f} MB at 10,000")
    print(f"growth {many / few:.3f}x (target: at most {MOST_GROWTH}x)")
    return many / few <= MOST_GROWTH


def seconds(folder: Path, jobs: int, runs: int = 1) -> float:
    began = time.perf_counter()
    for run in [start(SCALING_GAMES // runs, jobs, folder / f"{n}.csv") for n in range(runs)]:
        finish(run)
    return time.perf_counter() - began


def scaling(folder: Path) -> bool:
    timings = [
        (seconds(folder, 1), seconds(folder, 2), seconds(folder, 1, runs=2)) for _ in range(REPEATS)
    ]
    one, two, apart = (statistics.median(column) for column in zip(*timings, strict=True))
    each = ", ".join(f"{alone / together:.2f}" for alone, together, _ in timings)
    print(f"{SCALING_GAMES} games, median of {REPEATS}: 1 job {one:.1f} s, 2 jobs {two:.1f} s")
    print(f"speed-up {one / two:.2f}x (each: {each}; target: at least {LEAST_SPEED_UP}x)")
    print(f"what the machine allows, by two separate runs of half the games: {one / apart:.2f}x")
    return bool(one / two >= LEAST_SPEED_UP)


def main() -> int:
    trials = {"memory": memory, "scaling": scaling}
    chosen = sys.argv[1:] or list(trials)
    if not set(chosen) <= set(trials):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        met = [trials[name](Path(folder)) for name in chosen]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
