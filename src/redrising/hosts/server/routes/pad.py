"""The score pad's addresses: transport and storage for `tools.pad` and `pages.pad`."""

import time
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from pydantic import ValidationError

from redrising.errors import RedRisingError
from redrising.hosts.server.context import (
    client_of,
    documents_of,
    language_of,
    reachable,
    runtime_of,
    share_url,
)
from redrising.hosts.server.problems import Malformed, describe
from redrising.hosts.server.routes.photo import reader_address
from redrising.hosts.server.services.documents import Body, Document
from redrising.pages.addresses import url
from redrising.pages.pad import presenter
from redrising.tools.errors import Refusal, TooLarge, Unavailable
from redrising.tools.pad import advice, stored
from redrising.tools.pad.batch import Batch
from redrising.tools.pad.model import Pad
from redrising.tools.pad.walk import Walk

MAX_BATCH_BYTES = 8000

router = APIRouter(include_in_schema=False)


@router.get("/pad")
async def start(request: Request) -> Response:
    return _html(presenter.start_page(language_of(request)))


@router.post("/pad")
async def create(request: Request, players: Annotated[int, Form()]) -> Response:
    return await _open_new(request, Pad.new(players, time.time()))


@router.get("/pad/{pad_id}")
async def show(request: Request, pad_id: str) -> Response:
    document, language = await documents_of(request).get(pad_id), language_of(request)
    pad = _pad(document)
    if pad.frozen:
        link = share_url(request, f"/pad/{pad_id}")
        return _html(presenter.result_page(language, pad_id, pad, link))
    state = await _state(request, document)
    return _html(presenter.pad_page(language, pad_id, state, reader_address()))


@router.get("/pad/{pad_id}/state")
async def state(request: Request, pad_id: str) -> Response:
    return JSONResponse(await _state(request, await documents_of(request).get(pad_id)))


@router.post("/pad/{pad_id}/changes")
async def change(request: Request, pad_id: str) -> Response:
    """A change that cannot be made does not fail the request: the others still count."""
    refusals: list[RedRisingError] = []
    try:
        batch = _read_batch(await request.body())

        def apply(body: Body) -> Body:
            pad = stored.open_pad(body)
            refusals[:] = batch.apply(pad)
            return pad.dump()

        document = await documents_of(request).update(pad_id, client_of(request), apply)
    except Refusal as refusal:
        return JSONResponse({"error": describe(refusal, language_of(request))}, refusal.status)
    messages = [describe(refusal, language_of(request))["message"] for refusal in refusals]
    return JSONResponse(await _state(request, document) | {"refused": messages})


@router.get("/pad/{pad_id}/invitation")
async def invitation(request: Request, pad_id: str, player: int) -> Response:
    pad, link = await _load(request, pad_id), share_url(request, f"/pad/{pad_id}?tab={player}")
    return _html(presenter.invitation(language_of(request), pad, player, link, reachable(request)))


@router.post("/pad/{pad_id}/result")
async def share_result(request: Request, pad_id: str) -> Response:
    return await _open_new(request, stored.shared_result(await _load(request, pad_id)))


@router.post("/pad/{pad_id}/again")
async def again(request: Request, pad_id: str) -> Response:
    pad = stored.with_same_people(await _load(request, pad_id), time.time())
    return await _open_new(request, pad)


@router.get("/pad/{pad_id}/position.json")
async def download(request: Request, pad_id: str) -> Response:
    return Response(
        stored.position_file(await _load(request, pad_id)),
        media_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{stored.POSITION_FILE_NAME}"'},
    )


def _html(html: str) -> Response:
    return HTMLResponse(html, headers={"Cache-Control": "no-store"})


def _pad(document: Document) -> Pad:
    return stored.open_pad(document.body, document.stored_at)


async def _load(request: Request, pad_id: str) -> Pad:
    return _pad(await documents_of(request).get(pad_id))


async def _open_new(request: Request, pad: Pad) -> Response:
    document = await documents_of(request).create(client_of(request), pad.dump())
    return RedirectResponse(url(f"/pad/{document.id}"), 303)


def _read_batch(body: bytes) -> Batch:
    if len(body) > MAX_BATCH_BYTES:
        raise TooLarge("server.too_large", kilobytes=MAX_BATCH_BYTES // 1000)
    try:
        return Batch.model_validate_json(body)
    except ValidationError as error:
        raise Malformed.of(error.errors()) from None


async def _state(request: Request, document: Document) -> presenter.State:
    walk = Walk.of(_pad(document))
    given = await _advice(request, walk)
    return presenter.state_of(language_of(request), document.id, document.revision, walk, given)


async def _advice(request: Request, walk: Walk) -> advice.Advice | None:
    if walk.pending is None:
        return None
    if advice.is_quick(walk, walk.pending):
        return advice.advise(walk.pad)
    with suppress(Unavailable):
        return await runtime_of(request).workers.run("hint", advice.advise, walk.pad)
    return advice.without_advice(walk, walk.pending)
