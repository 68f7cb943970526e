"""`redrising simulate` as a whole process: its memory over many games, and its use of two cores.

    python -m benchmarks.simulate [memory] [scaling] [--share 0.1]

Scaling is in wall-clock time, so it needs two idle cores.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

BOTS = "random,random,random,random"  # the shortest games: the most overhead for each
MEMORY_GAMES = 10_000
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


def memory(folder: Path, share: float) -> None:
    games = round(MEMORY_GAMES * share)
    few, many = peak_megabytes(games // 10, folder), peak_megabytes(games, folder)
    print(f"peak memory, 2 jobs: {few:.1f} MB at {games // 10:,} games, {many:.1f} MB at {games:,}")
    print(f"growth {many / few:.3f}x")


def seconds(folder: Path, games: int, jobs: int, runs: int = 1) -> float:
    began = time.perf_counter()
    for run in [start(games // runs, jobs, folder / f"{n}.csv") for n in range(runs)]:
        finish(run)
    return time.perf_counter() - began


def scaling(folder: Path, share: float) -> None:
    games = round(SCALING_GAMES * share)
    timings = [
        (seconds(folder, games, 1), seconds(folder, games, 2), seconds(folder, games, 1, runs=2))
        for _ in range(REPEATS)
    ]
    one, two, apart = (statistics.median(column) for column in zip(*timings, strict=True))
    each = ", ".join(f"{alone / together:.2f}" for alone, together, _ in timings)
    print(f"{games} games, median of {REPEATS}: 1 job {one:.1f} s, 2 jobs {two:.1f} s")
    print(f"speed-up {one / two:.2f}x (each: {each})")
    print(f"what the machine allows, by two separate runs of half the games: {one / apart:.2f}x")


def main() -> None:
    trials = {"memory": memory, "scaling": scaling}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", default=list(trials))
    parser.add_argument("--share", type=float, default=1, help="of the usual number of games")
    args = parser.parse_args()
    if unknown := set(args.trials) - set(trials):
        parser.error(f"no such trial: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        for name in args.trials:
            trials[name](Path(folder), args.share)


if __name__ == "__main__":
    main()
