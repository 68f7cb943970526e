"""A turn, from Lead or Scout to the closing gain, and whose turn comes next.

These run for every decision of every game, so the commonest moves are written out in place and
their questions are made in advance.
"""

from functools import cache

from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import END_MARK, LOCATION_BONUS, LOCATIONS, MAX_PLAYERS
from redrising.game.engine import ending
from redrising.game.engine.abilities.interpreter import land
from redrising.game.engine.bonuses import CHANCE, claim_sovereign, grant, roll
from redrising.game.engine.decision import DONE, Decision, build
from redrising.game.engine.events import EVERYBODY
from redrising.game.engine.moves import draw, step_up, take
from redrising.game.engine.state import RULES_VERSION, Frame, State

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
    state.rules = RULES_VERSION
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
    if answer in CARDS:
        state.private = (answer,)
        state.todo.append(frame)
        return _WHERE_TO_DEPLOY[seat][answer]
    if answer is None:
        chosen = state.private
        return state.ask(
            frame, _WHERE_TO_DEPLOY[seat][chosen[0]] if chosen else _lead_or_scout(state, seat)
        )
    if state.private:
        (card,) = state.private
        state.private = ()
        hands = state.hands
        hand = [*hands[seat]]
        hand.remove(card)
        hands[seat] = (*hand,)
        todo = state.todo
        todo.append(gain := _GAIN_FRAMES[seat])
        return land(state, seat, card, "hand", answer) or (
            closing_gain(state, todo.pop(), None) if todo[-1] is gain else None
        )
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
    seat = frame[1]
    if answer is None:
        if state.stopped:
            return None
        jupiter, mars, luna, institute = state.stacks.values()
        closed = state.closed if state.barred is None else _closed_or_barred(state)
        question = _gain_question(
            seat, closed, not jupiter, not mars, not luna, not institute, not state.deck
        )
        if question is not None:
            state.todo.append(frame)
        return question
    if answer == "deck":
        draw(state, seat)
        return roll(state, _ROLL_FRAMES[seat], None)
    stacks = state.stacks
    stack = stacks[answer]
    card = stack[-1]
    if card in state.face_down:
        take(state, seat, card, answer)
    else:
        stacks[answer] = stack[:-1]
        state.hands[seat] += (card,)
        state.log = (state.log, "take", seat, card, answer)
    if answer == "luna":
        return claim_sovereign(state, ("sovereign", seat), None)
    step_up(state, seat, LOCATION_BONUS[answer])
    return end_turn(state, state.todo.pop(), None) if state.barred is None else None


def _closed_or_barred(state: State) -> tuple[str, ...]:
    barred = [location for location, stack in state.stacks.items() if stack[-1:] == (state.barred,)]
    return (*state.closed, *barred)


@cache
def _gain_question(seat: int, closed: tuple[str, ...], *empty: bool) -> Decision | None:
    piles = zip((*LOCATIONS, "deck"), empty, strict=True)
    options = tuple(pile for pile, is_empty in piles if not is_empty and pile not in closed)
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
        if (following := state.turn + 1) < len(state.hands):
            return begin_turn(state, following)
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
    """All three by anybody, or two by one player."""
    helium, fleet, influence = state.helium, state.fleet, state.influence
    met = (max(helium) >= END_MARK) + (max(fleet) >= END_MARK) + (max(influence) >= END_MARK)
    if met != 2:
        return met == 3
    return any(sorted(own)[1] >= END_MARK for own in zip(helium, fleet, influence, strict=True))


def _everything_banished(state: State) -> bool:
    return not state.deck and not any(state.hands) and not any(state.stacks.values())
