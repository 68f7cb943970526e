"""What every bot does first with a view."""

from hashlib import blake2b

from redrising.errors import RedRisingError
from redrising.game.engine.decision import Decision
from redrising.game.engine.view import View


def decision_of(view: View) -> Decision:
    if view.decision is None:
        raise RedRisingError("bots.nothing_to_decide")
    return view.decision


def derived_seed(*parts: object) -> int:
    """A number that the parts fix on every machine, unlike `hash`."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest(), "big")
