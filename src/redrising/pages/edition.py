"""Whether a server stands behind the pages. In the pocket edition, one device is all there is."""

_has_server = True


def go_without_server() -> None:
    """Call it before anything is drawn, as HTML is cached."""
    global _has_server
    _has_server = False


def has_server() -> bool:
    return _has_server
