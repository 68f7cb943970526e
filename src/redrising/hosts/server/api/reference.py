"""The OpenAPI document, and a page made from it that needs no script and no other host."""

import json
import re
from functools import cache
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.openapi.utils import get_openapi
from markupsafe import Markup, escape

from redrising.hosts.server.api import routes
from redrising.hosts.server.api.responses import json_response
from redrising.hosts.server.responses import page

DESCRIPTION = (
    "Play Red Rising from a program. Create or join a table without a token and the reply gives"
    " you one; send it from then on as `Authorization: Bearer`. Read the table, pick one of"
    " `view.decision.options`, and post it with the table's `version`."
)
_BOUNDS = {"minimum": "≥", "maximum": "≤", "exclusiveMaximum": "<"}
_LENGTHS = {"maxLength": "≤ {} characters", "minItems": "≥ {} items", "maxItems": "≤ {} items"}

router = APIRouter(prefix=routes.router.prefix, include_in_schema=False)


@cache
def openapi() -> dict[str, Any]:
    document = get_openapi(
        title="Red Rising", version="1", description=DESCRIPTION, routes=routes.router.routes
    )
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    document["security"] = [{"token": []}, {}]
    return document


@router.get("/openapi.json")
async def document() -> Response:
    return json_response(openapi())


@router.get("/docs")
async def reference(request: Request) -> Response:
    return page(request, "api/reference.html", api=openapi(), type_of=_type_of, prose=_prose)


def _prose(text: str) -> Markup:
    return Markup(re.sub("`(.+?)`", r"<code>\1</code>", str(escape(text))))


def _type_of(schema: dict[str, Any]) -> Markup:
    if "$ref" in schema:
        return Markup('<a href="#{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return Markup(" | ").join(map(_type_of, schema["anyOf"]))
    if "enum" in schema:
        return escape(" | ".join(map(json.dumps, schema["enum"])))
    name = escape(schema.get("type", "any"))
    if isinstance(inner := schema.get("items") or schema.get("additionalProperties"), dict):
        name += " of " + _type_of(inner)
    limits = [f"{sign} {int(schema[key])}" for key, sign in _BOUNDS.items() if key in schema]
    limits += [text.format(schema[key]) for key, text in _LENGTHS.items() if key in schema]
    return name + (f" ({', '.join(limits)})" if limits else "")
