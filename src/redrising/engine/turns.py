"""A turn, from Lead or Scout to the closing gain, and whose turn comes next.

These run for every decision of every game, so the commonest moves are written out in place and
their questions are made in advance.
"""

from functools import cache

from redrising.cards.catalogue import CARDS
from redrising.cards.terms import END_MARK, LOCATION_BONUS, LOCATIONS, MAX_PLAYERS
from redrising.engine import ending
from redrising.engine.abilities.interpreter import land
from redrising.engine.bonuses import CHANCE, grant, roll
from redrising.engine.decision import DONE, Decision, build
from redrising.engine.events import EVERYBODY
from redrising.engine.moves import change_track, draw, take
from redrising.engine.state import Frame, State

_TURN_END = ("turn_end",)
_TURN_OVER = Decision(CHANCE, "turn_over", (DONE,))
_WHERE_TO_DEPLOY, _WHERE_TO_SCOUT = (
    [
        {card: build(Decision, (seat, kind, LOCATIONS, None, card, None, None)) for card in CARDS}
        for seat in range(MAX_PLAYERS)
    ]
    for kind in ("deploy", "scout")
)


def begin_turn(state: State, seat: int) -> None:
    state.turn = seat
    state.turn_starts = True
    state.closed = ()
    state.stopped = False
    state.log = (("turn", seat, state.round, "extra" if state.extra_turn else None), state.log)
    state.todo.append(_TURN_END)
    open_turn(state, ("turn", seat), None)


def open_turn(state: State, frame: Frame, answer: str | None) -> None:
    """Lead or Scout. A chosen card stays private, in the hand, until its location is chosen."""
    seat = frame[1]
    if state.private:
        card = state.private[0]
        if answer is None:
            state.decision = _WHERE_TO_DEPLOY[seat][card]
            state.todo.append(frame)
            return
        state.private = ()
        state.todo.append(("gain", seat))
        hand = [*state.hands[seat]]
        hand.remove(card)
        state.hands[seat] = tuple(hand)
        land(state, seat, card, "hand", answer)
    elif answer is None:
        options = state.hands[seat] or ("lead",)
        if state.deck:
            options += ("scout",)
        state.decision = build(Decision, (seat, "turn", options, None, None, None, None))
        state.todo.append(frame)
    elif answer == "scout":
        card = state.deck[0]
        state.seen[card] = EVERYBODY
        state.disclosures += 1
        state.log = (("scout", seat, card), state.log)
        state.decision = _WHERE_TO_SCOUT[seat][card]
        state.todo.append(("scout", seat))
    elif answer == "lead":
        state.note("lead_empty", seat)
        state.todo.append(("gain", seat))
    else:
        state.private = (answer,)
        state.decision = _WHERE_TO_DEPLOY[seat][answer]
        state.todo.append(frame)


def place_scouted(state: State, frame: Frame, location: str | None) -> None:
    seat, card = frame[1], state.deck[0]
    if location is None:
        state.ask(frame, _WHERE_TO_SCOUT[seat][card])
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
        closed, stacks = state.closed, state.stacks
        if state.barred or not all(stacks.values()):
            closed += tuple([name for name, s in stacks.items() if not s or s[-1] == state.barred])
        question = _gain_question(seat, closed, not state.deck)
        if question is not None:
            state.decision = question
            state.todo.append(frame)
    elif answer == "deck":
        draw(state, seat)
        roll(state, ("roll", seat, False), None)
    else:
        stack = state.stacks[answer]
        card = stack[-1]
        if card in state.face_down:
            take(state, seat, card, answer)
        else:
            state.stacks[answer] = stack[:-1]
            state.hands[seat] += (card,)
            state.log = (("take", seat, card, answer), state.log)
        if answer == "luna":
            grant(state, seat, "sovereign")
        else:
            change_track(state, seat, LOCATION_BONUS[answer], 1)


@cache
def _gain_question(seat: int, closed: tuple[str, ...], no_deck: bool) -> Decision | None:
    options = tuple(location for location in LOCATIONS if location not in closed)
    options += () if no_deck else ("deck",)
    return Decision(seat, "gain", options) if options else None


def resume_after_bought_turn(state: State, frame: Frame, _: str | None) -> None:
    _check_marks(state)
    state.closed, state.stopped, state.barred = frame[1:]


def end_turn(state: State, frame: Frame, answer: str | None) -> None:
    if state.marks_moved or not state.deck:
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
    state.marks_moved = False
    if not state.end_triggered and (_marks_met(state) or _everything_banished(state)):
        state.end_triggered = True
        state.note("end_triggered", None)


def _marks_met(state: State) -> bool:
    tracks = (state.helium, state.fleet, state.influence)
    met = [values for values in tracks if max(values) >= END_MARK]
    return len(met) == 3 or (len(met) == 2 and max(map(min, *met)) >= END_MARK)


def _everything_banished(state: State) -> bool:
    return not state.deck and not any(state.hands) and not any(state.stacks.values())
