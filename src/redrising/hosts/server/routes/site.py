"""The site's pages, gathered for the app."""

from fastapi import APIRouter

from redrising.hosts.server.routes import aftergame, entry

router = APIRouter(include_in_schema=False)
for area in (entry, aftergame):
    router.include_router(area.router)
