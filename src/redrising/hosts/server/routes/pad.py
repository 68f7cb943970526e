"""The score pad's addresses."""

import asyncio
import json
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse
from pydantic import ValidationError

from redrising.errors import RedRisingError
from redrising.game.cards.terms import MAX_PLAYERS, MIN_PLAYERS
from redrising.game.position import write_position
from redrising.game.text import player_name
from redrising.hosts.server.context import (
    client_of,
    documents_of,
    language_of,
    reachable,
    share_url,
    tables_of,
)
from redrising.hosts.server.problems import Malformed, describe
from redrising.hosts.server.responses import page
from redrising.hosts.server.services.documents import Body, Document
from redrising.i18n import Translator
from redrising.pages.pad.regions import ScoredPad, picker, regions_of, result_parts
from redrising.tools.errors import Refusal, TooLarge, Unavailable
from redrising.tools.pad import advice
from redrising.tools.pad.batch import Batch
from redrising.tools.pad.model import Draft, Pad
from redrising.tools.pad.walk import Walk

MAX_BATCH_BYTES = 8000

router = APIRouter(include_in_schema=False)


@router.get("/pad")
async def start(request: Request) -> Response:
    return page(request, "pad/start.html", counts=range(MIN_PLAYERS, MAX_PLAYERS + 1))


@router.post("/pad")
async def create(request: Request, players: Annotated[int, Form()]) -> Response:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise Refusal("pad.error.players", least=MIN_PLAYERS, most=MAX_PLAYERS)
    return await _open_new(request, Pad.new(players))


@router.get("/pad/{pad_id}")
async def show(request: Request, pad_id: str) -> Response:
    document, language = await documents_of(request).get(pad_id), language_of(request)
    pad = Pad.load(document.body)
    if pad.frozen:
        parts = result_parts(language, ScoredPad.of(language, pad_id, Walk.of(pad)))
        return page(request, "pad/result.html", link=share_url(request, f"/pad/{pad_id}"), **parts)
    state = await _state(request, document)
    return page(request, "pad/pad.html", id=pad_id, picker=picker(language), **state)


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
            pad = Pad.load(body)
            refusals[:] = batch.apply(pad)
            return pad.dump()

        document = await documents_of(request).update(pad_id, client_of(request), apply)
    except Refusal as refusal:
        return JSONResponse({"error": describe(refusal, language_of(request))}, refusal.status)
    messages = [describe(refusal, language_of(request))["message"] for refusal in refusals]
    return JSONResponse(await _state(request, document) | {"refused": messages})


@router.get("/pad/{pad_id}/invitation")
async def invitation(request: Request, pad_id: str, player: int) -> Response:
    """The QR code that opens the pad at one player's hand."""
    pad, t = await _load(request, pad_id), Translator(language_of(request))
    given = [other.name for other in pad.players]
    return page(
        request,
        "pad/invitation.html",
        names={other.id: player_name(t, given, seat) for seat, other in enumerate(pad.players)},
        chosen=pad.player(player).id,
        link=share_url(request, f"/pad/{pad_id}?tab={player}"),
        reachable=reachable(request),
    )


@router.post("/pad/{pad_id}/result")
async def share_result(request: Request, pad_id: str) -> Response:
    """A copy under an address of its own, which shows the result and lets nobody change it."""
    pad = await _load(request, pad_id)
    pad.frozen, pad.recent, pad.draft = True, [], Draft()
    return await _open_new(request, pad)


@router.get("/pad/{pad_id}/position.json")
async def download(request: Request, pad_id: str) -> Response:
    position = write_position(Walk.of(await _load(request, pad_id)).table.position())
    return Response(
        json.dumps(position, indent=2, ensure_ascii=False) + "\n",
        media_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="red-rising-table.json"'},
    )


async def _load(request: Request, pad_id: str) -> Pad:
    return Pad.load((await documents_of(request).get(pad_id)).body)


async def _open_new(request: Request, pad: Pad) -> Response:
    document = await documents_of(request).create(client_of(request), pad.dump())
    return RedirectResponse(f"/pad/{document.id}", 303)


def _read_batch(body: bytes) -> Batch:
    if len(body) > MAX_BATCH_BYTES:
        raise TooLarge("server.too_large", kilobytes=MAX_BATCH_BYTES // 1000)
    try:
        return Batch.model_validate_json(body)
    except ValidationError as error:
        raise Malformed.of(error.errors()) from None


async def _state(request: Request, document: Document) -> dict[str, Any]:
    walk, language = Walk.of(Pad.load(document.body)), language_of(request)
    scored = ScoredPad.of(language, document.id, walk, await _advice(request, walk))
    regions = {}
    for name, html in regions_of(language, scored):
        regions[name] = html
        await asyncio.sleep(0)  # a large pad takes milliseconds, which a game should not wait out
    return {
        "revision": document.revision,
        "holders": {card: walk.pad.players[seat].id for card, seat in walk.holders().items()},
        "regions": regions,
    }


async def _advice(request: Request, walk: Walk) -> advice.Advice | None:
    if walk.pending is None:
        return None
    if advice.is_quick(walk, walk.pending):
        return advice.advise(walk.pad)
    with suppress(Unavailable):
        return await tables_of(request).workers.run("hint", advice.advise, walk.pad)
    return advice.without_advice(walk, walk.pending)
