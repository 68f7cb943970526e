"""A position as plain data."""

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
    no_flip: bool = False  # `"hacker": null` was stated: there was no card for Hacker to flip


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
    # For scoring a cardboard game: counts that stand in for a board or pile that is not listed
    facts: dict[str, int] = field(default_factory=dict)
    board_listed: bool = True
    banished_listed: bool = True
