"""Who leads, over a night or a season. Tables of every size are worth the same."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from redrising.i18n import Translator
from redrising.tools.club.model import Club, Night

WINNERS_POINTS = 12
_TENTHS = 10 * WINNERS_POINTS  # in halves, it divides evenly among any number of opponents
# What a spreadsheet would not keep as text: a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"[\W\d_]|[^\W\d]+[\W]*\d|(true|false|prawda|fałsz)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Standing:
    place: int  # shared by those level on points, wins and average
    member: int
    name: str
    points: float
    games: int
    wins: int
    average: float | None  # of the totals of the games that they stayed to finish
    best: int | None


class _Played(NamedTuple):
    tenths: int
    won: bool
    total: int | None


def nights_for(club: Club, date: str | None, season: int | None) -> list[Night]:
    """One night, or else a season's: the present one unless another is named."""
    return [club.night(date)] if date else club.nights_of(club.season if season is None else season)


def standings(club: Club, nights: Iterable[Night]) -> list[Standing]:
    games: defaultdict[int, list[_Played]] = defaultdict(list)
    for table in (table for night in nights for table in night.tables):
        ranks = [seat.rank for seat in table.seats if seat.rank]
        for seat in table.seats:
            if seat.rank and not seat.no_show:
                halves = 2 * sum(rank > seat.rank for rank in ranks) + ranks.count(seat.rank) - 1
                tenths = 0 if seat.total is None else _TENTHS * halves // (2 * len(ranks) - 2)
                games[seat.member].append(_Played(tenths, seat.rank == 1, seat.total))
    names = club.names
    merits = {member: _merit(played) for member, played in games.items()}
    by_name = sorted(games, key=lambda member: names[member].casefold())
    rows, places = [], dict[object, int]()
    for place, member in enumerate(sorted(by_name, key=merits.__getitem__, reverse=True), 1):
        tenths, wins, average = merit = merits[member]
        best = max((it.total for it in games[member] if it.total is not None), default=None)
        rows.append(
            Standing(
                place=places.setdefault(merit, place),
                member=member,
                name=names[member],
                points=tenths / 10,
                games=len(games[member]),
                wins=wins,
                average=None if best is None else average,
                best=best,
            )
        )
    return rows


def _merit(games: Sequence[_Played]) -> tuple[int, int, float]:
    totals = [game.total for game in games if game.total is not None]
    average = round(sum(totals) / len(totals), 1) if totals else 0
    return sum(game.tenths for game in games), sum(game.won for game in games), average


def figure(t: Translator, number: float | None) -> str:
    return "" if number is None else f"{number:g}".replace(".", t("club.decimal_mark"))


def as_csv(t: Translator, rows: Iterable[Standing]) -> str:
    """As a spreadsheet in that language expects it.

    The name comes first and in quotes, so that it stays one cell under the wrong separator too.
    """
    columns, separator = ("place", "points", "games", "wins", "average", "best"), t("club.csv_mark")
    text = io.StringIO()
    text.write("\ufeff")
    heads = (t(f"club.column.{column}") for column in ("name", *columns))
    csv.writer(text, delimiter=separator).writerow(heads)
    for row in rows:
        name = "'" + row.name if _NOT_TEXT.match(row.name) else row.name
        csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator=separator).writerow([name])
        csv.writer(text, delimiter=separator).writerow(figure(t, getattr(row, c)) for c in columns)
    return text.getvalue()
