"""Reading a table and making a move."""

from fastapi import Response
from starlette.requests import HTTPConnection

from redrising.hosts.server.api.requests import Move
from redrising.hosts.server.api.responses import json_response, present
from redrising.hosts.server.context import client_of, tables_of
from redrising.hosts.server.problems import problem_response
from redrising.tools.errors import Conflict

MAX_WAIT_SECONDS = 25


async def read(
    request: HTTPConnection, table_id: str, seat: int | None = None, since: int = 0, wait: int = 0
) -> Response:
    tables, client = tables_of(request), client_of(request)
    table = await tables.live.get(table_id, confirm=True)
    if seat is not None:
        table.state.seating.require_holder(client, seat)

    def is_my_move() -> bool:
        if (decision := table.decision) is None:
            return table.state.result is not None
        asked = table.state.seating.seats[decision.seat]
        return seat in (None, decision.seat) and client.key in asked.holders and not asked.bot

    if wait and not is_my_move():
        tables.presence.see(table_id, table.state.seating.held_by(client))
        await tables.wait(table, is_my_move, wait)
    return json_response(present(await tables.look(table, client, seat, curtains=False), since))


async def move(
    request: HTTPConnection, table_id: str, move: Move, since: int | None = None
) -> Response:
    tables, client = tables_of(request), client_of(request)
    table = await tables.live.get(table_id)
    first = len(table.state.log) if since is None else since
    try:
        table, seat = await tables.move(
            table_id, client, move.seat, move.version, move.option, move.id
        )
    except Conflict as conflict:
        scene = await tables.look(table, client, move.seat, curtains=False)
        return problem_response(request, conflict, table=present(scene, since or 0))
    return json_response(present(await tables.look(table, client, seat, curtains=False), first))
