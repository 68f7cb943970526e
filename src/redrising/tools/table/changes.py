"""The entries that answers and other requests lead to. Nothing is changed by proposing one."""

import time
from typing import NamedTuple

from redrising.game.engine.game import Game
from redrising.game.engine.undo import is_final
from redrising.tools.errors import Conflict
from redrising.tools.table.seating import Seating
from redrising.tools.table.state import FORMAT, Entry, State


class Change(NamedTuple):
    entry: Entry
    state: State  # after it
    game: Game | None  # after it; never changed again


def open_table(seating: Seating) -> Change:
    seating.dealt()  # so that an impossible table is refused now, not when the last friend joins
    return reseat(State(seating), None, seating, {"format": FORMAT})


def reseat(state: State, game: Game | None, seating: Seating, extra: Entry | None = None) -> Change:
    """Change the seating, and start the game if that fills the table."""
    entry = dict(extra or {})
    if game is None and not any(seat.open for seat in seating.seats):
        seating, game = seating.dealt()
        entry |= {"log": tuple(game.log), "snapshot": game.snapshot()}
        if game.decision is None:
            entry["result"] = game.result
        else:
            entry["clock"] = [game.decision.seat, time.time()]
    elif game and game.decision:
        waiting_for = game.decision.seat
        if state.seating.seats[waiting_for].bot and not seating.seats[waiting_for].bot:
            entry["clock"] = [waiting_for, time.time()]
    entry["seating"] = seating.to_dict()
    return Change(entry, state.after(entry), game)


def answer(
    state: State, game: Game, option: str, by_bot: bool, move: tuple[str, int] | None = None
) -> Change:
    asked = game.decision
    played = game.clone()
    log = tuple(played.apply_logged(option))
    assert asked is not None
    entry: Entry = {"answer": (asked.seat, option)}
    if move:
        entry["move"] = move
    decision = played.decision
    if by_bot and not state.seating.seats[asked.seat].bot:
        entry["late"] = True
    if by_bot or is_final(game, played, log):
        entry["final"] = True
    if log:
        entry["log"] = log
    if decision is None:
        entry |= {"snapshot": played.snapshot(), "result": played.result}
    elif played.turn_starts:
        entry |= {"snapshot": played.snapshot(), "clock": (decision.seat, time.time())}
    elif decision.seat != state.clock.seat and not state.seating.seats[decision.seat].bot:
        # A bot's off-turn answer leaves the clock alone, or the clock would give it away.
        entry["clock"] = (decision.seat, time.time())
    return Change(entry, state.after(entry), played)


def undo(state: State, game: Game, seat: int) -> Change:
    step = state.undoable
    if step is None or step.seat != seat or game.decision is None:
        raise Conflict("server.cannot_undo")
    entry: Entry = {"undo": len(state.log) > step.log_length or game.decision.seat != seat}
    if step.clock != state.clock:  # the seat goes on with the time that it had left
        entry["clock"] = [seat, time.time() - (state.clock.since - step.clock.since)]
    after = state.after(entry)
    return Change(entry, after, after.game())


def restart_turn(state: State) -> Change:
    entry: Entry = {"restart": True}
    game = state.after(entry).game()
    if game and game.decision:
        entry["clock"] = [game.decision.seat, time.time()]
    return Change(entry, state.after(entry), game)
