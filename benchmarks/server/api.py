"""A lean client of the JSON API, which tries again where the API says that this is safe."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
from pydantic_core import from_json, to_json

from benchmarks.server.stage import PATIENCE_SECONDS, require
from tests.server.process import Server

TABLES = "/api/v1/tables"
NO_REPLY = "no reply"
_RETRY_SECONDS = 0.1

Json = dict[str, Any]


class NotNow(Exception):
    """A 503, with its error code, or no reply at all."""


class Api:
    def __init__(self, session: aiohttp.ClientSession, servers: Sequence[Server]) -> None:
        self.session = session
        self.urls = [server.url for server in servers]
        self.setbacks: Counter[str] = Counter()
        self.restarted_at = 0.0

    def is_overdue(self, asked_at: float, seconds: float = PATIENCE_SECONDS) -> bool:
        """Counted from the last restart: a reply that waits for a bot may outlast short lives."""
        return time.monotonic() - max(asked_at, self.restarted_at) > seconds

    async def once(self, path: str, token: str, body: Json | None = None) -> Json:
        """GET, or POST `body`, at any one of the instances. A refusal fails the trial."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        method, data = ("GET", None) if body is None else ("POST", to_json(body))
        url = random.choice(self.urls) + TABLES + path
        try:
            async with self.session.request(method, url, data=data, headers=headers) as response:
                content = await response.read()
        except (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
            self.setbacks[NO_REPLY] += 1
            raise NotNow(NO_REPLY) from None
        if response.status not in (200, 201, 503):
            require(False, f"{method} {path} {body} got {response.status}: {content[:200]!r}")
        reply: Json = from_json(content)
        if response.status == 503:
            error = reply["error"]
            require(error["message"] and "Retry-After" in response.headers, f"unclear: {error}")
            self.setbacks[error["code"]] += 1
            raise NotNow(error["code"])
        return reply

    async def call(self, path: str, token: str, body: Json | None = None) -> Json:
        asked_at = time.monotonic()
        while True:
            try:
                return await self.once(path, token, body)
            except NotNow as setback:
                require(not self.is_overdue(asked_at), f"{path} still gets: {setback}")
                await asyncio.sleep(_RETRY_SECONDS)

    async def is_healthy(self) -> bool:
        async with self.session.get(f"{self.urls[0]}/healthz") as response:
            return response.status == 200


@asynccontextmanager
async def open_api(*servers: Server) -> AsyncIterator[Api]:
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=PATIENCE_SECONDS),
    ) as session:
        yield Api(session, servers)
