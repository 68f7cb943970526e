"""Making a move: the one request that comes a thousand times a second."""

import re

from fastapi import Response
from pydantic import ValidationError
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from redrising.errors import RedRisingError
from redrising.tables.errors import Conflict
from redrising.web.api.requests import Move
from redrising.web.api.responses import json_response, present
from redrising.web.context import client_of, tables_of
from redrising.web.problems import problem_response

_PATH = re.compile("/api/v1/tables/([0-9a-f]{16})/moves").fullmatch
_QUERY = re.compile(rb"(?:since=([0-9]{1,9}))?").fullmatch


async def make_move(
    request: HTTPConnection, table_id: str, move: Move, since: int | None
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


class MoveShortcut:
    """Takes a well-formed move straight to `make_move`, past the framework's routing.

    That routing costs more than the move itself. Anything unusual still goes the long way round.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("method") == "POST" and _PATH(scope["path"])
        if not path or not (query := _QUERY(scope["query_string"])):
            await self._app(scope, receive, send)
            return
        message = await receive()  # the gate has gathered the whole body
        try:
            move = Move.model_validate_json(message["body"])
        except ValidationError:

            async def receive_again() -> Message:
                return message

            await self._app(scope, receive_again, send)
            return
        scope["route_name"] = "/api/v1/tables/{table_id}/moves"
        request = HTTPConnection(scope)
        try:
            response = await make_move(request, path[1], move, int(query[1]) if query[1] else None)
        except RedRisingError as error:
            response = problem_response(request, error)
        await response(scope, receive, send)
