"""Runs the stack of frames until somebody has to decide.

A handler is called with no answer when its frame comes up. To ask, it puts its frame back, returns
the decision and changes nothing else; so a decision can always be asked again from the frames.
"""

from collections.abc import Callable

from redrising.game.engine import bonuses, ending, turns
from redrising.game.engine.abilities.interpreter import chain, resume
from redrising.game.engine.decision import Decision
from redrising.game.engine.state import Frame, State

HANDLERS: dict[str, Callable[[State, Frame, str | None], Decision | None]] = {
    "turn": turns.open_turn,
    "scout": turns.place_scouted,
    "gain": turns.closing_gain,
    "after_bought_turn": turns.resume_after_bought_turn,
    "turn_end": turns.end_turn,
    "ability": resume,
    "chain": chain,
    "roll": bonuses.roll,
    "sovereign": bonuses.claim_sovereign,
    "minerva": bonuses.choose_face,
    "reveal": bonuses.place_revealed,
    "banish_top": bonuses.banish_top,
    "banish_any": bonuses.banish_any,
    "end_abilities": ending.next_end_ability,
    "ceres_banish": ending.ceres_banish,
    "game_over": ending.game_over,
}


def answer(state: State, option: str) -> Decision | None:
    """Apply one of the current decision's options, unchecked, and run on to the next decision."""
    state.turn_starts = False
    frame = state.todo.pop()
    decision = state.decision = HANDLERS[frame[0]](state, frame, option) or advance(state)
    return decision


def advance(state: State) -> Decision | None:
    """Run up to the next decision, which the caller keeps in `state.decision`."""
    todo = state.todo
    while todo:
        frame = todo.pop()
        if decision := HANDLERS[frame[0]](state, frame, None):
            return decision
    return None
