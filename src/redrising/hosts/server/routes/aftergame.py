"""When a game is over: the count, the coach's review, the replay and the rematch."""

import asyncio
from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from redrising.game.records import Record
from redrising.hosts.server.context import client_of, language_of, tables_of
from redrising.hosts.server.middleware.sizes import MAX_UPLOAD_BYTES
from redrising.hosts.server.responses import page
from redrising.i18n import Translator
from redrising.pages.rendering import fragment
from redrising.pages.site import story
from redrising.pages.site.chart import line_chart, round_starts

router = APIRouter()


@router.get("/t/{table_id}/end")
async def end(request: Request, table_id: str) -> Response:
    tables, t = tables_of(request), Translator(language_of(request))
    scene = await tables.scene(table_id, client_of(request))
    if scene.result is None:
        return RedirectResponse(f"/t/{table_id}", HTTPStatus.SEE_OTHER)
    told = await _told(await tables.record(table_id), t)
    return page(
        request, "site/end.html", scene=scene, count=story.final_count(scene.result, told, t)
    )


@router.get("/t/{table_id}/replay")
async def replay(request: Request, table_id: str) -> Response:
    t = Translator(language_of(request))
    told = await _told(await tables_of(request).record(table_id), t)
    return page(request, "site/replay.html", table_id=table_id, board=story.replay(told, t))


@router.post("/t/{table_id}/rematch")
async def rematch(request: Request, table_id: str) -> Response:
    next_id = await tables_of(request).rematch(table_id, client_of(request))
    return RedirectResponse(f"/t/{next_id}", HTTPStatus.SEE_OTHER)


@router.get("/t/{table_id}/review")
async def review(request: Request, table_id: str, seat: int) -> Response:
    found = await tables_of(request).review(table_id, seat)
    rounds = [chance.round for chance in found.chances]
    chances = [round(100 * chance.value) for chance in found.chances]
    html = fragment(
        language_of(request),
        "site/review.html",
        table_id=table_id,
        mistakes=found.mistakes,
        chart=line_chart([chances], rounds, span=(0, 100)),
        by_round=[(rounds[turn], [chances[turn]]) for turn in round_starts(rounds)],
    )
    return HTMLResponse(html)


@router.get("/replay")
async def record_picker(request: Request) -> Response:
    return page(request, "site/open_record.html", max_bytes=MAX_UPLOAD_BYTES)


@router.post("/replay")
async def open_record(request: Request) -> Response:
    data, workers = await request.body(), tables_of(request).workers
    return HTMLResponse(await workers.run("review", story.uploaded, data, language_of(request)))


async def _told(record: Record, t: Translator) -> list[story.Moment]:
    """A turn at a time, so that other tables' moves go on in between."""
    told = []
    for moment in story.moments(record, t):
        told.append(moment)
        await asyncio.sleep(0)
    return told
