"""The API's routes. Their names and docstrings are its reference page."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response

from redrising.game.cards.terms import MAX_PLAYERS
from redrising.hosts.server.api import play, requests
from redrising.hosts.server.api.responses import (
    Problem,
    Seated,
    Table,
    TableList,
    json_response,
    present,
)
from redrising.hosts.server.context import (
    client_of,
    issued_token,
    language_of,
    settings_of,
    tables_of,
)
from redrising.hosts.server.problems import problem_response
from redrising.tools.errors import Conflict, Forbidden
from redrising.tools.table.model import FixedDeal, Options, SeatPlan

router = APIRouter(
    prefix="/api/v1",
    generate_unique_id_function=lambda route: route.name,
    responses={
        "4XX": {"model": Problem, "description": "Refused; nothing has changed."},
        503: {"model": Problem, "description": "Not now; it is safe to try again."},
    },
)

TableId = Annotated[str, Path(description="Whoever has it may watch.")]
Seat = Annotated[int, Query(ge=0, lt=MAX_PLAYERS)]
_SINCE = Query(ge=0, lt=2**31, description="The number of the first event to send.")


async def _table(request: Request, table_id: str, seat: int | None = None) -> dict[str, Any]:
    tables = tables_of(request)
    table = await tables.live.get(table_id)
    return present(await tables.look(table, client_of(request), seat, curtains=False))


async def _seated(request: Request, table_id: str, status: int = 200) -> Response:
    return json_response(await _table(request, table_id) | {"token": issued_token(request)}, status)


@router.post("/tables", status_code=201, response_model=Seated)
async def create_table(request: Request, table: requests.NewTable) -> Response:
    """Open a table. The game starts as soon as no seat is open."""
    if table.deal and not settings_of(request).allow_fixed_deals:
        raise Forbidden("server.fixed_deals_off")
    table_id = await tables_of(request).create(
        client_of(request),
        [SeatPlan(**dict(seat)) for seat in table.seats],
        Options(**dict(table.options)),
        FixedDeal(**dict(table.deal)) if table.deal else None,
        language_of(request),
    )
    return await _seated(request, table_id, 201)


@router.get("/tables", response_model=TableList)
async def list_tables(request: Request) -> Response:
    """Your tables, the most recently played first."""
    return json_response({"tables": await tables_of(request).listing(client_of(request))})


@router.get("/tables/{table_id}", response_model=Table)
async def read_table(
    request: Request,
    table_id: TableId,
    seat: Annotated[
        int | None,
        Query(ge=0, lt=MAX_PLAYERS, description="One of yours. Left out: the one that is asked."),
    ] = None,
    since: Annotated[int, _SINCE] = 0,
    wait: Annotated[
        int,
        Query(
            ge=0,
            le=play.MAX_WAIT_SECONDS,
            description="Wait up to so many seconds for your decision or the end of the game.",
        ),
    ] = 0,
) -> Response:
    """The table as you may see it. Without a seat there, you are a spectator."""
    return await play.read(request, table_id, seat, since, wait)


@router.post("/tables/{table_id}/moves", response_model=Table)
async def move(
    request: Request,
    table_id: TableId,
    move: requests.Move,
    since: Annotated[int | None, _SINCE] = None,
) -> Response:
    """Answer your decision. It is on disk when you get the reply, which has the new events."""
    return await play.move(request, table_id, move, since)


@router.post("/tables/{table_id}/undo", response_model=Table)
async def undo(request: Request, table_id: TableId, undo: requests.Undo) -> Response:
    """Take back your last answer, unless it showed something hidden or another has answered."""
    try:
        await tables_of(request).undo(table_id, client_of(request), undo.seat, undo.version)
    except Conflict as conflict:
        return problem_response(request, conflict, table=await _table(request, table_id, undo.seat))
    return json_response(await _table(request, table_id, undo.seat))


@router.post("/tables/{table_id}/join", response_model=Seated)
async def join(request: Request, table_id: TableId, join: requests.Join) -> Response:
    """Take an open seat, by invitation."""
    await tables_of(request).join(table_id, client_of(request), join.key, join.name)
    return await _seated(request, table_id)


@router.post("/tables/{table_id}/carry", response_model=Seated)
async def carry(request: Request, table_id: TableId, carry: requests.Carry) -> Response:
    """Play a seat from this client too."""
    await tables_of(request).carry(table_id, client_of(request), carry.key)
    return await _seated(request, table_id)


@router.post("/tables/{table_id}/hand-over", response_model=Table)
async def hand_over(request: Request, table_id: TableId, order: requests.HandOver) -> Response:
    """Give a bot your own seat, an open one, or that of somebody who is gone."""
    await tables_of(request).hand_over(table_id, client_of(request), order.seat, order.level)
    return json_response(await _table(request, table_id))


@router.post("/tables/{table_id}/take-back", response_model=Table)
async def take_back(request: Request, table_id: TableId, order: requests.OneSeat) -> Response:
    """Take your seat back from a bot."""
    await tables_of(request).take_back(table_id, client_of(request), order.seat)
    return json_response(await _table(request, table_id, order.seat))


@router.post("/tables/{table_id}/rematch", response_model=Table)
async def rematch(request: Request, table_id: TableId) -> Response:
    """The same players' next table, which whoever asks first opens."""
    next_id = await tables_of(request).rematch(table_id, client_of(request))
    return json_response(await _table(request, next_id))


@router.get("/tables/{table_id}/hint", response_model=dict[str, Any])
async def hint(request: Request, table_id: TableId, seat: Seat) -> Response:
    """The coach's best plays for your decision, where the table allows hints."""
    found = await tables_of(request).hint(table_id, client_of(request), seat)
    return json_response(found.to_dict(language_of(request)))


@router.get("/tables/{table_id}/review", response_model=dict[str, Any])
async def review(request: Request, table_id: TableId, seat: Seat) -> Response:
    """The coach's review of one seat's play, once the game is over."""
    found = await tables_of(request).review(table_id, seat)
    return json_response(found.to_dict(language_of(request)))


@router.get("/tables/{table_id}/record", response_model=dict[str, Any])
async def record(request: Request, table_id: TableId) -> Response:
    """The finished game, as a file that `redrising replay` opens."""
    text = (await tables_of(request).record(table_id)).dumps()
    headers = {"Content-Disposition": f'attachment; filename="redrising-{table_id[:6]}.json"'}
    return Response(text, headers=headers, media_type="application/json")
