"""The pad's service worker, which may only serve addresses below its own."""

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from redrising.pages.markup import STATIC

router = APIRouter(include_in_schema=False)


@router.get("/pad-worker.js")
async def pad_worker() -> Response:
    return FileResponse(STATIC / "pad/service-worker.js", headers={"Cache-Control": "no-cache"})
