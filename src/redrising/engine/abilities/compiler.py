"""Compiles each card's declared steps into a flat program of operations.

A save made in mid-ability holds an index into that program. A change that moves a card's
operations therefore needs a migration in `saving.py`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from redrising.cards import checks, steps
from redrising.cards.catalogue import CARDS
from redrising.cards.terms import LOCATIONS
from redrising.engine.abilities import attack_ops as attack
from redrising.engine.abilities import board_ops as board
from redrising.engine.abilities import deck_ops as deck
from redrising.engine.abilities import opponent_ops as opponents
from redrising.engine.abilities import track_ops as tracks
from redrising.engine.abilities.branches import test_for
from redrising.engine.abilities.finders import finder_for
from redrising.engine.abilities.run import AGAIN, BACK, IMPOSSIBLE, LAPSE, NEXT, STEP_DONE, Op, Run
from redrising.engine.decision import DONE, NO, Decision
from redrising.engine.events import EVERYBODY
from redrising.engine.state import State

Ask = Callable[[State, Run], Decision]
Act = Callable[[State, Run, str], int]


@dataclass(slots=True, eq=False, repr=False)
class Instruction:
    index: int
    ask: Ask | None  # None where there is nothing to ask
    act: Act
    exits: dict[int, int]  # what `act` may return, and the index that follows
    then: dict[int, "Instruction | None"] = field(default_factory=dict)  # the same, linked
    check: checks.Check | None = None  # for a branch, whose `act` returns whether this holds


Program = tuple[Instruction, ...]


def compile_ability(ability: steps.Ability, at_end: bool = False) -> Program:
    program = tuple(_instructions(ability, 0, True, True, at_end))
    at_index = dict(enumerate(program))
    for instruction in program:
        instruction.then = {key: at_index.get(to) for key, to in instruction.exits.items()}
    return program


def _instructions(
    ability: steps.Ability, start: int, first: bool, last: bool, at_end: bool
) -> list[Instruction]:
    program: list[Instruction] = []
    for index, step in enumerate(ability):
        is_first, following = first and index == 0, ability[index + 1 :]
        here = start + len(program)
        if isinstance(step, steps.Branch):
            body = _instructions(step.steps, here + 1, is_first, last and not following, at_end)
            enters = isinstance(step, steps.If)
            exits: dict[int, int] = {enters: here + 1, not enters: here + 1 + len(body)}
            program += [Instruction(here, None, test_for(step.check), exits, {}, step.check), *body]
            continue
        ops = _operations(step, following[:1])
        if any(op.stacks_frames for op in ops) and (following or not last):
            raise TypeError(f"{step!r} must be the last step of its ability")
        end = here + len(ops)
        for at, op in enumerate(ops, here):
            lapses = at == here and (is_first or _is_optional(step))
            exits = {move: at + move for move in (2 * BACK, BACK, AGAIN, NEXT)}
            exits |= {STEP_DONE: end, IMPOSSIBLE: LAPSE if lapses else end, LAPSE: LAPSE}
            if at_end:
                program.append(Instruction(at, op.ask, _showing_its_card(op.act), exits))
            else:
                program.append(Instruction(at, op.ask if op.asks else None, op.act, exits))
    return program


def _showing_its_card(act: Act) -> Act:
    """An END card shows once its ability does something: lapsed or declined, it stays hidden."""

    def show_and_act(state: State, run: Run, answer: str) -> int:
        if answer not in (NO, DONE) and run.card not in state.ends_shown:
            state.ends_shown += (run.card,)
            state.seen[run.card] = EVERYBODY
            state.note("end_ability", run.seat, run.card)
        return act(state, run, answer)

    return show_and_act


def _first_on(location: str, program: Program) -> Instruction | None:
    at = program[0] if program else None
    while at is not None and isinstance(at.check, checks.On):
        at = at.then[at.check.location == location]
    return at


def _is_optional(step: steps.Step) -> bool:
    return isinstance(step, steps.Pay | steps.Lift | steps.Steal) or getattr(step, "may", False)


def _operations(step: steps.Step, following: steps.Ability) -> list[Op]:
    match step:
        case steps.Stop():
            return [board.Stop()]
        case steps.Take(source, may):
            return [board.Take(source, may)]
        case steps.Banish(source, may):
            return [board.Banish(source, may)]
        case steps.Shift(source, to_new_colour):
            pick = board.PickForNewColour if to_new_colour else board.Pick
            return [pick(source), board.ShiftIt(to_new_colour)]
        case steps.Tuck(source):
            return [board.Tuck(source)]
        case steps.Lift(source):
            return [board.Lift(source, may=True)]
        case steps.Bury(source):
            return [board.Bury(source)]
        case steps.Deploy(source, to):
            return [board.PickToDeploy(source, to), board.DeployIt(to)]
        case steps.BanishOrTakeBelow(by_showing):
            return [board.BanishOrTakeBelow(by_showing)]
        case steps.BanishOrShiftIt():
            return [board.BanishOrShiftIt()]
        case steps.GiveSelfToRightNeighbour():
            return [board.GiveSelfToRightNeighbour()]
        case steps.BanishAll(match):
            return [board.BanishAll(match)]
        case steps.ShiftStack():
            return [board.ShiftStack()]
        case steps.TakeAnyBanished(match):
            return [board.TakeAnyBanished(match)]
        case steps.ReturnBanishedToDeck(at_most):
            return [board.PickToReturn(at_most), deck.ReturnItToDeck()]
        case steps.ReturnBanishedToLocation(at_most):
            return [board.PickToReturn(at_most), board.ReturnItToLocation()]

        case steps.Draw(count):
            return [deck.Draw(count)]
        case steps.Flip(bottom):
            return [deck.Flip(bottom)]
        case steps.FlipAndTuck(count):
            return [deck.FlipSeveral(count), deck.TuckFlipped()]
        case steps.DigFor(match):
            return [deck.FlipUntil(match), deck.PutFlippedUnder()]
        case steps.LayFaceDown():
            return [deck.Peek(), deck.PickHidingPlace(), deck.LayFaceDown()]
        case steps.Gamble(colours):
            return [deck.NameColours(colours), deck.Flip(), deck.SettleGamble()]
        case steps.Sift(count, not_colour):
            return [deck.NameColours(1, not_colour), deck.Sift(count)]
        case steps.ScoreItsValue():
            return [deck.ScoreItsValue()]

        case steps.Gain(track, amount):
            return [tracks.Gain(track, amount)]
        case steps.GainPerCard(track, match, location):
            return [tracks.GainPerCard(track, match, location)]
        case steps.GainPerNamedColour(track, not_colour, location):
            return [tracks.GainPerNamedColour(track, not_colour, location)]
        case steps.GainPerBanished(track, match, at_most):
            return [tracks.GainPerBanished(track, match, at_most)]
        case steps.GainChoice():
            return [tracks.GainChoice()]
        case steps.GainSovereign():
            return [tracks.GainSovereign()]
        case steps.GainBonusOfOrigin():
            return [tracks.GainBonusOfOrigin()]
        case steps.Pay(track, amount):
            buys = [finder_for(s.source) for s in following if isinstance(s, steps.Take)]
            return [tracks.Pay(track, amount, buys[0] if buys else None)]
        case steps.Show(match, count, may):
            return [tracks.Show(match, count, may)]

        case steps.ForceBanish(may):
            return [opponents.PickOpponent(opponents.in_reach, may), attack.VictimBanishes()]
        case steps.Steal():
            return [
                opponents.PickOpponent(opponents.in_reach, may=True),
                attack.VictimSurrenders(if_blocked=LAPSE),
            ]
        case steps.Guess():
            return [
                opponents.PickOpponent(opponents.in_reach),
                attack.LookAtHand(),
                attack.NameAndPick(),
                attack.BanishItFromHand(if_blocked=LAPSE),
            ]
        case steps.SearchNeighbours(banishes, backfires):
            return _for_each(
                opponents.neighbours_in_reach,
                attack.ShowRandomCard(banishes, backfires),
                attack.BanishItFromHand(then=2 * BACK),
            )
        case steps.BanishAndDraw(everybody=True):
            return _for_each(opponents.everybody, attack.VictimBanishesAndDraws(then=BACK))
        case steps.BanishAndDraw():
            return [attack.BanishAnotherAndDraw()]
        case steps.OpponentsShowOrLose(match, track):
            return _for_each(State.opponents, opponents.ShowOrLose(match, track))
        case steps.OpponentLoses(track):
            return [opponents.PickOpponent(), opponents.OtherLoses(track)]
        case steps.OpponentsGain(track):
            return [opponents.OpponentsGain(track)]
        case steps.RichestPays():
            return [opponents.PickOpponent(opponents.richest), opponents.OtherPays()]
        case steps.OfferLoan(turn_price, refusal_price):
            return [opponents.PickOpponent(), opponents.OfferTurn(turn_price, refusal_price)]
        case steps.Auction():
            return [opponents.PickOpponent(), opponents.Auction()]
        case steps.BothMayGain(track):
            return [
                opponents.PickOpponent(),
                opponents.MayGain(track, for_other=False),
                opponents.MayGain(track, for_other=True),
            ]
    raise TypeError(f"the engine has no meaning for {step!r}")


def _for_each(seats: opponents.Seats, *body: Op) -> list[Op]:
    """The body ends each pass by jumping back to `NextInQueue`."""
    return [opponents.Queue(seats), opponents.NextInQueue(), *body]


PROGRAMS: dict[str, dict[str, Program]] = {
    "deploy": {card_id: compile_ability(card.deploy) for card_id, card in CARDS.items()},
    "end": {card_id: compile_ability(card.end, at_end=True) for card_id, card in CARDS.items()},
}
# By card and location. Many abilities do nothing on most locations, and need not start.
DEPLOY_STARTS = {
    card_id: {location: _first_on(location, program) for location in LOCATIONS}
    for card_id, program in PROGRAMS["deploy"].items()
}
