"""One ability in progress, and the small operations that abilities are compiled to."""

from redrising.engine.decision import Decision, build
from redrising.engine.state import Frame, State


class Run:
    """The working copy of an "ability" frame. All of it is public knowledge."""

    __slots__ = (
        "card",
        "here",
        "it",
        "memo",
        "origin",
        "other",
        "over",
        "pc",
        "seat",
        "there",
        "when",
    )

    def __init__(
        self,
        seat: int,
        card: str,
        when: str,
        here: str = "",
        over: str = "",
        pc: int = 0,
        it: str = "",
        there: str = "",
        origin: str = "",
        other: int = -1,
        memo: tuple[str, ...] = (),
    ) -> None:
        self.seat = seat
        self.card = card
        self.when = when  # "deploy" or "end"
        self.here = here
        self.over = over  # the face-up card that it landed on
        self.pc = pc  # the index of the current operation
        self.it = it  # the public name of the card last picked
        self.there = there  # where that card is now
        self.origin = origin  # where it came from
        self.other = other  # the seat being dealt with
        self.memo = memo  # what a step of several decisions has collected, or has left

    def frame(self) -> Frame:
        return (
            "ability",
            self.seat,
            self.card,
            self.when,
            self.here,
            self.over,
            self.pc,
            self.it,
            self.there,
            self.origin,
            self.other,
            self.memo,
        )

    def ask(
        self,
        kind: str,
        options: tuple[str, ...],
        card: str | None = None,
        location: str | None = None,
    ) -> Decision:
        if not options:
            return CANNOT
        return build(Decision, (self.seat, kind, options, self.card, card, location, None))

    def ask_other(self, kind: str, options: tuple[str, ...]) -> Decision:
        if not options:
            return CANNOT
        asker = None if self.other == self.seat else self.seat
        return build(Decision, (self.other, kind, options, self.card, None, None, asker))


CANNOT = Decision(-1, "", ())
NO_CHOICE = Decision(-1, "", ("",))

# What `Op.act` returns: how many operations to move by, or an exit.
BACK, AGAIN, NEXT = -1, 0, 1
STEP_DONE, IMPOSSIBLE, LAPSE = 1000, 1001, 1002


class Op:
    """At most one decision and its effect."""

    stacks_frames = False  # it leaves work for the machine, such as a chained deploy

    def ask(self, state: State, run: Run) -> Decision:
        """The choice, with no side effect: no options if it cannot happen, one if it just does."""
        return NO_CHOICE

    def act(self, state: State, run: Run, answer: str) -> int:
        raise NotImplementedError


class NeedsDeck(Op):
    def ask(self, state: State, run: Run) -> Decision:
        return NO_CHOICE if state.deck else CANNOT
