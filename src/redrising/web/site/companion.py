"""The card finder and the player aid."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from redrising.cards.catalogue import CARDS
from redrising.web.context import language_of
from redrising.web.rendering import card_face

router = APIRouter()


@router.get("/cards/{card}/face")
async def face(request: Request, card: str) -> Response:
    if card not in CARDS:
        raise HTTPException(404)
    return HTMLResponse(card_face(language_of(request), card))
