"""What goes into the table service and what comes out of it. Plain data."""

import hashlib
import re
import secrets
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from redrising.game.engine.view import View

Status = Literal["lobby", "playing", "over"]
SeatKind = Literal["here", "friend", "bot"]
Level = Literal["easy", "medium", "hard"]

MAX_NAME_LENGTH = 24
MIN_TIMER_SECONDS, MAX_TIMER_SECONDS = 10, 7 * 24 * 3600


class Client(NamedTuple):
    """A browser or a program. Only the digest of its token is ever stored."""

    key: str
    address: str = ""  # where it connects from, for rate limits

    @classmethod
    def from_token(cls, token: str, address: str = "") -> "Client":
        return cls(hashlib.sha256(token.encode()).hexdigest()[:32], address)


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def new_id() -> str:
    return secrets.token_hex(8)


is_id = re.compile("[0-9a-f]{16}").fullmatch


@dataclass(frozen=True, slots=True)
class SeatPlan:
    kind: SeatKind
    name: str = ""  # blank: "Player 2" or "Bot 2"; a friend types their own
    level: Level = "medium"
    house: str | None = None  # None: at random


@dataclass(frozen=True, slots=True)
class Options:
    variant: bool = False
    aids: bool = True
    hints: bool = True
    timer: int | None = None  # seconds a turn; when they run out, a bot finishes that turn
    guided: bool = False


@dataclass(frozen=True, slots=True)
class FixedDeal:
    """A deal that is not left to chance: the guided game, puzzles and tests."""

    seed: int = 0
    position: dict[str, Any] | None = None  # its players are the seats, in order


@dataclass(frozen=True, slots=True)
class SeatInfo:
    name: str  # blank while the seat is open
    house: str | None  # in the lobby: the one chosen, if any
    open: bool  # still waits for a friend
    bot: str | None  # the level of the bot that plays it now
    stand_in: bool  # a person's seat, which a bot plays until they take it back
    mine: bool
    away: bool  # its person has not been connected for a while
    can_hand_over: bool  # this viewer may give it to a bot
    can_take_back: bool


@dataclass(slots=True)  # one is made for every message, and a frozen one takes thrice as long
class Scene:
    """All that one viewer is told about a table."""

    id: str
    status: Status
    options: Options
    seats: tuple[SeatInfo, ...]  # once play starts, in the engine's order
    mine: tuple[int, ...]  # empty for a spectator
    seat: int | None  # whose view this is; None for a spectator and behind the curtain
    curtain: int | None  # on a shared screen: the seat that should be handed it
    view: View | None  # None in the lobby
    version: int  # names this state in a move; it counts nothing that the viewer cannot see
    rewinds: int  # rises whenever events are taken back
    undo_seat: int | None  # the one of `mine` that may take its last answer back
    deadline: float | None  # Unix time at which the turn timer runs out
    restarted: bool  # a rules fix made this turn start again
    fixed: bool  # the deal was chosen rather than random
    result: dict[str, Any] | None
    rematch: str | None  # the next table's id
    invitation: str | None  # path of the invitation, for those seated, in the lobby
    seat_links: dict[int, str] = field(default_factory=dict)  # paths that carry `mine` elsewhere
    timed_out: bool = False  # the timer ran out on `seat`, and a bot gave its last answer


@dataclass(frozen=True, slots=True)
class Listing:
    """One line in a client's list of games."""

    id: str
    status: Status
    names: tuple[str, ...]
    mine: tuple[int, ...]
    my_turn: bool
    round: int
    totals: tuple[int, ...]  # empty until the game is over
    winners: tuple[int, ...]
    updated_at: float
