"""The package's static files, compressed once and kept in memory."""

import gzip
import hashlib
import mimetypes
from functools import lru_cache
from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from redrising.pages.markup import STATIC
from redrising.tools.errors import NotFound

# The system's own table is not to be trusted with these: Windows may call a script plain text.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}

router = APIRouter(include_in_schema=False)


class _File(NamedTuple):
    content: bytes
    packed: bytes
    etag: str
    media_type: str


@router.api_route("/static/{name:path}", methods=["GET", "HEAD"])
async def static_file(request: Request, name: str) -> Response:
    if name not in _names():
        raise NotFound("server.no_such_page")
    file = _read(name)
    stamped = "v" in request.query_params
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable" if stamped else "no-cache",
        "ETag": file.etag,
        "Vary": "Accept-Encoding",
    }
    if file.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(file.packed, 200, headers | {"Content-Encoding": "gzip"}, file.media_type)
    return Response(file.content, 200, headers, file.media_type)


@lru_cache(1)
def _names() -> frozenset[str]:
    return frozenset(p.relative_to(STATIC).as_posix() for p in STATIC.rglob("*") if p.is_file())


@lru_cache(None)
def _read(name: str) -> _File:
    path = STATIC / name
    content = path.read_bytes()
    media_type = _TYPES.get(path.suffix) or mimetypes.guess_type(name)[0]
    etag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
    return _File(content, gzip.compress(content), etag, media_type or "application/octet-stream")
