"""How long each bot thinks in a turn, and how much memory it needs.

    python -m benchmarks.bots [--games N] [--players P...]

A turn's time is that of all the seat's decisions in it, on one core. Each bot plays whole games
against itself in a process of its own, whose peak memory is reported.
"""

import argparse
import statistics
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.cal import cal
from redrising import Game, bots

PLAYER_COUNTS = (2, 4, 6)


def turn_times(name: str, players: int, seed: int) -> list[float]:
    game, turn = Game.new(players, seed), 0
    seconds: dict[tuple[int, int], float] = defaultdict(float)
    while (decision := game.decision) is not None:
        turn += game.turn_starts
        view = game.view(decision.seat)
        start = time.process_time()
        option = bots.make(name, seed).choose(view)
        if decision.seat == view.turn or view.phase != "play":
            seconds[turn, decision.seat] += time.process_time() - start
        game.apply(option)
    return list(seconds.values())


def measure(name: str, games: int, sizes: list[int]) -> tuple[list[float], float]:
    counts = (sizes[seed % len(sizes)] for seed in range(games))
    times = [t for seed, players in enumerate(counts) for t in turn_times(name, players, seed)]
    return times, peak_megabytes()


def peak_megabytes() -> float:
    """Linux only. `ru_maxrss` would count what the parent held when it started this process."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=9, help="for each bot")
    parser.add_argument("--players", type=int, nargs="+", default=PLAYER_COUNTS)
    args = parser.parse_args()
    print(f"one cal: {cal():.3f} s")
    print(f"{'bot':<8}{'turns':>7}{'mean ms':>9}{'95% ms':>8}{'most ms':>9}{'peak MB':>9}")
    for name in bots.LEVELS.values():
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            times, megabytes = process.submit(measure, name, args.games, args.players).result()
        slow = statistics.quantiles(times, n=20)[-1]
        mean, most = statistics.fmean(times), max(times)
        row = f"{name:<8}{len(times):>7}{mean * 1e3:>9.0f}{slow * 1e3:>8.0f}{most * 1e3:>9.0f}"
        print(f"{row}{megabytes:>9.0f}")


if __name__ == "__main__":
    main()
