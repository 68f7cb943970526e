"""Red Rising, the board game. The public surface is listed in docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from redrising import bots, coach, records
    from redrising.errors import IllegalMove, InvalidPosition, InvalidSave, RedRisingError
    from redrising.game.engine.decision import Decision
    from redrising.game.engine.events import Event
    from redrising.game.engine.game import RULES_VERSION, Game
    from redrising.game.engine.view import View
    from redrising.game.scoring import score

__all__ = [
    "RULES_VERSION",
    "Decision",
    "Event",
    "Game",
    "IllegalMove",
    "InvalidPosition",
    "InvalidSave",
    "RedRisingError",
    "View",
    "bots",
    "coach",
    "records",
    "score",
]

_HOMES = {
    "RULES_VERSION": "game.engine.game",
    "Decision": "game.engine.decision",
    "Event": "game.engine.events",
    "Game": "game.engine.game",
    "IllegalMove": "errors",
    "InvalidPosition": "errors",
    "InvalidSave": "errors",
    "RedRisingError": "errors",
    "View": "game.engine.view",
    "score": "game.scoring",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `redrising score` does not wait for the engine and the bots.
    if name in ("bots", "coach", "records"):
        return import_module(f"redrising.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'redrising' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"redrising.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return list(__all__)
