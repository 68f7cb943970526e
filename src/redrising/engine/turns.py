"""A turn, from Lead or Scout to the closing gain, and whose turn comes next.

These run for every decision of every game, so the commonest moves are written out in place.
"""

from redrising.cards.terms import END_MARK, LOCATION_BONUS, LOCATIONS
from redrising.engine import ending, moves
from redrising.engine.abilities.interpreter import land
from redrising.engine.bonuses import CHANCE, grant
from redrising.engine.decision import DONE, Decision
from redrising.engine.events import EVERYBODY
from redrising.engine.state import Frame, State

_build = tuple.__new__  # twice as fast as calling Decision
_TURN_END = ("turn_end",)
_TURN_OVER = Decision(CHANCE, "turn_over", (DONE,))


def begin_turn(state: State, seat: int) -> None:
    state.turn = seat
    state.turn_starts = True
    state.closed = ()
    state.stopped = False
    state.log = (("turn", seat, state.round, "extra" if state.extra_turn else None), state.log)
    state.todo += (_TURN_END, ("turn", seat))


def open_turn(state: State, frame: Frame, answer: str | None) -> None:
    """Lead or Scout. A chosen card stays private, in the hand, until its location is chosen."""
    seat = frame[1]
    if state.private:
        card = state.private[0]
        if answer is not None:
            state.private = ()
            state.todo.append(("gain", seat))
            hand = state.hands[seat]
            index = hand.index(card)
            state.hands[seat] = hand[:index] + hand[index + 1 :]
            land(state, seat, card, "hand", answer)
            return
    elif answer is None:
        options = state.hands[seat] or ("lead",)
        if state.deck:
            options += ("scout",)
        state.decision = _build(Decision, (seat, "turn", options, None, None, None, None))
        state.todo.append(frame)
        return
    elif answer == "scout":
        card = state.deck[0]
        state.seen[card] = EVERYBODY
        state.disclosures += 1
        state.log = (("scout", seat, card), state.log)
        state.todo.append(("scout", seat))
        return
    elif answer == "lead":
        state.note("lead_empty", seat)
        state.todo.append(("gain", seat))
        return
    else:
        card = answer
        state.private = (card,)
    state.decision = _build(Decision, (seat, "deploy", LOCATIONS, None, card, None, None))
    state.todo.append(frame)


def place_scouted(state: State, frame: Frame, location: str | None) -> None:
    seat, card = frame[1], state.deck[0]
    if location is None:
        state.decision = _build(Decision, (seat, "scout", LOCATIONS, None, card, None, None))
        state.todo.append(frame)
    else:
        state.deck = state.deck[1:]
        state.stacks[location] += (card,)
        state.log = (("place", seat, card, "deck", location, "top"), state.log)
        grant(state, seat, LOCATION_BONUS[location])


def closing_gain(state: State, frame: Frame, answer: str | None) -> None:
    seat = frame[1]
    if answer is None:
        if state.stopped:
            return
        closed, barred = state.closed, state.barred
        options = []
        for location, stack in state.stacks.items():
            if stack and location not in closed and stack[-1] != barred:
                options.append(location)
        if state.deck:
            options.append("deck")
        if options:
            state.decision = _build(
                Decision, (seat, "gain", tuple(options), None, None, None, None)
            )
            state.todo.append(frame)
    elif answer == "deck":
        moves.draw(state, seat)
        state.todo.append(("roll", seat, False))
    else:
        moves.take(state, seat, state.stacks[answer][-1], answer)
        grant(state, seat, LOCATION_BONUS[answer])


def resume_after_bought_turn(state: State, frame: Frame, _: str | None) -> None:
    _check_marks(state)
    state.closed, state.stopped, state.barred = frame[1:]


def end_turn(state: State, frame: Frame, answer: str | None) -> None:
    _check_marks(state)
    if state.searching and answer is None:
        state.decision = _TURN_OVER
        state.todo.append(frame)
    elif state.extra_turn:
        ending.begin(state)
    elif state.turn + 1 < len(state.hands):
        begin_turn(state, state.turn + 1)
    elif not state.end_triggered:
        state.round += 1
        begin_turn(state, 0)
    elif "apollo" in state.houses:
        state.extra_turn = True
        begin_turn(state, state.houses.index("apollo"))
    else:
        ending.begin(state)


def _check_marks(state: State) -> None:
    if not state.end_triggered and (_marks_met(state) or _everything_banished(state)):
        state.end_triggered = True
        state.note("end_triggered", None)


def _marks_met(state: State) -> bool:
    fleet, influence = max(state.fleet) >= END_MARK, max(state.influence) >= END_MARK
    if not fleet and not influence:
        return False
    on_table = fleet + influence + (max(state.helium) >= END_MARK)
    if on_table != 2:
        return on_table == 3
    for tracks in zip(state.helium, state.fleet, state.influence, strict=True):
        if (tracks[0] >= END_MARK) + (tracks[1] >= END_MARK) + (tracks[2] >= END_MARK) == 2:
            return True
    return False


def _everything_banished(state: State) -> bool:
    return not state.deck and not any(state.hands) and not any(state.stacks.values())
