"""A table's state, which is a fold of its log. Nothing here changes in place.

An entry is a JSON object with any of these keys, which take effect in this order:

    format    the stored format's version, in the first entry
    seating   the whole new seating
    restart   true: the current turn starts again, because a rules fix broke its answers
    undo      the last answer is taken back; true if anybody else could see that
    answer    [seat, option], with `move`: [id, version], `final` if it cannot be undone,
              and `late` if a bot gave it because the timer had run out
    log       the engine's log entries that followed
    snapshot  the game at the start of a new turn, or at its end, with `result`
    clock     [seat, Unix time]: the table has been waiting for that seat since then
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from redrising.errors import IllegalMove, InvalidSave
from redrising.game.engine.decision import Decision
from redrising.game.engine.events import LogEntry
from redrising.game.engine.game import Game
from redrising.tools.table.model import Status
from redrising.tools.table.seating import Seating

FORMAT = 1
TURNS_IN_MEMORY = 3  # how far back undo can reach; older turns are only on disk

Entry = dict[str, Any]


class Clock(NamedTuple):
    seat: int
    since: float


class Step(NamedTuple):
    seat: int
    option: str
    final: bool
    log_length: int  # before it
    clock: Clock  # before it


class Turn(NamedTuple):
    snapshot: dict[str, Any]
    log_length: int
    steps: tuple[Step, ...] = ()


class State(NamedTuple):
    seating: Seating
    revision: int = 0  # counts every entry, so it is secret: see `version`
    turns: tuple[Turn, ...] = ()
    log: tuple[LogEntry, ...] = ()
    clock: Clock = Clock(0, 0)
    result: dict[str, Any] | None = None
    restarted: bool = False
    rewinds: int = 0
    public_steps: int = 0
    own_steps: tuple[int, ...] = ()
    timed_out: frozenset[int] = frozenset()  # seats whose last answer the timer had a bot give

    @property
    def status(self) -> Status:
        return "over" if self.result else "playing" if self.turns else "lobby"

    def version(self, seat: int | None) -> int:
        """Rises with all that `seat` can see happen, and with nothing else.

        A count of everybody's answers would show that somebody was asked to block, or had more
        than one card to choose from.
        """
        return self.public_steps + (0 if seat is None else self.own_steps[seat])

    @property
    def undoable(self) -> Step | None:
        """The last answer, if it may be taken back."""
        for turn in self.turns[:-3:-1]:
            if turn.steps:
                return None if turn.steps[-1].final else turn.steps[-1]
        return None

    def after(self, entry: Entry, keep_turns: int = TURNS_IN_MEMORY) -> "State":
        seating, revision, turns, log, clock, result, restarted, rewinds, public, own, late = self
        if "seating" in entry:
            seating = Seating.from_dict(entry["seating"])
            own = own or (0,) * len(seating.seats)
            public += 1
        if "restart" in entry:
            turns = (*turns[:-1], turns[-1]._replace(steps=()))
            log = log[: turns[-1].log_length]
            restarted, rewinds, public = True, rewinds + 1, public + 1
        if "undo" in entry:
            *earlier, turn = turns if turns[-1].steps else turns[:-1]
            step = turn.steps[-1]
            turns = (*earlier, turn._replace(steps=turn.steps[:-1]))
            log, clock, own = log[: step.log_length], step.clock, _counted(own, step.seat)
            rewinds, public = rewinds + entry["undo"], public + entry["undo"]
        if "answer" in entry:
            seat, option = entry["answer"]
            snapshot, log_length, steps = turns[-1]
            step = Step(seat, option, "final" in entry, len(log), clock)
            turns = (*turns[:-1], Turn(snapshot, log_length, (*steps, step)))
            own = _counted(own, seat)
            late = late | {seat} if "late" in entry else late and late - {seat}
        if "log" in entry:
            log += frozen(entry["log"])
            public += len(entry["log"])
        if "snapshot" in entry:
            turns = (*turns[1 - keep_turns :], Turn(entry["snapshot"], len(log)))
            result, restarted = entry.get("result"), False
        if "clock" in entry:
            clock = Clock(*entry["clock"])
        return State(
            seating, revision + 1, turns, log, clock, result, restarted, rewinds, public, own, late
        )

    def game(self) -> Game | None:
        """The game, from its last snapshot. `IllegalMove` if the rules have changed under it."""
        if not self.turns:
            return None
        turn = self.turns[-1]
        game = Game.restore(turn.snapshot, self.log[: turn.log_length], trusted=True)
        made: list[LogEntry] = []
        for step in turn.steps:
            made += _replay(game, step.seat, step.option)
        if turn.steps and (game.turn_starts or tuple(made) != self.log[turn.log_length :]):
            raise IllegalMove("server.turn_restarted")
        return game


def follow(game: Game | None, entries: Iterable[Entry], state: State) -> Game | None:
    """`state.game()`, but quicker for one who has the game from just before `entries`."""
    if game is None:
        return state.game()
    game = game.clone()
    for entry in entries:
        if "undo" in entry or "restart" in entry:
            return state.game()
        if "answer" in entry:
            try:
                made = _replay(game, *entry["answer"])
            except IllegalMove:
                return state.game()
            if tuple(made) != frozen(entry.get("log", ())):
                return state.game()
    return game


def _replay(game: Game, seat: int, option: str) -> list[LogEntry]:
    if game.decision is None or game.decision.seat != seat:
        raise IllegalMove("server.turn_restarted")
    return game.apply_logged(option)


def fold(state: State | None, entries: Iterable[Entry], keep_turns: int = TURNS_IN_MEMORY) -> State:
    for entry in entries:
        if entry.get("format", FORMAT) > FORMAT:
            raise InvalidSave("server.newer_table")
        state = (state or State(Seating.from_dict(entry["seating"]))).after(entry, keep_turns)
    if state is None:
        raise InvalidSave("server.damaged_table")
    return state


def bot_level(state: State, decision: Decision, now: float) -> str | None:
    """The level of the bot that should answer `decision`, if one should."""
    if level := state.seating.seats[decision.seat].bot:
        return level
    deadline = deadline_of(state)
    return "medium" if deadline is not None and now >= deadline else None


def deadline_of(state: State) -> float | None:
    timer = state.seating.options.timer
    if timer is None or state.status != "playing" or state.seating.seats[state.clock.seat].bot:
        return None
    return state.clock.since + timer


def frozen(items: Any) -> tuple[Any, ...]:
    """Log entries as the engine makes them: JSON turns their tuples into lists."""
    if type(items) is tuple:
        return items
    return tuple([frozen(item) if type(item) is list else item for item in items])


def _counted(counts: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return (*counts[:seat], counts[seat] + 1, *counts[seat + 1 :])
