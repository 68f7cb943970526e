"""Reading a table and making a move: the two requests that come a thousand times a second."""

import re
from collections.abc import Awaitable
from contextlib import suppress

from fastapi import Response
from pydantic import ValidationError
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from redrising.errors import RedRisingError
from redrising.game.cards.terms import MAX_PLAYERS
from redrising.hosts.server.api.requests import Move
from redrising.hosts.server.api.responses import json_response, present
from redrising.hosts.server.context import client_of, tables_of
from redrising.hosts.server.problems import problem_response
from redrising.tools.errors import Conflict

MAX_WAIT_SECONDS = 25

_ROUTE = "/api/v1/tables/{table_id}"
_PATH = re.compile("/api/v1/tables/([0-9a-f]{16})(/moves)?").fullmatch
_NUMBER = re.compile(rb"(since|seat|wait)=([0-9]{1,9})").fullmatch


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


class Shortcut:
    """Takes the plain, well-formed cases of both straight there, past the framework's routing.

    That routing costs more than the work itself. Anything unusual still goes the long way round.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = _PATH(scope["path"]) if scope["type"] == "http" else None
        numbers = _numbers(scope["query_string"]) if path else None
        reply: Awaitable[Response] | None = None
        if path and numbers is not None:
            request, method = HTTPConnection(scope), scope["method"]
            if method == "GET" and not path[2]:
                reply = read(request, path[1], **numbers)
            elif method == "POST" and path[2]:
                message = await receive()  # the gate has gathered the whole body
                receive = _repeating(message)
                with suppress(ValidationError):
                    answer = Move.model_validate_json(message["body"])
                    reply = move(request, path[1], answer, numbers.get("since"))
        if reply is None or path is None:
            await self._app(scope, receive, send)
            return
        scope["route_name"] = _ROUTE + (path[2] or "")
        try:
            response = await reply
        except RedRisingError as error:
            response = problem_response(request, error)
        await response(scope, receive, send)


def _numbers(query: bytes) -> dict[str, int] | None:
    numbers = {}
    for part in query.split(b"&") if query else ():
        if not (found := _NUMBER(part)):
            return None
        numbers[found[1].decode()] = int(found[2])
    valid = numbers.get("seat", 0) < MAX_PLAYERS and numbers.get("wait", 0) <= MAX_WAIT_SECONDS
    return numbers if valid else None


def _repeating(message: Message) -> Receive:
    async def receive() -> Message:
        return message

    return receive
