"""What a table leaves to its players."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from redrising.i18n import LANGUAGES, Translator
from redrising.tools.players.finished import FinishedGame, Finisher, ranks
from redrising.tools.table.changes import Table
from redrising.tools.table.seating import Seating


class Finish(NamedTuple):
    game: FinishedGame
    held: Mapping[str, tuple[int, ...]]  # each player's seats


def finish_of(table: Table, now: float) -> Finish:
    state = table.state
    assert state.result is not None
    return finish_from(table.id, table.seating, state.turns[-1].snapshot, state.result, now)


def finish_from(
    table_id: str, seating: Seating, snapshot: dict[str, Any], result: dict[str, Any], at: float
) -> Finish:
    """From the table's last seating and snapshot alone."""
    totals = [player["total"] for player in result["players"]]
    ranked = ranks(totals, result["winners"], seating.resigned)
    seats = tuple(
        Finisher(
            seat.name,
            totals[number],
            ranked[number],
            tuple(card["id"] for card in result["players"][number]["cards"]),
            snapshot["houses"][number],
            first=number == 0,
            bot=None if seat.holders else seat.bot,
            resigned=seat.resigned,
        )
        for number, seat in enumerate(seating.seats)
    )
    game = FinishedGame(table_id, "table", at, seats, embargo=seating.embargo)
    return Finish(game, _held(seating))


def typed_names(seating: Seating) -> dict[str, str]:
    """The name of each player's seat; blank if they hold several, or typed none."""
    return {
        player: seating.seats[first].name
        if not more and is_typed(seating.seats[first].name)
        else ""
        for player, (first, *more) in _held(seating).items()
    }


def _held(seating: Seating) -> dict[str, tuple[int, ...]]:
    return {
        player: tuple(at for at, seat in enumerate(seating.seats) if player in seat.holders)
        for player in sorted(seating.members)
    }


def is_typed(name: str) -> bool:
    word, _, number = name.rpartition(" ")
    return not (
        number.isdigit() and any(word == Translator(it)("server.player") for it in LANGUAGES)
    )
