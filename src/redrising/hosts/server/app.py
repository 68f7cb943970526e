"""The whole web application, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from sqlalchemy import Engine
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from redrising.hosts.server import operations, static_files
from redrising.hosts.server.api import reference
from redrising.hosts.server.api import routes as api
from redrising.hosts.server.api.play import Shortcut
from redrising.hosts.server.gate import Gate
from redrising.hosts.server.problems import handle_problems
from redrising.hosts.server.routes import pad, site, table
from redrising.hosts.server.services.runtime import Runtime
from redrising.hosts.server.settings import Settings
from redrising.hosts.server.sockets import routes as sockets
from redrising.hosts.server.sockets.admission import Admission


def create_app(engine: Engine, settings: Settings) -> ASGIApp:
    """The application on an opened database, which it closes when it stops."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Any]]:
        async with Runtime(engine, settings.limits).running() as runtime:
            admission = Admission(settings.limits)
            yield {"runtime": runtime, "settings": settings, "admission": admission}

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    for area in (static_files, api, reference, sockets, operations, table, site, pad):
        app.include_router(area.router)
    app.add_middleware(GZipMiddleware, minimum_size=1500, compresslevel=4)
    handle_problems(app)
    return Gate(Shortcut(app), settings)
