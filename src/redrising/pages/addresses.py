"""Where the pages live: at the root of a site, or under a sub-path."""

_root = ""


def mount_at(root: str) -> None:
    """Put every address under `root`. Call it before anything is drawn, as HTML is cached."""
    global _root
    _root = root.rstrip("/")


def url(path: str) -> str:
    """The address of `path`, which begins with a slash."""
    return _root + path


def table_url(table_id: str, page: str = "") -> str:
    return url(f"/t/{table_id}/{page}" if page else f"/t/{table_id}")
