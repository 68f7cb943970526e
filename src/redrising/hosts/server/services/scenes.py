"""What one viewer is told about a table. Everything that leaves the service is listed here."""

import time
from functools import lru_cache

from redrising.hosts.server.services.live import Table
from redrising.hosts.server.services.presence import Presence
from redrising.tools.table.model import Client, Scene, SeatInfo
from redrising.tools.table.state import deadline_of

DAWDLE_SECONDS = 600  # who leaves a question open for so long counts as gone, connected or not
_OPEN_QUESTIONS = ("turn", "gain")  # asked whatever the hand holds
_seat_info = lru_cache(8192)(SeatInfo)


def scene_of(
    table: Table, client: Client, presence: Presence, shown: int | None, curtains: bool = True
) -> Scene:
    state, game, decision = table.state, table.game, table.decision
    seating = state.seating
    mine = seating.held_by(client)
    playing = [seat for seat in mine if not seating.seats[seat].bot]
    asked = decision.seat if decision and decision.seat in playing else None
    seat, curtain = shown if shown in mine else None, None
    if not curtains:
        seat = asked if seat is None else seat
        if seat is None and mine:
            seat = (playing or mine)[0]
    elif len(playing) < 2 or not decision:
        seat = next(iter((*playing, *mine)), None)
    elif asked is not None and asked != seat:
        seat, curtain = None, asked
    step = state.undoable
    return Scene(
        id=table.id,
        status=state.status,
        options=seating.options,
        seats=seat_infos(table, mine, presence),
        mine=mine,
        seat=seat,
        curtain=curtain,
        view=game.view(seat) if game else None,
        # Behind the curtain, the version is for an undo by the seat that has just played.
        version=state.version(step.seat if seat is None and step and step.seat in mine else seat),
        rewinds=state.rewinds,
        undo_seat=step.seat
        if step and step.seat in playing and seat in (None, step.seat)
        else None,
        deadline=deadline_of(state),
        restarted=state.restarted,
        fixed=seating.fixed is not None,
        result=state.result,
        rematch=seating.rematch,
        invitation=f"/t/{table.id}/join#{seating.invitation}" if mine and not game else None,
        seat_links={at: f"/t/{table.id}/seat#{seating.seats[at].key}" for at in mine},
        timed_out=seat in state.timed_out,
    )


def seat_infos(table: Table, mine: tuple[int, ...], presence: Presence) -> tuple[SeatInfo, ...]:
    running = table.state.result is None
    infos = []
    for at, seat in enumerate(table.state.seating.seats):
        held = at in mine
        away = running and not held and bool(seat.holders) and _is_gone(table, at, presence)
        replaceable = running and bool(mine) and not seat.bot and (held or away or seat.open)
        stand_in = bool(seat.bot and seat.holders)
        can_take_back = running and held and stand_in
        about = (seat.name, seat.house, seat.open, seat.bot, stand_in)
        infos.append(_seat_info(*about, held, away, replaceable, can_take_back))
    return tuple(infos)


def is_concealed(table: Table) -> bool:
    """Whether a bot is answering a question whose very asking tells of its hand.

    Nobody is shown such a state, so a bot that declines to block looks like one that cannot.
    """
    decision = table.decision
    if decision is None or decision.kind in _OPEN_QUESTIONS:
        return False
    return table.state.seating.seats[decision.seat].bot is not None


def _is_gone(table: Table, seat: int, presence: Presence) -> bool:
    clock = table.state.clock
    dawdling = (
        bool(table.game) and clock.seat == seat and time.time() - clock.since > DAWDLE_SECONDS
    )
    return dawdling or presence.is_away(table.id, seat)
