"""Where the pages live: at the root of a site, or under a sub-path.

A process serves one site, so the path is set once, and drawn HTML is cached by language alone.
"""

_root = ""
_files = ""


def mount_at(root: str, files: str = "") -> None:
    """Put every address under `root`. Call it before anything is drawn, as HTML is cached.

    `files` is the path, under the root, of the folder that holds `static/`.
    """
    global _root, _files
    _root, _files = root.rstrip("/"), files


def static_url(path: str) -> str:
    return f"{_root}{_files}/static/{path}"


def url(path: str) -> str:
    """The address of `path`, which begins with a slash."""
    return _root + path


def table_url(table_id: str, page: str = "") -> str:
    return url(f"/t/{table_id}/{page}" if page else f"/t/{table_id}")
