"""Everything that a game is, as plain data. Piles are tuples, so a copy shares them."""

from typing import Any

from redrising.cards.terms import LOCATIONS
from redrising.engine.decision import Decision
from redrising.engine.events import Entry

# Something still to happen: its name in machine.HANDLERS, then its arguments. Frames hold only
# what everybody knows; a choice that is half made in secret lives in `State.private`.
Frame = tuple[Any, ...]
# The newest entry and the log before it. Copies of a game share their past.
Log = tuple[Entry, "Log"] | None
# Observer, card, the seats that may hold it, and the hidden cards that it may be. See memory.py.
Trace = tuple[int, str, tuple[int, ...], tuple[str, ...]]


class State:
    __slots__ = (
        "banished",
        "banished_at_start",
        "barred",
        "closed",
        "decision",
        "deck",
        "disclosures",
        "draws",
        "end_triggered",
        "ends_shown",
        "extra_turn",
        "face_down",
        "fleet",
        "hackers",
        "hands",
        "helium",
        "houses",
        "influence",
        "key",
        "log",
        "marks_moved",
        "names",
        "phase",
        "private",
        "round",
        "searching",
        "seen",
        "sovereign",
        "stacks",
        "stopped",
        "todo",
        "traces",
        "turn",
        "turn_starts",
        "variant",
    )

    def __init__(
        self, names: tuple[str, ...], houses: tuple[str | None, ...], variant: bool, key: bytes
    ) -> None:
        players = len(names)
        self.names = names
        self.houses = houses
        self.variant = variant

        self.hands: list[tuple[str, ...]] = [()] * players
        self.stacks: dict[str, tuple[str, ...]] = dict.fromkeys(LOCATIONS, ())  # bottom first
        self.face_down: frozenset[str] = frozenset()
        self.banished: tuple[str, ...] = ()
        self.deck: tuple[str, ...] = ()  # top first; a flipped card stays here until it moves
        self.helium = [0] * players
        self.fleet = [0] * players
        self.influence = [0] * players
        self.sovereign: int | None = None

        self.phase = "play"
        self.turn = 0
        self.round = 1
        self.end_triggered = False
        self.marks_moved = True  # a track has reached its end mark since they were last checked
        self.extra_turn = False
        self.turn_starts = True
        self.closed: tuple[str, ...] = ()
        self.stopped = False
        self.barred: str | None = None  # Loan Shark, during the turn bought from him
        self.banished_at_start: int | None = None
        self.hackers: tuple[str | None, ...] = (None,) * players
        self.ends_shown: tuple[str, ...] = ()  # by the seat now using its END abilities

        self.todo: list[Frame] = []  # the last is next; it is the one that asks `decision`
        self.decision: Decision | None = None
        self.private: tuple[str, ...] = ()

        self.seen: dict[str, int] = {}  # card -> mask of the observers who know where it lies
        self.traces: tuple[Trace, ...] = ()
        self.log: Log = None
        self.disclosures = 0

        self.key = key
        self.draws = 0
        self.searching = False  # pause at each roll and at the turn's end, for a bot's search

    def copy(self) -> "State":
        # Spelt out, because a loop over the slots is several times slower.
        new = State.__new__(State)
        new.names = self.names
        new.houses = self.houses
        new.variant = self.variant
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
        new.seen = self.seen.copy()
        new.traces = self.traces
        new.log = self.log
        new.disclosures = self.disclosures
        new.key = self.key
        new.draws = self.draws
        new.searching = self.searching
        return new

    def note(self, *entry: object) -> None:
        self.log = (entry, self.log)

    def note_secret(self, audience: int, entry: Entry, for_the_rest: Entry) -> None:
        self.log = (("secret", audience, entry, for_the_rest), self.log)

    def track(self, name: str) -> list[int]:
        return (
            self.helium if name == "helium" else self.fleet if name == "fleet" else self.influence
        )

    def opponents(self, seat: int) -> tuple[int, ...]:
        """Clockwise from this seat."""
        return (*range(seat + 1, len(self.hands)), *range(seat))

    def ask(self, frame: Frame, decision: Decision) -> str | None:
        """The only option, if there is just one. Otherwise the frame waits for its answer."""
        if len(decision.options) == 1:
            return decision.options[0]
        self.decision = decision
        self.todo.append(frame)
        return None
