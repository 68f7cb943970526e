"""Are the coach's chances of winning true? It plays fresh games and counts who won.

    python -m benchmarks.calibration [--games N] [--jobs J] [--quick]

A "curve" forecast is a seat's own at the start of a turn, with no search. A "hint" forecast is that
of the best play at the start of the seat's own turn. It needs a search, so few turns give one.
With --quick the experts search as narrowly as in training, which is far cheaper.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from redrising import Game
from redrising.game.bots.analysis import evaluate
from redrising.game.bots.expert.bot import DEPTH, ExpertBot
from redrising.game.coach import hint
from redrising.hosts.lab.arena.estimates import Mean, Proportion
from redrising.hosts.lab.arena.match import short_seed
from redrising.hosts.lab.arena.workers import BatchRunner
from redrising.hosts.lab.training.selfplay import BREADTH

PLAYER_COUNTS = (2, 4, 2, 3, 2, 4, 5, 2, 4, 6)
QUICK = DEPTH._replace(wide=BREADTH, plays=1)
HINTS_A_ROUND, WATCHED_TURNS_A_ROUND = 0.25, 1
BANDS = (0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 1.0)


class Forecast(NamedTuple):
    kind: str
    chance: float
    won: float


class Played(NamedTuple):
    players: int
    forecasts: list[Forecast]
    hint_seconds: list[float]
    totals: list[int]


def table_size(number: int) -> int:
    return PLAYER_COUNTS[number % len(PLAYER_COUNTS)]


def play(quick: bool, number: int) -> Played:
    players = table_size(number)
    seed = short_seed("calibration", quick, number)  # seeds that nothing else uses
    game, luck = Game.new(players, seed), random.Random(seed)
    depth = QUICK if quick else DEPTH
    experts = [ExpertBot(short_seed(seed, seat), depth=depth) for seat in range(players)]
    watching, said, hint_seconds = [], [], []
    while (decision := game.decision) is not None:
        view = game.view(decision.seat)
        if game.turn_starts and view.phase == "play":
            if luck.random() < WATCHED_TURNS_A_ROUND / players:
                watching += [game.view(seat) for seat in range(players)]
            if luck.random() < HINTS_A_ROUND / players:
                start = time.process_time()
                said.append(("hint", decision.seat, hint(view).plays[0].win_chance))
                hint_seconds.append(time.process_time() - start)
        game.apply(experts[decision.seat].choose(view))
    for view, chances in zip(watching, evaluate(watching), strict=True):
        said.append(("curve", view.seat, chances[view.seat]))
    result = game.standing()
    winners, totals = result["winners"], [player["total"] for player in result["players"]]
    forecasts = [Forecast(kind, p, (seat in winners) / len(winners)) for kind, seat, p in said]
    return Played(players, forecasts, hint_seconds, totals)


def forecasts_of(games: list[Played], kind: str) -> Iterator[tuple[int, int, Forecast]]:
    for number, game in enumerate(games):
        yield from ((number, game.players, f) for f in game.forecasts if f.kind == kind)


def print_calibration(games: list[Played], kind: str) -> None:
    said: defaultdict[float, Mean] = defaultdict(Mean)
    won: defaultdict[float, Proportion] = defaultdict(Proportion)
    brier, blind = Mean(), Mean()
    for number, players, forecast in forecasts_of(games, kind):
        band = next(top for top in BANDS if forecast.chance <= top)
        said[band].add(forecast.chance, number)
        won[band].add(forecast.won, number)  # by game: its forecasts share one outcome
        brier.add((forecast.chance - forecast.won) ** 2, number)
        blind.add((1 / players - forecast.won) ** 2, number)
    print(f"\n{kind}\n| chance given | forecasts | their mean | really won | 95% interval |")
    print("|---|--:|--:|--:|--:|")
    for bottom, top in zip((0, *BANDS), BANDS, strict=False):
        if top in said:
            rate, low, high = won[top].estimate()
            print(
                f"| {100 * bottom:.0f}–{top:.0%} | {said[top].count:,} | {said[top].value:.1%} "
                f"| {rate:.1%} | {100 * low:.1f}–{high:.1%} |"
            )
    gap = sum(said[top].count * abs(said[top].value - won[top].value) for top in said) / brier.count
    print(f"mean gap {100 * gap:.1f} percentage points")
    print(f"Brier score {brier.value:.3f}; equal chances for all would score {blind.value:.3f}")


def print_optimism(games: list[Played]) -> None:
    sums: defaultdict[int, Mean] = defaultdict(Mean)
    for number, players, forecast in forecasts_of(games, "curve"):
        sums[players].add(players * forecast.chance, number)
    print("\nThe chances that the seats give themselves add up, on average, to:")
    for players, mean in sorted(sums.items()):
        total, low, high = mean.estimate()
        print(f"{total:.1%} ({100 * low:.1f}–{high:.1%}) at {players} players")


def print_mean_scores(games: list[Played]) -> None:
    scores: defaultdict[int, Mean] = defaultdict(Mean)
    for number, game in enumerate(games):
        scores[game.players].add(statistics.mean(game.totals), number)
    for players, mean in sorted(scores.items()):
        score, low, high = mean.estimate()
        print(
            f"{players} experts, {mean.count} games: mean score {score:.0f} ({low:.0f}–{high:.0f})"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--quick", action="store_true")
    args = parser.parse_args()
    with BatchRunner(args.jobs) as workers:
        games = list(workers.map(partial(play, args.quick), range(args.games)))
    print(f"{len(games)} games between experts, 2 to 6 players")
    print_mean_scores(games)
    print_calibration(games, "curve")
    print_optimism(games)
    print_calibration(games, "hint")
    cuts = statistics.quantiles([s for game in games for s in game.hint_seconds], n=20)
    print(
        f"\na hint takes {cuts[9]:.2f} s at the median and {cuts[18]:.2f} s at the 95th percentile"
    )


if __name__ == "__main__":
    main()
