"""What the API accepts."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from redrising.game.cards.terms import MAX_PLAYERS, MIN_PLAYERS
from redrising.tools.table.model import (
    MAX_NAME_LENGTH,
    MAX_TIMER_SECONDS,
    MIN_TIMER_SECONDS,
    Level,
    SeatKind,
)

House = Literal["apollo", "ceres", "diana", "jupiter", "mars", "minerva"]
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Word = Annotated[str, Field(min_length=1, max_length=64)]
Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class NewSeat(Strict):
    kind: SeatKind
    """`here` is played by the caller; `friend` stays open until somebody joins."""
    name: Name = ""
    level: Level = "medium"
    """For a bot."""
    house: House | None = None
    """Left out, it is drawn at random."""


class TableOptions(Strict):
    variant: bool = False
    """The publisher's optional variant."""
    aids: bool = True
    """Whether pages show scores and what cards would add."""
    hints: bool = True
    """Whether players may ask the coach."""
    timer: Annotated[int, Field(ge=MIN_TIMER_SECONDS, le=MAX_TIMER_SECONDS)] | None = None
    """Seconds for a turn. When they run out, a bot finishes that turn."""


class Deal(Strict):
    seed: Annotated[int, Field(ge=0, lt=2**53)] = 0
    position: dict[str, Any] | None = None
    """A position to start from, with one player for each seat."""


class NewTable(Strict):
    seats: Annotated[list[NewSeat], Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    """Clockwise. When the game starts, the table is turned so that the first player has seat 0."""
    options: TableOptions = TableOptions()
    deal: Deal | None = None
    """Only on a server started with `--allow-fixed-deals`."""


class Move(Strict):
    version: Count
    """The table's `version` that this answers."""
    option: Word
    """One of `view.decision.options`."""
    id: Word | None = None
    """Your own name for the move. Sent again under the same name, it counts once."""
    seat: SeatNumber | None = None
    """Left out, it is whichever of your seats is asked."""


class Undo(Strict):
    seat: SeatNumber
    version: Count
    """The table's `version` as that seat sees it."""


class Join(Strict):
    key: Word
    """What follows `#` in the invitation."""
    name: Name


class Carry(Strict):
    key: Word
    """What follows `#` in one of `seat_links`."""


class HandOver(Strict):
    seat: SeatNumber
    level: Level = "medium"


class OneSeat(Strict):
    seat: SeatNumber
