"""The engine's speed: whole random games, copies and views. One core, processor time."""

import random
import statistics
import time
from collections.abc import Callable

from benchmarks.cal import cal_beside
from redrising import Game
from redrising.game.engine import turns

GAMES = 150  # about as long as a cal
REPEATS = 15


def play_random_games(count: int) -> None:
    bits = random.Random(1).getrandbits
    for seed in range(count):
        game = Game.new(players=4, seed=seed)
        while decision := game.decision:
            options = decision.options
            game.apply(options[bits(28) % len(options)])
        assert game.result is not None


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
    play_random_games(GAMES)
    runs = [cal_beside(lambda: play_random_games(GAMES)) for _ in range(REPEATS)]
    report("1 cal", [cal * 1000 for cal, _ in runs], "ms")
    report("random 4-player games, scored", [GAMES * cal / spent for cal, spent in runs], "per cal")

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
