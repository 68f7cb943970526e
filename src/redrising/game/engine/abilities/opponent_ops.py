"""Operations that pick other players, and those that change their tracks."""

from collections.abc import Callable, Sequence

from redrising.game.cards.catalogue import matching
from redrising.game.cards.match import Match
from redrising.game.cards.terms import HELIUM, TRACKS, starting_hand_size
from redrising.game.engine import moves
from redrising.game.engine.abilities.run import BACK, LAPSE, NEXT, STEP_DONE, Op, Run
from redrising.game.engine.decision import NO, SEAT_OF, SEATS, YES, YES_NO, Decision
from redrising.game.engine.state import State

Seats = Callable[[State, int], Sequence[int]]  # whom an ability of this seat concerns, in order


def everybody(state: State, seat: int) -> Sequence[int]:
    return (seat, *state.opponents(seat))


def in_reach(state: State, seat: int) -> Sequence[int]:
    """The opponents whose hands can be attacked."""
    return [
        other
        for other in state.opponents(seat)
        if len(state.hands[other])
        > (starting_hand_size(state.houses[other]) if state.variant else 0)
    ]


def neighbours_in_reach(state: State, seat: int) -> Sequence[int]:
    opponents = state.opponents(seat)
    return [other for other in in_reach(state, seat) if other in (opponents[0], opponents[-1])]


def richest(state: State, seat: int) -> Sequence[int]:
    opponents = state.opponents(seat)
    most = max([state.helium[other] for other in opponents])
    return [other for other in opponents if most and state.helium[other] == most]


class PickOpponent(Op):
    def __init__(self, seats: Seats = State.opponents, may: bool = False) -> None:
        self.seats = seats
        self.may = may

    def ask(self, state: State, run: Run) -> Decision:
        options = tuple([SEATS[other] for other in self.seats(state, run.seat)])
        return run.ask("opponent", (*options, NO) if options and self.may else options)

    def act(self, state: State, run: Run, answer: str) -> int:
        if answer == NO:
            return LAPSE
        run.other = SEAT_OF[answer]
        state.note("target", run.seat, run.other, run.card)
        return NEXT


class Queue(Op):
    """Lines seats up in the memo, for `NextInQueue`."""

    def __init__(self, seats: Seats) -> None:
        self.seats = seats

    def act(self, state: State, run: Run, answer: str) -> int:
        run.memo = tuple([SEATS[other] for other in self.seats(state, run.seat)])
        return NEXT


class NextInQueue(Op):
    def act(self, state: State, run: Run, answer: str) -> int:
        if not run.memo:
            return STEP_DONE
        run.other, run.memo = SEAT_OF[run.memo[0]], run.memo[1:]
        return NEXT


class ShowOrLose(Op):
    def __init__(self, match: Match, track: str) -> None:
        self.cards = matching(match)
        self.colours = match.colours
        self.track = track

    def ask(self, state: State, run: Run) -> Decision:
        cards = tuple([card for card in state.hands[run.other] if card in self.cards])
        return run.ask_other("show", cards or (NO,))

    def act(self, state: State, run: Run, answer: str) -> int:
        state.disclosures += 1
        if answer == NO:
            state.note("cannot_show", run.other, self.colours)
            moves.change_track(state, run.other, self.track, -1, by=run.seat)
        else:
            moves.show(state, run.other, answer)
        return BACK


class OtherLoses(Op):
    def __init__(self, track: str) -> None:
        self.track = track

    def act(self, state: State, run: Run, answer: str) -> int:
        moves.change_track(state, run.other, self.track, -1, by=run.seat)
        return NEXT


class OpponentsGain(Op):
    def __init__(self, track: str) -> None:
        self.track = track

    def act(self, state: State, run: Run, answer: str) -> int:
        for other in state.opponents(run.seat):
            moves.change_track(state, other, self.track, 1, by=run.seat)
        return NEXT


class OtherPays(Op):
    def act(self, state: State, run: Run, answer: str) -> int:
        moves.pay_helium(state, run.other, run.seat, 1)
        return NEXT


class OfferTurn(Op):
    stacks_frames = True

    def __init__(self, turn_price: int, refusal_price: int) -> None:
        self.turn_price = turn_price
        self.refusal_price = refusal_price

    def ask(self, state: State, run: Run) -> Decision:
        can_pay = state.track(HELIUM)[run.other] >= self.turn_price
        return run.ask_other("buy_turn", YES_NO if can_pay else (NO,))

    def act(self, state: State, run: Run, answer: str) -> int:
        if answer == NO:
            moves.pay_helium(state, run.other, run.seat, self.refusal_price)
            return NEXT
        moves.pay_helium(state, run.other, run.seat, self.turn_price)
        state.todo.append(("after_bought_turn", state.closed, state.stopped, state.barred))
        state.closed, state.stopped, state.barred = (), False, run.card
        state.note("turn", run.other, state.round, "bought")
        state.todo.append(("turn", run.other))
        return NEXT


class Auction(Op):
    def ask(self, state: State, run: Run) -> Decision:
        return run.ask_other("bonus", TRACKS)

    def act(self, state: State, run: Run, answer: str) -> int:
        moves.change_track(state, run.other, answer, 1)
        for track in TRACKS:
            if track != answer:
                moves.change_track(state, run.seat, track, 1)
        return NEXT


class MayGain(Op):
    def __init__(self, track: str, for_other: bool) -> None:
        self.track = track
        self.for_other = for_other

    def ask(self, state: State, run: Run) -> Decision:
        return run.ask_other("accept", YES_NO) if self.for_other else run.ask("accept", YES_NO)

    def act(self, state: State, run: Run, answer: str) -> int:
        if answer == YES:
            moves.change_track(state, run.other if self.for_other else run.seat, self.track, 1)
        return NEXT
