"""Pages as HTTP responses."""

from fastapi import Request
from fastapi.responses import HTMLResponse

from redrising.hosts.server.context import language_of
from redrising.pages.rendering import fragment


def page(
    request: Request, template: str, /, status_code: int = 200, **context: object
) -> HTMLResponse:
    """A template in the visitor's language. Pages differ by visitor, so none is stored."""
    html = fragment(language_of(request), template, here=request.url.path, **context)
    return HTMLResponse(html, status_code, headers={"Cache-Control": "no-store"})
