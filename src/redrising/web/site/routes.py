"""The site's pages, gathered for the app."""

from fastapi import APIRouter

from redrising.web.site import companion, entry

router = APIRouter(include_in_schema=False)
for area in (entry, companion):
    router.include_router(area.router)
