"""One address for several instances: each connection goes to the first of them that answers."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, suppress

from tests.server.process import Server


@asynccontextmanager
async def balancer(servers: Sequence[Server]) -> AsyncIterator[str]:
    """Gives its URL."""

    async def forward(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer):
            for server in servers:
                with suppress(ConnectionRefusedError):
                    replies, requests = await asyncio.open_connection("127.0.0.1", server.port)
                    await asyncio.gather(_copy(reader, requests), _copy(replies, writer))
                    return

    listener = await asyncio.start_server(forward, "127.0.0.1", 0)
    with closing(listener):
        yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"


async def _copy(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
    with closing(target), suppress(ConnectionError):
        while (data := await source.read(65536)) and not target.is_closing():
            target.write(data)
            await target.drain()
