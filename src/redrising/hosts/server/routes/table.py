"""The table's page, the sheets that open over it, and the way into the guided game."""

from functools import partial
from typing import Literal

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse, Response
from markupsafe import Markup

from redrising.game.engine.view import View
from redrising.hosts.server.context import client_of, language_of, reachable, share_url, tables_of
from redrising.hosts.server.responses import page
from redrising.i18n import Translator
from redrising.pages.table import guide
from redrising.pages.table.aids import NO_AIDS, aids_for
from redrising.pages.table.history import log_html
from redrising.pages.table.painter import draw_region, title_of
from redrising.pages.table.pieces import Piece, draw_piece
from redrising.pages.table.presenter import Presenter
from redrising.tools.table.model import Options, Scene, SeatPlan

router = APIRouter(include_in_schema=False)

Sheet = Literal["aid", "banished", "log", "players", "score", "seat"]


@router.post("/learn")
async def learn(request: Request) -> Response:
    language = language_of(request)
    t = Translator(language)
    seats = [SeatPlan("here", t("guide.learner")), SeatPlan("bot", t("guide.teacher"), "easy")]
    table = await tables_of(request).create(
        client_of(request), seats, Options(guided=True), guide.DEAL, language
    )
    return RedirectResponse(f"/t/{table}", 303)


@router.get("/t/{table}")
async def table_page(request: Request, table: str) -> Response:
    scene = await tables_of(request).scene(table, client_of(request))
    if scene.view is None:
        return RedirectResponse(f"/t/{table}/lobby", 303)
    t = Translator(language_of(request))
    regions = Presenter(t, scene).regions()
    return page(
        request,
        "table/page.html",
        title=title_of(t, scene, scene.view),
        regions={name: Markup(draw_region(t.language, region)) for name, region in regions.items()},
    )


@router.get("/t/{table}/sheets/{sheet}")
async def open_sheet(
    request: Request, table: str, sheet: Sheet, seat: int | None = None
) -> Response:
    scene = await tables_of(request).scene(table, client_of(request), seat)
    if scene.view is None:
        return RedirectResponse(f"/t/{table}/lobby", 303)
    # The whole log of a long game would hold up every other table.
    return await run_in_threadpool(_draw_sheet, request, sheet, scene, scene.view)


def _draw_sheet(request: Request, sheet: Sheet, scene: Scene, view: View) -> Response:
    language = language_of(request)
    aids = aids_for(view, list(view.banished)) if scene.options.aids else NO_AIDS
    return page(
        request,
        f"table/sheets/{sheet}.html",
        scene=scene,
        view=view,
        names=[player.name for player in view.players],
        score=aids.score,
        chip=lambda card: Markup(
            draw_piece(language, Piece(card, True, gain=aids.gains.get(card)))
        ),
        whole_log=partial(log_html, Translator(language), view, 0),
        share_url=partial(share_url, request),
        reachable=reachable(request),
    )
