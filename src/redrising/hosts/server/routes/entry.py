"""Getting in: the first page, a new table, its lobby, and the links that give a seat."""

from http import HTTPStatus
from typing import Annotated, cast
from urllib.parse import quote, unquote

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from redrising.errors import RedRisingError
from redrising.hosts.server.context import client_of, language_of, reachable, share_url, tables_of
from redrising.hosts.server.responses import page
from redrising.pages.site import table_form
from redrising.pages.site.table_form import TableForm
from redrising.tools.errors import NotFound, Refusal
from redrising.tools.table.model import MAX_NAME_LENGTH, Level, SeatPlan
from redrising.tools.table.seating import clean_name

router = APIRouter()

Field = Annotated[str, Form()]

_NAME_COOKIE = "rr_name"
_LEVEL_COOKIE = "rr_level"
_YEAR_IN_SECONDS = 365 * 24 * 3600


@router.get("/")
async def first_page(request: Request) -> Response:
    games = await tables_of(request).listing(client_of(request))
    level = request.cookies.get(_LEVEL_COOKIE)
    return page(
        request,
        "site/home.html",
        running=[game for game in games if game.status != "over"],
        finished=[game for game in games if game.status == "over"],
        levels=table_form.LEVELS,
        chosen_level=level if level in table_form.LEVELS else "medium",
    )


@router.post("/quick")
async def quick_game(request: Request, level: Field = "medium") -> Response:
    seats = [SeatPlan("here", _usual_name(request)), SeatPlan("bot", level=cast(Level, level))]
    table_id = await tables_of(request).create(
        client_of(request), seats, language=language_of(request)
    )
    return _remembering(_to_table(table_id), _LEVEL_COOKIE, level)


@router.get("/new")
async def new_table(request: Request) -> Response:
    return _form_page(request, TableForm.blank(_usual_name(request)))


@router.post("/new")
async def open_table(request: Request) -> Response:
    form = TableForm.read(await request.form(max_files=0))
    try:
        table_id = await tables_of(request).create(
            client_of(request), form.seats, form.options, language=language_of(request)
        )
    except RedRisingError as error:
        return _form_page(request, form, error)
    name = next(seat.name for seat in form.seats if seat.kind == "here")
    return _remembering(_to_table(table_id), _NAME_COOKIE, name)


@router.get("/t/{table_id}/lobby")
async def lobby(request: Request, table_id: str) -> Response:
    scene = await tables_of(request).scene(table_id, client_of(request))
    if scene.status != "lobby":
        return _to_table(table_id)
    return page(
        request,
        "site/lobby.html",
        scene=scene,
        address=lambda path: share_url(request, path),
        reachable=reachable(request),
        levels=table_form.LEVELS,
        timers=table_form.TIMERS,
    )


@router.post("/t/{table_id}/lobby")
async def seat_a_bot(
    request: Request, table_id: str, seat: Annotated[int, Form()], level: Field = "medium"
) -> Response:
    tables, client = tables_of(request), client_of(request)
    # A friend may have come since the page was drawn, and starting the game turns the seats.
    if (await tables.scene(table_id, client)).status == "lobby":
        await tables.hand_over(table_id, client, seat, level)
    return _to_table(table_id)


@router.get("/t/{table_id}/join")
async def invitation(request: Request, table_id: str) -> Response:
    return await _invitation_page(request, table_id, "", _usual_name(request))


@router.post("/t/{table_id}/join")
async def join(request: Request, table_id: str, key: Field = "", name: Field = "") -> Response:
    try:
        await tables_of(request).join(table_id, client_of(request), key, name)
    except NotFound:
        raise
    except Refusal as error:
        return await _invitation_page(request, table_id, key, name, error)
    return _remembering(_to_table(table_id), _NAME_COOKIE, name)


@router.get("/t/{table_id}/seat")
async def seat_link(request: Request, table_id: str) -> Response:
    scene = await tables_of(request).scene(table_id, client_of(request))
    return page(request, "site/carry.html", scene=scene)


@router.post("/t/{table_id}/seat")
async def carry(request: Request, table_id: str, key: Field = "") -> Response:
    await tables_of(request).carry(table_id, client_of(request), key)
    return _to_table(table_id)


def _form_page(request: Request, form: TableForm, error: RedRisingError | None = None) -> Response:
    return page(
        request,
        "site/new.html",
        _status(error),
        form=form,
        choices=table_form,
        name_length=MAX_NAME_LENGTH,
        error=error,
    )


async def _invitation_page(
    request: Request, table_id: str, key: str, name: str, error: Refusal | None = None
) -> Response:
    return page(
        request,
        "site/join.html",
        _status(error),
        scene=await tables_of(request).scene(table_id, client_of(request)),
        key=key,
        name=name,
        name_length=MAX_NAME_LENGTH,
        error=error,
    )


def _status(error: RedRisingError | None) -> int:
    if error is None:
        return HTTPStatus.OK
    return error.status if isinstance(error, Refusal) else HTTPStatus.BAD_REQUEST


def _to_table(table_id: str) -> Response:
    return RedirectResponse(f"/t/{table_id}", HTTPStatus.SEE_OTHER)


def _usual_name(request: Request) -> str:
    try:
        return clean_name(unquote(request.cookies.get(_NAME_COOKIE, "")))
    except Refusal:
        return ""


def _remembering(response: Response, cookie: str, value: str) -> Response:
    response.set_cookie(cookie, quote(value.strip()), max_age=_YEAR_IN_SECONDS, httponly=True)
    return response
