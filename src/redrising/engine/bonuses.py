"""The six bonuses, the die, and the Houses' abilities."""

from redrising.cards.terms import DIE_FACES, LOCATIONS
from redrising.engine import chance, moves
from redrising.engine.blocks import SOVEREIGN_BLOCKERS, block_question, show_blocker
from redrising.engine.decision import NO, Decision
from redrising.engine.state import Frame, State

CHANCE = -1  # the "seat" that a searching machine pauses for
_ROLL = Decision(CHANCE, "die", DIE_FACES)
_MINERVA_CHOICES = tuple(face for face in DIE_FACES if face != "sovereign")
_HOUSE_BONUS = {"apollo": "reveal", "diana": "influence", "jupiter": "fleet", "mars": "helium"}


def grant(state: State, seat: int, bonus: str, house: str | None = None) -> None:
    """Give a bonus, as far as it goes without asking. It must be the last thing its caller does."""
    if bonus == "sovereign":
        claim_sovereign(state, ("sovereign", seat), None)
    elif bonus == "banish":
        banish_top(state, ("banish_top", seat), None)
    elif bonus == "reveal":
        if state.deck:
            moves.flip(state, seat, state.deck[0])
            state.todo.append(("reveal", seat, house or bonus))
    else:
        moves.change_track(state, seat, bonus, 1)


def roll(state: State, frame: Frame, face: str | None) -> None:
    _, seat, for_minerva = frame
    if face is None:
        face = state.ask(frame, _ROLL) if state.searching else chance.pick(state, DIE_FACES)
        if face is None:
            return
    state.log = (("roll", seat, face), state.log)
    if for_minerva and face == "sovereign":
        state.todo.append(("minerva", seat))
    else:
        grant(state, seat, face)


def claim_sovereign(state: State, frame: Frame, blocker: str | None) -> None:
    seat, holder = frame[1], state.sovereign
    if holder is not None and holder != seat:
        if blocker is None:
            question = block_question(state, holder, seat, SOVEREIGN_BLOCKERS, None)
            if question is not None:
                state.ask(frame, question)
                return
        state.disclosures += 1  # even an unopposed attempt tells something about that hand
        if blocker is not None and blocker != NO:
            show_blocker(state, holder, seat, blocker)
            moves.banish(state, holder, blocker, "hand")
            moves.draw(state, holder)
            return
    state.sovereign = seat
    state.log = (("sovereign", seat, holder), state.log)
    _fire_house(state, seat)


def _fire_house(state: State, seat: int) -> None:
    house = state.houses[seat]
    if house is None:
        return
    state.log = (("house", seat, house), state.log)
    if house == "ceres":
        state.todo.append(("banish_any", seat))
    elif house == "minerva":
        state.todo.append(("roll", seat, True))
    else:
        grant(state, seat, _HOUSE_BONUS[house], house)


def choose_face(state: State, frame: Frame, face: str | None) -> None:
    if face is None:
        state.ask(frame, Decision(frame[1], "bonus", _MINERVA_CHOICES, "minerva"))
    else:
        grant(state, frame[1], face)


def place_revealed(state: State, frame: Frame, location: str | None) -> None:
    _, seat, source = frame
    if location is None:
        state.ask(frame, Decision(seat, "place", LOCATIONS, source, state.deck[0]))
    else:
        moves.place(state, seat, state.deck[0], "deck", location)


def banish_top(state: State, frame: Frame, location: str | None) -> None:
    if location is None:
        options = tuple([location for location, stack in state.stacks.items() if stack])
        if options:
            location = state.ask(frame, Decision(frame[1], "banish", options, "banish"))
    if location is not None:
        moves.banish(state, frame[1], state.stacks[location][-1], location)


def banish_any(state: State, frame: Frame, name: str | None) -> None:
    if name is None:
        options = tuple(
            [
                moves.public_name(state, card, location) if card in state.face_down else card
                for location, stack in state.stacks.items()
                for card in stack
            ]
        )
        if options:
            name = state.ask(frame, Decision(frame[1], "banish", options, "ceres"))
    if name is not None:
        moves.banish(state, frame[1], *moves.find_on_board(state, name))
