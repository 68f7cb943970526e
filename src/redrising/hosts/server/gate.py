"""What every request passes first: host, origin, identity and size. Plain ASGI, for speed."""

import asyncio
import logging
import re
import time
from functools import lru_cache, partial

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from redrising.hosts.server import addresses
from redrising.hosts.server.context import language_of
from redrising.hosts.server.problems import Fault, Unauthorised, describe, problem_response
from redrising.hosts.server.services import metrics
from redrising.hosts.server.settings import Settings
from redrising.tools.errors import Forbidden, Refusal, TooLarge, Unavailable
from redrising.tools.table.model import Client, new_secret

log = logging.getLogger(__name__)

CLIENT_COOKIE = "rr_client"
MAX_BODY_BYTES = 64_000
MAX_UPLOAD_BYTES = 2_000_000

_UPLOAD_PATHS = ("/replay", "/pad")
_ANONYMOUS_PATHS = ("/static/", "/healthz", "/metrics", "/favicon")
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; each visit renews it
_TOKEN = rb"([A-Za-z0-9_-]{22,128})"
_BEARER = re.compile(rb"(?i:bearer) +" + _TOKEN)
_COOKIE = re.compile(rb"(?:^|;) *%s=%s *(?:;|$)" % (CLIENT_COOKIE.encode(), _TOKEN))
_SECURITY_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
        b" form-action 'self'; frame-ancestors 'none'",
    ),
    # With "no-referrer", browsers would send our own forms with the origin "null".
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-opener-policy", b"same-origin"),
]

Headers = dict[bytes, bytes]


class Gate:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._public_url = (settings.public_url or "").encode()
        self._answers_to = lru_cache(256)(partial(addresses.answers_to, settings))
        self._count = lru_cache(None)(metrics.RESPONSES.labels)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers: Headers = dict(scope["headers"])
        secure = scope["scheme"] in ("https", "wss") or self._public_url.startswith(b"https")
        added = list(_SECURITY_HEADERS if secure else _SECURITY_HEADERS[:-1])
        if secure:
            added.append((b"strict-transport-security", b"max-age=15552000"))
        started, status = time.perf_counter(), 0

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                if b"cache-control" not in dict(message["headers"]):
                    added.append((b"cache-control", b"no-store"))
                message["headers"] = [*message["headers"], *added]
            await send(message)

        try:
            try:
                self._check_source(scope, headers)
                if cookie := _identify(scope, headers):
                    added.append((b"set-cookie", cookie + (b"; Secure" if secure else b"")))
                if scope["type"] == "http" and scope["method"] not in ("GET", "HEAD"):
                    receive = await _read_body(scope, headers, receive)
            except Refusal as refusal:
                await _refuse(scope, refusal, receive, send_with_headers)
            else:
                await self._app(scope, receive, send_with_headers)
        except asyncio.CancelledError:  # it outlasted the time allowed for shutting down
            if status or scope["type"] != "http":
                raise
            await _refuse(scope, Unavailable("server.stopping"), receive, send_with_headers)
        except Exception:
            log.exception("a request failed", extra={"route": _route(scope)})
            if not status and scope["type"] == "http":
                await _refuse(scope, Fault("server.fault"), receive, send_with_headers)
        if status:
            self._count(status).inc()
            level = logging.INFO if status in (403, 413, 429) or status >= 500 else logging.DEBUG
            if log.isEnabledFor(level):
                facts = {"method": scope["method"], "route": _route(scope), "status": status}
                milliseconds = round((time.perf_counter() - started) * 1000, 1)
                log.log(level, "request", extra=facts | {"ms": milliseconds})

    def _check_source(self, scope: Scope, headers: Headers) -> None:
        host = headers.get(b"host", b"")
        if not self._answers_to(host[:300].decode("latin-1")):
            raise Refusal("server.unknown_host")
        if scope.get("method") in ("GET", "HEAD"):
            return
        origin = headers.get(b"origin")
        if origin is None:
            foreign = headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site")
        else:
            # A proxy that ends TLS may not say so, but plain HTTP never speaks for HTTPS.
            own = [self._public_url, b"https://" + host]
            if scope["scheme"] in ("http", "ws") and own[0] != own[1]:
                own.append(b"http://" + host)
            foreign = not origin or origin not in own
        if foreign:
            raise Forbidden("server.foreign_origin")


def _identify(scope: Scope, headers: Headers) -> bytes | None:
    """Note who is asking, and give the cookie to set, if any."""
    state, path = scope["state"], scope["path"]
    authorization = headers.get(b"authorization", b"")
    renew = False
    # Other schemes are left to a proxy that guards the site with a password.
    if authorization[:6].lower() == b"bearer":
        if not (found := _BEARER.fullmatch(authorization)):
            raise Unauthorised("server.bad_token")
        token = found[1].decode()
    elif found := _COOKIE.search(headers.get(b"cookie", b"")):
        token, renew = found[1].decode(), path == "/"
    else:
        token = state["issued_token"] = new_secret()
        renew = not path.startswith(_ANONYMOUS_PATHS)
    host = scope["client"][0] if scope.get("client") else ""
    state["client"] = _client(token, host)
    if not renew:
        return None
    flags = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    return f"{CLIENT_COOKIE}={token}; {flags}".encode()


@lru_cache(4096)
def _client(token: str, host: str) -> Client:
    return Client.from_token(token, addresses.subscriber(host))


async def _read_body(scope: Scope, headers: Headers, receive: Receive) -> Receive:
    """Take in the whole body, within its limit, and give a way to receive it again."""
    limit = MAX_UPLOAD_BYTES if scope["path"].startswith(_UPLOAD_PATHS) else MAX_BODY_BYTES
    declared = headers.get(b"content-length", b"")
    size = int(declared[-18:]) if declared.isdigit() else 0
    body, more = bytearray(), True
    while more and size <= limit:
        message = await receive()
        if message["type"] != "http.request":  # the client left, or was dropped as too slow
            raise Refusal("server.bad_request")
        body += message.get("body", b"")
        size, more = len(body), message.get("more_body", False)
    if size > limit:
        raise TooLarge("server.too_large", kilobytes=limit // 1000)
    unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again


async def _refuse(scope: Scope, refusal: Refusal, receive: Receive, send: Send) -> None:
    connection = HTTPConnection(scope)
    if scope["type"] == "websocket":
        describe(refusal, "en")
        await send({"type": "websocket.close", "code": 1008})  # the handshake gets a 403
    elif refusal.code == "unknown_host":  # a page's styles would be refused too
        message = describe(refusal, language_of(connection))["message"]
        await PlainTextResponse(message, refusal.status)(scope, receive, send)
    else:
        await problem_response(connection, refusal)(scope, receive, send)


def _route(scope: Scope) -> str:
    """The route's pattern. The path itself holds an id, which is enough to watch a game."""
    return str(getattr(scope.get("route"), "path", None) or scope.get("route_name", "other"))
