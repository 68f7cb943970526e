"""The card finder and the player aid."""

from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from redrising.game.cards.catalogue import CARDS
from redrising.game.scoring.synergy import wanted_by, wants
from redrising.game.text.our_rulings import rulings
from redrising.game.text.search import full_index
from redrising.hosts.server.context import language_of
from redrising.hosts.server.responses import page
from redrising.i18n import Translator
from redrising.pages.rendering import card_face, fragment
from redrising.pages.site import card_traits
from redrising.tools.errors import NotFound

router = APIRouter()


@router.get("/cards")
async def finder(request: Request) -> Response:
    return page(
        request,
        "site/finder.html",
        cards=_all_cards(language_of(request)),
        index=full_index(language_of(request)),
        kinds=card_traits.KINDS,
        values=sorted({card.value for card in CARDS.values()}),
    )


@router.get("/cards/{card}")
async def card_page(request: Request, card: str) -> Response:
    _require(card)
    return page(
        request,
        "site/card.html",
        card=card,
        wants=wants(card),
        wanted_by=wanted_by(card),
        kinds=card_traits.ability_kinds(card),
        rulings=rulings(Translator(language_of(request)), card),
    )


@router.get("/cards/{card}/face")
async def face(request: Request, card: str) -> Response:
    _require(card)
    return HTMLResponse(card_face(language_of(request), card))


@router.get("/aid")
async def player_aid(request: Request) -> Response:
    return page(request, "site/aid.html")


def _require(card: str) -> None:
    if card not in CARDS:
        raise NotFound("site.error.no_card")


@cache
def _all_cards(language: str) -> Markup:
    return fragment(
        language,
        "site/finder_cards.html",
        ability_kinds=card_traits.ability_kinds,
    )
