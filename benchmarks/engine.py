"""The engine's speed: whole random games, copies and views. One core, processor time."""

import random
import statistics
import time
from collections.abc import Callable

from benchmarks.cal import cal
from redrising import Game
from redrising.engine import turns

GAMES = 300
REPEATS = 7


def play_random_games(count: int) -> int:
    """Returns the number of decisions."""
    roll = random.Random(1).random
    decisions = 0
    for seed in range(count):
        game = Game.new(players=4, seed=seed)
        while (decision := game.decision) is not None:
            options = decision.options
            game.apply(options[int(roll() * len(options))])
            decisions += 1
        assert game.result is not None
    return decisions


def game_in_progress() -> Game:
    game, choose = Game.new(players=4, seed=1), random.Random(1).choice
    while game.round < 10 and game.decision is not None:
        game.apply(choose(game.decision.options))
    return game


def seconds_each(job: Callable[[], object], count: int) -> list[float]:
    timings = []
    for _ in range(REPEATS):
        start = time.process_time()
        for _ in range(count):
            job()
        timings.append((time.process_time() - start) / count)
    return timings


def report(label: str, figures: list[float], unit: str) -> None:
    median = statistics.median(figures)
    print(f"{label:34} {median:7.1f} {unit} ({min(figures):.1f} to {max(figures):.1f})")


def main() -> None:
    build = "plain Python" if str(turns.__file__).endswith(".py") else "compiled"
    print(f"{build}; medians of {REPEATS} runs, with their range")
    print(f"{play_random_games(GAMES) / GAMES:.0f} decisions a game")
    # A shared machine changes pace from second to second, so each run gets a cal of its own.
    cals, rates = [], []
    for _ in range(REPEATS):
        cals.append(cal())
        start = time.process_time()
        play_random_games(GAMES)
        rates.append(GAMES * cals[-1] / (time.process_time() - start))
    report("1 cal", [seconds * 1000 for seconds in cals], "ms")
    report("random 4-player games, scored", rates, "per cal")

    game = game_in_progress()
    view = game.view(0)
    for label, job, count in (
        ("copy a game in progress", game.clone, 20_000),
        ("a seat's view", lambda: game.view(0), 2_000),
        ("deal a game from a view", lambda: Game.from_view(view, seed=1), 100),
    ):
        report(label, [t * 1e6 for t in seconds_each(job, count)], "µs")


if __name__ == "__main__":
    main()
