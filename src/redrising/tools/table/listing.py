"""The summary stored beside each table, from which lists of games are made without loading any."""

import json
from typing import Any

from pydantic_core import to_json

from redrising.game.engine.game import Game
from redrising.tools.table.model import Client, Listing
from redrising.tools.table.state import State

MAX_LISTED = 200


def summarise(state: State, game: Game | None) -> str:
    seats, result = state.seating.seats, state.result
    decision = game.decision if game else None
    summary = {
        "names": [seat.name for seat in seats],
        "holders": [seat.holders for seat in seats],
        "waiting_for": decision.seat if decision and not seats[decision.seat].bot else None,
        "round": game.round if game else 0,
        "totals": [player["total"] for player in result["players"]] if result else (),
        "winners": result["winners"] if result else (),
    }
    return to_json(summary).decode()


def listing_of(row: Any, client: Client) -> Listing:
    summary = json.loads(row.summary)
    mine = tuple(seat for seat, holders in enumerate(summary["holders"]) if client.key in holders)
    return Listing(
        id=row.id,
        status=row.status,
        names=tuple(summary["names"]),
        mine=mine,
        my_turn=summary["waiting_for"] in mine,
        round=summary["round"],
        totals=tuple(summary["totals"]),
        winners=tuple(summary["winners"]),
        updated_at=row.updated_at,
    )
