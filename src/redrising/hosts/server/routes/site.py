"""The site's pages, gathered for the app."""

from fastapi import APIRouter

from redrising.hosts.server.routes import aftergame, clubs, daily, entry, players, slow_play

router = APIRouter(include_in_schema=False)
for area in (entry, aftergame, clubs, daily, players, slow_play):
    router.include_router(area.router)
