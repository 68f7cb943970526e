"""A results file read back, a game at a time."""

import csv
import json
from collections.abc import Iterator
from itertools import chain, count, takewhile
from pathlib import Path
from typing import Any, TextIO

from redrising.errors import RedRisingError
from redrising.game.cards.terms import HOUSES
from redrising.game.scoring import PARTS
from redrising.hosts.lab.arena.output import FORMAT
from redrising.hosts.lab.arena.results import EntrantFinish, GameResult, Setup, ThinkingTime
from redrising.hosts.lab.card_changes import read_changes

_LONGEST_LINE = 100_000


def read_results(path: Path) -> Iterator[GameResult]:
    games = 0
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            for data in _objects(file):
                if (found := int(data["format"])) > FORMAT:
                    raise RedRisingError("lab.results.newer", path=path, found=found)
                yield _game(data)
                games += 1
    except OSError as error:
        cause = error.strerror or error
        raise RedRisingError("lab.cannot_read", path=path, cause=cause) from error
    except RedRisingError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, csv.Error) as error:
        raise RedRisingError("lab.results.damaged", path=path, game=games + 1) from error
    if not games:
        raise RedRisingError("lab.results.empty", path=path)


def _objects(file: TextIO) -> Iterator[dict[str, Any]]:
    lines = filter(str.strip, iter(lambda: file.readline(_LONGEST_LINE), ""))
    first = next(lines, "")
    if first.startswith("{"):
        return map(json.loads, chain([first], lines))
    # A Polish spreadsheet saves with semicolons.
    return map(_of_row, csv.DictReader(chain([first], lines), delimiter=max(",;", key=first.count)))


def _of_row(row: dict[str, str]) -> dict[str, Any]:
    bots = []
    for prefix in takewhile(lambda it: f"{it}name" in row, (f"bot{n}_" for n in count(1))):
        bot: dict[str, Any] = {k.removeprefix(prefix): v for k, v in row.items() if prefix in k}
        bots.append(bot | {"cards": dict(card.split("=") for card in bot["cards"].split())})
    return {
        **row,
        **{flag: int(row.get(flag, 0)) for flag in ("stopped", "variant")},
        **{listed: row.get(listed, "").split() for listed in ("houses", "changes")},
        "bots": bots,
    }


def _game(data: dict[str, Any]) -> GameResult:
    finishes = tuple(map(_finish, data["bots"]))
    if sorted(finish.seat for finish in finishes) != list(range(max(len(finishes), 2))):
        raise ValueError("seats")
    houses = tuple(None if house == "random" else str(house) for house in data.get("houses", ()))
    return GameResult(
        number=int(data["game"]),
        deal=int(data["deal"]),
        seed=int(data["seed"]),
        rounds=int(data["rounds"]),
        stopped=bool(data["stopped"]),
        finishes=finishes,
        setup=Setup(bool(data.get("variant")), houses, read_changes(data.get("changes", ()))),
    )


def _finish(bot: dict[str, Any]) -> EntrantFinish:
    win, name = _decimal(bot["win"]), bot["name"]
    if not (0 <= win <= 1 and name.isprintable() and bot["house"] in HOUSES):
        raise ValueError("bot")
    return EntrantFinish(
        name=name,
        seat=int(bot["seat"]),
        house=bot["house"],
        win=win,
        total=int(bot["total"]),
        parts=tuple(int(bot[part]) for part in PARTS),
        cards=tuple((card, int(points)) for card, points in bot["cards"].items()),
        thinking=ThinkingTime(_decimal(bot["seconds"]), int(bot["turns"]))
        if "turns" in bot
        else None,
    )


def _decimal(value: object) -> float:
    return float(str(value).replace(",", "."))
