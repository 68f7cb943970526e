"""Everything that a game is, as plain data. Piles are tuples, so a copy shares them.

Cards are their string ids, so that options need no conversion; the scorer has its own bit masks.
"""

from dataclasses import dataclass
from typing import Any

from redrising.game.cards.terms import LOCATIONS, MAX_PLAYERS
from redrising.game.engine.decision import Decision
from redrising.game.engine.events import LogEntry

# Something still to happen: its name in machine.HANDLERS, then its arguments. Frames hold only
# what everybody knows; a choice that is half made in secret lives in `State.private`.
Frame = tuple[Any, ...]
# The log before the newest entry, then that entry's items. Copies of a game share their past.
Log = tuple[Any, ...] | None
# Observer, card, the seats that may hold it, and the hidden cards that it may be. See memory.py.
Trace = tuple[int, str, tuple[int, ...], tuple[str, ...]]

RULES_VERSION = 2  # rises when a fix changes play

_OPPONENTS = [
    [(*range(seat + 1, n), *range(seat)) for seat in range(n)] for n in range(MAX_PLAYERS + 1)
]


@dataclass(slots=True, init=False, repr=False, eq=False)
class State:
    """The mutable state of one game. Create it with `blank` or `copy`."""

    names: tuple[str, ...]
    houses: tuple[str | None, ...]
    variant: bool
    rules: int  # a stored turn is finished under the version that it began with

    hands: list[tuple[str, ...]]
    stacks: dict[str, tuple[str, ...]]  # bottom first
    face_down: frozenset[str]
    banished: tuple[str, ...]
    deck: tuple[str, ...]  # top first; a flipped card stays here until it moves
    helium: list[int]
    fleet: list[int]
    influence: list[int]
    sovereign: int | None

    phase: str
    turn: int
    round: int
    end_triggered: bool
    marks_moved: bool  # a track may have reached its end mark since they were last checked
    extra_turn: bool
    turn_starts: bool
    closed: tuple[str, ...]
    stopped: bool
    barred: str | None  # Loan Shark, during the turn bought from him
    banished_at_start: int | None
    hackers: tuple[str | None, ...]
    ends_shown: tuple[str, ...]  # by the seat now using its END abilities

    todo: list[Frame]  # the last is next; it is the one that asks `decision`
    decision: Decision | None
    private: tuple[str, ...]
    run: Any  # the waiting ability's frame, still unpacked; only a shortcut

    seen: dict[str, int]  # card -> mask of the observers who know where it lies
    traces: tuple[Trace, ...]
    log: Log
    disclosures: int

    key: bytes
    draws: int
    searching: bool  # pause at each roll and at the turn's end, for a bot's search

    @staticmethod
    def blank(
        names: tuple[str, ...], houses: tuple[str | None, ...], variant: bool, key: bytes
    ) -> "State":
        """An empty table, before the first turn."""
        new, players = State(), len(names)
        new.names, new.houses, new.variant, new.key = names, houses, variant, key
        new.hands = [()] * players
        new.stacks = dict.fromkeys(LOCATIONS, ())
        new.face_down = frozenset()
        new.helium, new.fleet, new.influence = [0] * players, [0] * players, [0] * players
        new.hackers = (None,) * players
        new.phase, new.round, new.rules = "play", 1, RULES_VERSION
        new.todo, new.seen = [], {}
        new.banished = new.deck = new.closed = new.ends_shown = new.private = new.traces = ()
        new.sovereign = new.barred = new.banished_at_start = new.decision = new.run = new.log = None
        new.turn = new.disclosures = new.draws = 0
        new.end_triggered = new.extra_turn = new.stopped = new.searching = False
        new.marks_moved = new.turn_starts = True
        return new

    def copy(self) -> "State":
        # Spelt out, because a loop over the fields is several times slower.
        new = State()
        new.names = self.names
        new.houses = self.houses
        new.variant = self.variant
        new.rules = self.rules
        new.hands = self.hands.copy()
        new.stacks = self.stacks.copy()
        new.face_down = self.face_down
        new.banished = self.banished
        new.deck = self.deck
        new.helium = self.helium.copy()
        new.fleet = self.fleet.copy()
        new.influence = self.influence.copy()
        new.sovereign = self.sovereign
        new.phase = self.phase
        new.turn = self.turn
        new.round = self.round
        new.end_triggered = self.end_triggered
        new.marks_moved = self.marks_moved
        new.extra_turn = self.extra_turn
        new.turn_starts = self.turn_starts
        new.closed = self.closed
        new.stopped = self.stopped
        new.barred = self.barred
        new.banished_at_start = self.banished_at_start
        new.hackers = self.hackers
        new.ends_shown = self.ends_shown
        new.todo = self.todo.copy()
        new.decision = self.decision
        new.private = self.private
        new.run = None
        new.seen = self.seen.copy()
        new.traces = self.traces
        new.log = self.log
        new.disclosures = self.disclosures
        new.key = self.key
        new.draws = self.draws
        new.searching = self.searching
        return new

    def note(self, *entry: object) -> None:
        self.log = (self.log,) + entry

    def note_secret(self, audience: int, entry: LogEntry, for_the_rest: LogEntry) -> None:
        self.log = (self.log, "secret", audience, entry, for_the_rest)

    def track(self, name: str) -> list[int]:
        values: list[int] = getattr(self, name)
        return values

    def opponents(self, seat: int) -> tuple[int, ...]:
        """The other seats, clockwise from this one."""
        return _OPPONENTS[len(self.hands)][seat]

    def ask(self, frame: Frame, decision: Decision) -> Decision:
        """Returns the decision, and puts its frame back on the stack to receive the answer."""
        self.todo.append(frame)
        return decision
