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

_SCOUT = ("scout",)
_TURN_FRAMES = [(("turn_end",), ("turn", seat)) for seat in range(MAX_PLAYERS)]
_GAIN_FRAMES = [("gain", seat) for seat in range(MAX_PLAYERS)]
_ROLL_FRAMES = [("roll", seat, False) for seat in range(MAX_PLAYERS)]
_TURN_OVER = Decision(CHANCE, "turn_over", (DONE,))
_WHERE_TO_DEPLOY, _WHERE_TO_SCOUT = (
    [
        {card: build(Decision, (seat, kind, LOCATIONS, None, card, None, None)) for card in CARDS}
        for seat in range(MAX_PLAYERS)
    ]
    for kind in ("deploy", "scout")
)


def begin_turn(state: State, seat: int) -> Decision:
    state.turn = seat
    state.turn_starts = True
    state.closed = ()
    state.stopped = False
    state.log = (state.log, "turn", seat, state.round, "extra" if state.extra_turn else None)
    state.todo += _TURN_FRAMES[seat]
    hand = state.hands[seat]
    if hand and state.deck:
        return build(Decision, (seat, "turn", hand + _SCOUT, None, None, None, None))
    return _lead_or_scout(state, seat)


def _lead_or_scout(state: State, seat: int) -> Decision:
    return Decision(seat, "turn", (state.hands[seat] or ("lead",)) + (_SCOUT if state.deck else ()))


def open_turn(state: State, frame: Frame, answer: str | None) -> Decision | None:
    """Lead or Scout. A chosen card stays private, in the hand, until its location is chosen."""
    seat = frame[1]
    if answer is None:
        chosen = state.private
        return state.ask(
            frame, _WHERE_TO_DEPLOY[seat][chosen[0]] if chosen else _lead_or_scout(state, seat)
        )
    if state.private:
        card = state.private[0]
        state.private = ()
        hand = [*state.hands[seat]]
        hand.remove(card)
        state.hands[seat] = tuple(hand)
        gain = _GAIN_FRAMES[seat]
        todo = state.todo
        todo.append(gain)
        return land(state, seat, card, "hand", answer) or (
            closing_gain(state, todo.pop(), None) if todo[-1] is gain else None
        )
    if answer in CARDS:
        state.private = (answer,)
        state.todo.append(frame)
        return _WHERE_TO_DEPLOY[seat][answer]
    if answer == "scout":
        card = state.deck[0]
        state.seen[card] = EVERYBODY
        state.disclosures += 1
        state.log = (state.log, "scout", seat, card)
        state.todo.append(("scout", seat))
        return _WHERE_TO_SCOUT[seat][card]
    state.note("lead_empty", seat)
    return closing_gain(state, _GAIN_FRAMES[seat], None)


def place_scouted(state: State, frame: Frame, location: str | None) -> Decision | None:
    seat, card = frame[1], state.deck[0]
    if location is None:
        return state.ask(frame, _WHERE_TO_SCOUT[seat][card])
    state.deck = state.deck[1:]
    state.stacks[location] += (card,)
    state.log = (state.log, "place", seat, card, "deck", location, "top")
    return grant(state, seat, LOCATION_BONUS[location])


def closing_gain(state: State, frame: Frame, answer: str | None) -> Decision | None:
    seat, stacks = frame[1], state.stacks
    if answer is None:
        if state.stopped:
            return None
        closed = state.closed
        if (
            not stacks["jupiter"]
            or not stacks["mars"]
            or not stacks["luna"]
            or not stacks["institute"]
            or state.barred
        ):
            for location, stack in stacks.items():
                if not stack or stack[-1] == state.barred:
                    closed += (location,)
        question = _gain_question(seat, closed, not state.deck)
        if question is not None:
            state.todo.append(frame)
        return question
    if answer == "deck":
        draw(state, seat)
        return roll(state, _ROLL_FRAMES[seat], None)
    stack = stacks[answer]
    card = stack[-1]
    if card in state.face_down:
        take(state, seat, card, answer)
    else:
        stacks[answer] = stack[:-1]
        state.hands[seat] += (card,)
        state.log = (state.log, "take", seat, card, answer)
    if answer == "luna":
        return grant(state, seat, "sovereign")
    change_track(state, seat, LOCATION_BONUS[answer], 1)
    return end_turn(state, state.todo.pop(), None) if state.barred is None else None


@cache
def _gain_question(seat: int, closed: tuple[str, ...], no_deck: bool) -> Decision | None:
    options = tuple(location for location in LOCATIONS if location not in closed)
    options += () if no_deck else ("deck",)
    return Decision(seat, "gain", options) if options else None


def resume_after_bought_turn(state: State, frame: Frame, _: str | None) -> None:
    _check_marks(state)
    state.closed, state.stopped, state.barred = frame[1:]


def end_turn(state: State, frame: Frame, answer: str | None) -> Decision | None:
    if state.marks_moved or not state.deck:
        _check_marks(state)
    if state.searching and answer is None:
        return state.ask(frame, _TURN_OVER)
    if not state.extra_turn:
        if state.turn + 1 < len(state.hands):
            return begin_turn(state, state.turn + 1)
        if not state.end_triggered:
            state.round += 1
            return begin_turn(state, 0)
        if "apollo" in state.houses:
            state.extra_turn = True
            return begin_turn(state, state.houses.index("apollo"))
    ending.begin(state)
    return None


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
