"""The database as the event loop uses it: blocking calls run in threads, and fail in one way."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from redrising.tables import metrics
from redrising.tables.errors import Unavailable
from redrising.tables.storage import engines

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], T]


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.shared = engine.name == "postgresql"  # other instances may be writing too
        self.writes_failing = False
        self._failed_at = 0.0
        self._readers = ThreadPoolExecutor(3, "database-read")
        self._writer = ThreadPoolExecutor(1, "database-write")

    async def read(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._readers, self._run, self.engine.connect, query, args, kwargs
        )

    async def write(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `query` in a transaction, which is on disk when this returns.

        It may be run twice if the connection breaks, so it must check what it overwrites.
        """
        return await asyncio.get_running_loop().run_in_executor(
            self._writer, self._write, time.monotonic(), query, args, kwargs
        )

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    def _write(self, queued_at: float, query: Callable[..., T], args: Any, kwargs: Any) -> T:
        # Writes that queued behind a failing one would each wait out the same lock in turn.
        if queued_at < self._failed_at:
            raise Unavailable("server.storage_unavailable")
        try:
            result = self._run(lambda: engines.writing(self.engine), query, args, kwargs)
        except Unavailable:
            self._failed_at = time.monotonic()
            self.writes_failing = True
            raise
        self.writes_failing = False
        return result

    def _run(
        self,
        connect: Callable[[], AbstractContextManager[Connection]],
        query: Callable[..., T],
        args: Any,
        kwargs: Any,
        retry: bool = True,
    ) -> T:
        try:
            with connect() as connection:
                return query(connection, *args, **kwargs)
        except DBAPIError as error:
            if retry and error.connection_invalidated:  # it predates a restart of the database
                return self._run(connect, query, args, kwargs, retry=False)
            metrics.STORAGE_ERRORS.inc()
            log.error("database call failed", extra={"reason": engines.reason(error)})
            raise Unavailable("server.storage_unavailable") from None
