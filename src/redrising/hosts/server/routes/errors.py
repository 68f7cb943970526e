"""The page for a dead link, a refusal or a fault."""

from http import HTTPStatus

from fastapi import Request, Response

from redrising.hosts.server.responses import page


def error_page(request: Request, status: int, message: str) -> Response:
    """`message` is already in the visitor's language."""
    if status == HTTPStatus.NOT_FOUND:
        kind = "not_found"
    else:
        kind = "broken" if status >= HTTPStatus.INTERNAL_SERVER_ERROR else "refused"
    return page(request, "site/error.html", status, kind=kind, message=message)
