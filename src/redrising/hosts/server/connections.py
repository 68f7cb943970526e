"""Limits on raw connections, which uvicorn leaves open: their number, heads, and dead weight."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterable
from ipaddress import ip_address
from typing import Any, ClassVar

from starlette.responses import JSONResponse
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from redrising.hosts.server.addresses import subscriber
from redrising.hosts.server.problems import describe
from redrising.hosts.server.services.limits import Limits
from redrising.tools.errors import TooMany

MAX_HEAD_BYTES = 32_000
PATIENCE_SECONDS = 30  # for a request to arrive whole, and for a client to read what it is sent
_MAX_UNSENT_BYTES = 4_000_000
_REFUSING_AT_ONCE = 200  # past these, a connection is dropped without a word
_HEAD_TOO_LARGE = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-length: 0\r\nconnection: close\r\n\r\n"
)


class _Corked:
    """Sends a response's head and body in one system call rather than two."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport = transport
        self._loop = loop
        self._held: list[bytes] = []

    def __getattr__(self, name: str) -> Any:
        self.flush()
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        self._held.append(data)
        if len(self._held) > 1:
            self.flush()
        elif b"\r\ncontent-length: " not in data:  # else its body follows at once
            self._loop.call_soon(self.flush)

    def flush(self) -> None:
        data, self._held = b"".join(self._held), []
        if data and not self._transport.is_closing():
            self._transport.write(data)


class GuardedHttp(HttpToolsProtocol):
    limits: ClassVar[Limits] = Limits()
    _by_address: ClassVar[Counter[str]] = Counter()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._corked: Any = _Corked(transport, self.loop)
        self.asking_since: float | None = time.monotonic()
        self._head_bytes = 0
        # A private address may be a proxy that speaks for everybody.
        public = self.client is not None and ip_address(self.client[0]).is_global
        self._address = subscriber(self.client[0]) if self.client and public else ""
        excess = len(self.connections) - self.limits.connections
        if self._address:
            self._by_address[self._address] += 1
            own = self._by_address[self._address]
            excess = max(excess, own - self.limits.connections_per_address)
        if excess > _REFUSING_AT_ONCE:
            transport.abort()
        elif excess > 0:
            problem = {"error": describe(TooMany("server.too_many_connections"), "en")}
            self.app = JSONResponse(problem, 503, {"Connection": "close", "Retry-After": "5"})
            self.ws_protocol_class = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._release()  # sockets are counted once the proxy's word on their address is known
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        if self._head_bytes > MAX_HEAD_BYTES:
            return
        self.asking_since = self.asking_since or time.monotonic()
        self._chunk_bytes = len(data)
        super().data_received(data)
        if self.asking_since is not None and self._in_head():
            self._head_bytes += len(data)
            if self._head_bytes > MAX_HEAD_BYTES:
                self._refuse_head()

    def on_headers_complete(self) -> None:
        if self._head_bytes + self._chunk_bytes > MAX_HEAD_BYTES and self._head_is_too_large():
            self._head_bytes = MAX_HEAD_BYTES + 1
            self._refuse_head()
            raise ValueError("the head is too large")  # which stops the parser
        self._head_bytes = 0
        super().on_headers_complete()
        if self.cycle is not None:
            self.cycle.transport = self._corked

    def on_message_complete(self) -> None:
        self.asking_since = None
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._corked.flush()  # the reply to HEAD has a length and no body
        super().on_response_complete()

    def send_400_response(self, msg: str) -> None:
        if not self.transport.is_closing():
            super().send_400_response(msg)

    def _head_is_too_large(self) -> bool:
        sizes = [len(name) + len(value) for name, value in self.headers]
        return len(self.url) + sum(sizes) > MAX_HEAD_BYTES

    def _in_head(self) -> bool:
        """Rather than in its body."""
        return self.cycle is None or self.cycle.scope is not self.scope

    def _refuse_head(self) -> None:
        if not self.transport.is_closing():
            self.transport.write(_HEAD_TOO_LARGE)
            self.transport.close()

    def _release(self) -> None:
        if address := self._address:
            self._address = ""
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]


class Patrol:
    """Drops connections that only take up room. Closing would wait for them to read first."""

    def __init__(self, patience: float = PATIENCE_SECONDS) -> None:
        self._patience = patience
        self._unsent: dict[Any, tuple[int, float]] = {}

    def __call__(self, connections: Iterable[Any]) -> None:
        now, before = time.monotonic(), self._unsent
        self._unsent = {}
        for connection in list(connections):
            since = getattr(connection, "asking_since", None) or now
            if size := connection.transport.get_write_buffer_size():
                last_size, last_read = before.get(connection, (size, now))
                since = now if size < last_size else last_read
                self._unsent[connection] = (size, since)
            if now - since > self._patience or size > _MAX_UNSENT_BYTES:
                connection.transport.abort()
