"""Two runs compared deal by deal. The luck of a deal falls on both, and so cancels out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from math import isfinite
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from redrising.errors import RedRisingError
from redrising.hosts.lab.arena.estimates import Mean
from redrising.hosts.lab.arena.reading import read_results
from redrising.hosts.lab.arena.results import GameResult

KINDS = (
    *("bot_wins", "bot_score", "first_seat_wins", "house_wins", "rounds"),
    *("card_held", "card_in_winning_hand", "card_points"),
)


class Measure(NamedTuple):
    kind: str  # one of KINDS
    of: int | str = ""  # a bot's place in `--bots`, a House or a card


def compare(before: str | Path, after: str | Path) -> dict[str, Any]:
    """Two files of `simulate --out`, played from one seed. See `redrising compare --json`."""
    runs = [read_results(Path(before)), read_results(Path(after))]
    first, second = next(runs[0]), next(runs[1])
    if len(first.finishes) != len(second.finishes):
        raise RedRisingError("lab.compare.other_players")
    cards = {change.card for change in set(first.setup.changes) ^ set(second.setup.changes)}
    means = defaultdict[Measure, tuple[Mean, Mean, Mean]](lambda: (Mean(), Mean(), Mean()))
    deals = 0
    both = zip(_deals(first, runs[0], before), _deals(second, runs[1], after), strict=False)
    for one, other in both:
        if one[0].seed != other[0].seed:
            raise RedRisingError("lab.compare.other_deals", deal=deals)
        old, new = _averages(one, cards), _averages(other, cards)
        for measure in old.keys() & new.keys():
            values = old[measure], new[measure], new[measure] - old[measure]
            for mean, value in zip(means[measure], values, strict=True):
                mean.add(value, deals)
        deals += 1
    in_order = sorted(means, key=lambda measure: (KINDS.index(measure.kind), measure.of))
    return {
        "deals": deals,
        "before": _described(first),
        "after": _described(second),
        "measures": [_row(measure, *means[measure]) for measure in in_order],
    }


def _deals(
    first: GameResult, rest: Iterable[GameResult], path: str | Path
) -> Iterator[list[GameResult]]:
    for _, played in groupby(chain([first], rest), key=lambda game: game.seed):
        games = list(played)
        if any(_described(game) != _described(first) for game in games):
            raise RedRisingError("lab.compare.not_one_run", path=path)
        yield games


def _described(game: GameResult) -> dict[str, Any]:
    return {"bots": [finish.name for finish in game.finishes], **game.setup.noted()}


def _averages(games: list[GameResult], cards: set[str]) -> dict[Measure, float]:
    values = defaultdict[Measure, list[float]](list)
    for game in games:
        for measure, value in _measures(game, cards):
            values[measure].append(value)
    return {measure: fmean(each) for measure, each in values.items()}


def _measures(game: GameResult, cards: set[str]) -> Iterator[tuple[Measure, float]]:
    yield Measure("rounds"), game.rounds
    for place, finish in enumerate(game.finishes):
        yield Measure("bot_wins", place), finish.win
        yield Measure("bot_score", place), finish.total
        yield Measure("house_wins", finish.house), finish.win
        if finish.seat == 0:
            yield Measure("first_seat_wins"), finish.win
    for card in cards:
        held = [(f.win, points) for f in game.finishes for it, points in f.cards if it == card]
        yield Measure("card_held", card), len(held)
        yield Measure("card_in_winning_hand", card), held[0][0] if held else 0
        if held:
            yield Measure("card_points", card), held[0][1]


def _row(measure: Measure, before: Mean, after: Mean, change: Mean) -> dict[str, Any]:
    value, low, high = change.estimate()
    return {
        "measure": measure.kind,
        "of": None if measure.of == "" else measure.of,
        "deals": change.deals,
        "before": before.value,
        "after": after.value,
        "change": value,
        "ci95": [low, high] if isfinite(low) else None,
    }
