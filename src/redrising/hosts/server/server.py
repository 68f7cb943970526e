"""Running the application on uvicorn."""

import errno
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from sqlalchemy import Engine

from redrising.errors import RedRisingError
from redrising.hosts.server.app import create_app
from redrising.hosts.server.collecting import Collector
from redrising.hosts.server.connections import GuardedHttp, Patrol
from redrising.hosts.server.settings import Settings
from redrising.hosts.server.sockets.admission import MAX_MESSAGE_BYTES
from redrising.hosts.server.sockets.compression import LeanSocket

log = logging.getLogger(__name__)

_SHUTDOWN_SECONDS = 5
_TICKS_PER_PATROL = 20  # uvicorn ticks ten times a second


class PortInUse(RedRisingError):
    pass


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise PortInUse("hosting.port_in_use", port=port) from None
        raise RedRisingError("hosting.cannot_listen", host=host, port=port, reason=error) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # its connections inherit this
    return listener


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready
        self._patrol = Patrol()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._collector = Collector()
        log.info("started")
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        log.info("stopping")
        self.lifespan.state["runtime"].tables.stop_waiting()
        await super().shutdown(sockets)

    async def on_tick(self, counter: int) -> bool:
        self._collector.tick(counter)
        if counter % _TICKS_PER_PATROL == 0:
            self._patrol(self.server_state.connections)
        return await super().on_tick(counter)


def serve(
    listener: socket.socket,
    engine: Engine,
    settings: Settings,
    trusted_proxies: list[str],
    on_ready: Callable[[], None],
) -> None:
    """Serve until SIGINT or SIGTERM, then finish the requests under way."""
    _allow_open_files(settings.limits.connections + 1000)
    # Moves wait on the database thread, which would wait 5 ms for each turn at the interpreter.
    sys.setswitchinterval(0.001)
    GuardedHttp.limits = settings.limits
    config = uvicorn.Config(
        create_app(engine, settings),
        http=GuardedHttp,
        ws=LeanSocket,
        ws_ping_interval=45,  # within the minute that proxies allow a quiet connection
        ws_max_size=MAX_MESSAGE_BYTES,
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=trusted_proxies,
        timeout_keep_alive=75,  # longer than proxies keep their idle connections
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    # Having stopped, uvicorn raises the signal again; a clean stop should exit with 0.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: None)
    _Server(config, on_ready).run([listener])
    log.info("stopped")


def _allow_open_files(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
