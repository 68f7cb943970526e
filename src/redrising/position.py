"""A position: one picture of the table, for the scorer and the engine. See docs/positions.md."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class PlayerPosition:
    name: str = ""
    house: str | None = None
    hand: tuple[str, ...] = ()
    helium: int = 0
    fleet: int = 0
    influence: int = 0
    sovereign: bool = False
    hacker: str | None = None
    wild: dict[str, str | None] = field(default_factory=dict)


@dataclass(slots=True)
class Position:
    players: tuple[PlayerPosition, ...]
    stacks: tuple[tuple[str, ...], ...] = ((), (), (), ())  # in the order of LOCATIONS
    face_down: frozenset[str] = frozenset()
    banished: tuple[str, ...] = ()
    banished_at_start: int | None = None
    # For play only
    deck: tuple[str, ...] = ()
    exact_deck: bool = False
    turn: int = 0
    round: int = 1
    end_triggered: bool = False
    extra_turn: bool = False
    variant: bool = False
