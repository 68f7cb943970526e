"""Optional parts of the product say how to install them."""

from importlib.util import find_spec

from redrising.errors import RedRisingError


class MissingExtra(RedRisingError, ImportError):
    """The feature needs a package that is not installed."""


def require_extra(extra: str, module: str) -> None:
    if find_spec(module) is None:
        raise MissingExtra("simulate.error.missing_extra", extra=extra, module=module)
