"""Runs an ability's program until it ends or has to ask."""

from redrising.engine import moves
from redrising.engine.abilities.compiler import PROGRAMS
from redrising.engine.abilities.run import CANNOT, IMPOSSIBLE, NO_CHOICE, STEP_DONE, Run
from redrising.engine.decision import DONE, NO, Decision
from redrising.engine.events import EVERYBODY
from redrising.engine.state import Frame, State


def land(state: State, seat: int, card: str, origin: str, location: str) -> Decision | None:
    """Deploy a card that has already left its origin."""
    stack = state.stacks[location]
    state.stacks[location] = stack + (card,)
    state.closed += (location,)
    state.seen[card] = EVERYBODY
    state.log = (state.log, "deploy", seat, card, origin, location)
    over = stack[-1] if stack and stack[-1] not in state.face_down else ""
    return resolve(state, Run(seat, card, "deploy", location, over), None)


def chain(state: State, frame: Frame, _: str | None) -> Decision | None:
    """A deploy that another card's ability makes."""
    seat, card, origin, location = frame[1:]
    moves.remove(state, seat, card, origin)
    return land(state, seat, card, origin, location)


def resume(state: State, frame: Frame, answer: str | None) -> Decision | None:
    return resolve(state, state.run or Run(*frame[1:]), answer)


def resolve(state: State, run: Run, answer: str | None) -> Decision | None:
    program = PROGRAMS[run.when][run.card]
    length = len(program)
    pc = run.pc
    while pc < length:
        ask, act, if_impossible, step_end = program[pc]
        if act is None:
            pc = if_impossible if ask and ask(state, run) else step_end
            continue
        if ask is None:
            answer = ""
        elif answer is None:
            question: Decision = ask(state, run)
            if question is NO_CHOICE:
                answer = ""
            elif question is CANNOT:
                pc = if_impossible
                continue
            elif len(question.options) == 1:
                answer = question.options[0]
            else:
                run.pc = pc
                state.run = run
                state.todo.append(run.frame())
                return question
        if run.when == "end" and answer not in (NO, DONE):
            _show_end_card(state, run)
        move = act(state, run, answer)
        answer = None
        if move < STEP_DONE:
            pc += move
        else:
            pc = step_end if move == STEP_DONE else if_impossible if move == IMPOSSIBLE else length
    return None


def _show_end_card(state: State, run: Run) -> None:
    """Only once its ability does something: a lapsed or declined one leaves the card hidden."""
    if run.card not in state.ends_shown:
        state.ends_shown += (run.card,)
        state.seen[run.card] = EVERYBODY
        state.note("end_ability", run.seat, run.card)
