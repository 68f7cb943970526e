"""Well-meant requests that FastAPI would turn away."""

from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send


@dataclass
class Tolerance:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        method = scope.get("method")
        if method == "HEAD":
            # A copy: the server must still know to leave the body out.
            scope = {**scope, "method": "GET"}
        elif method == "POST" and scope["path"].startswith("/api/"):
            # The API takes nothing else, whatever `curl -d` calls it.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
        await self.app(scope, receive, send)
