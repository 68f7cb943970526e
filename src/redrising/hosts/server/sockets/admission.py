"""Opening and closing a socket, within the limit for one address."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic_core import to_json
from starlette.websockets import WebSocketState

from redrising.hosts.server.context import client_of, language_of
from redrising.hosts.server.problems import describe
from redrising.hosts.server.services import metrics
from redrising.hosts.server.services.limits import Limits
from redrising.tools.errors import Refusal, TooMany

MAX_MESSAGE_BYTES = 4096


class Admission:
    def __init__(self, limits: Limits) -> None:
        self._limit = limits.connections_per_address
        self._open: Counter[str] = Counter()
        metrics.SOCKETS.set_function(self._open.total)

    def enter(self, address: str) -> None:
        self._open[address] += 1
        if self._open[address] > self._limit:
            raise TooMany("server.too_many_connections")

    def leave(self, address: str) -> None:
        self._open[address] -= 1
        if not self._open[address]:
            del self._open[address]


@asynccontextmanager
async def admitted(socket: WebSocket) -> AsyncIterator[None]:
    """Accept the socket. A refusal that escapes is sent, and closes it with 4000 + its status."""
    admission: Admission = socket.scope["state"]["admission"]
    address = client_of(socket).address
    await socket.accept()
    try:
        admission.enter(address)
        yield
    except* WebSocketDisconnect:
        pass
    except* Refusal as group:
        refusal = group.exceptions[0]
        assert isinstance(refusal, Refusal)
        with suppress(WebSocketDisconnect):
            problem = describe(refusal, language_of(socket))
            await send(socket, {"type": "error", "id": None, **problem})
            await socket.close(4000 + refusal.status)
    finally:
        admission.leave(address)


async def send(socket: WebSocket, message: object) -> None:
    """Waits while the client is not reading, so nothing piles up for it."""
    text = to_json(message).decode()
    if WebSocketState.DISCONNECTED in (socket.client_state, socket.application_state):
        raise WebSocketDisconnect
    try:
        await socket.send_text(text)
    except RuntimeError as error:  # uvicorn has closed it, and not told us yet
        raise WebSocketDisconnect from error


async def receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""
