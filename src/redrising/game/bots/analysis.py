"""The expert's opinion of a position, for the coach. Like a bot, it has only a view."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from redrising.errors import IllegalMove, RedRisingError
from redrising.game.bots.calibration import true_chance_of_play, true_chances, unseen_by_seat
from redrising.game.bots.choosing import decision_of
from redrising.game.bots.expert.bot import DEPTH
from redrising.game.bots.expert.network import chances, predict
from redrising.game.bots.expert.planner import Planner, Play
from redrising.game.bots.expert.weights import shipped_weights
from redrising.game.bots.totals import scorer_of, table_of
from redrising.game.bots.value.encoding import TableEncoder
from redrising.game.bots.value.threads import one_thread
from redrising.game.bots.worlds import known_cards, sample_world
from redrising.game.engine.decision import NO, Decision
from redrising.game.engine.events import SPECTATOR
from redrising.game.engine.machine import answer
from redrising.game.engine.state import State
from redrising.game.engine.view import View
from redrising.game.scoring import score_position

__all__ = ["Play", "best_plays", "evaluate", "finish_turn", "play_value", "win_chance"]

_SEATS_IN_A_BATCH = 512


def best_plays(view: View, count: int = 3, seed: int = 0) -> list[Play]:
    """The best play for each different first answer, best first."""
    best: dict[str, Play] = {}
    for play in _ranked(view, (), count, seed):
        best.setdefault(play.answers[0], play)
    return list(best.values())[:count]


def play_value(view: View, answers: tuple[str, ...], seed: int = 0) -> Play:
    """The best play that begins with these answers, in the same worlds as `best_plays`.

    They are followed until something hidden shows, or one is not on offer.
    """
    options = decision_of(view).options
    if answers and answers[0] not in options:
        raise IllegalMove(
            "engine.illegal", option=repr(answers[0])[:80], options=", ".join(options)
        )
    return _ranked(view, tuple(answers), 1, seed)[0]


def _ranked(view: View, beginning: tuple[str, ...], openings: int, seed: int) -> list[Play]:
    weights = shipped_weights(len(view.players))
    with one_thread():
        plays = Planner(view, seed, weights, DEPTH, beginning, openings).plays()
    plays = [it._replace(win_chance=true_chance_of_play(it.win_chance, view)) for it in plays]
    return sorted(plays, key=lambda play: -play.value)


def win_chance(view: View, seed: int = 0) -> float:
    """The seat's chance of winning. In the middle of its own turn, that of its best play."""
    if view.seat is None:
        raise RedRisingError("bots.no_seat")
    if view.decision is not None and view.decision.kind != "turn":
        return best_plays(view, 1, seed)[0].win_chance
    return evaluate([view])[0][view.seat]


def evaluate(views: Iterable[View]) -> list[tuple[float, ...]]:
    """For each view, every seat's chance of winning as the viewer can judge it. They add up to 1.

    There is no search: a turn that has begun is first finished in a plain way.
    """
    listed = list(views)
    found: dict[int, tuple[float, ...]] = {}
    by_players: defaultdict[int, list[int]] = defaultdict(list)
    for index, view in enumerate(listed):
        if view.phase == "over":
            found[index] = _result(view)
        else:
            by_players[len(view.players)].append(index)
    with one_thread():
        for players, indices in by_players.items():
            size = _SEATS_IN_A_BATCH // players
            for first in range(0, len(indices), size):
                some = indices[first : first + size]
                found.update(zip(some, _chances([listed[i] for i in some]), strict=True))
    return [found[index] for index in range(len(listed))]


def _result(view: View) -> tuple[float, ...]:
    winners = score_position(view.position())["winners"]
    return tuple((seat in winners) / len(winners) for seat in range(len(view.players)))


def _chances(views: list[View]) -> list[tuple[float, ...]]:
    players = len(views[0].players)
    batch, weights = TableEncoder(players), shipped_weights(players)
    for view in views:
        state, viewer = sample_world(view, 0), SPECTATOR if view.seat is None else view.seat
        finish_turn(state)
        batch.add(state, viewer, known_cards(state, viewer))
    forecast = predict(weights, batch.encoded())
    unseen = np.array([unseen_by_seat(view) for view in views])
    shown = true_chances(chances(weights, forecast.outcome, forecast.unknown), unseen)
    return list(map(tuple, shown.tolist()))


def finish_turn(state: State, seat: int = -1, answers: Sequence[str] = ()) -> None:
    """Plays the seat's answers, and then simple ones until the turn is over.

    The network values only tables between turns.
    """
    left = list(answers)
    if not left and state.decision and state.decision.kind == "deploy" and len(state.todo) == 2:
        state.turn_starts = True  # a card is chosen, but nothing has moved
    while (decision := state.decision) and decision.kind != "turn_over":
        if left and decision.seat == seat and left[0] in decision.options:
            answer(state, left.pop(0))
        elif state.phase == "play" and not state.turn_starts:
            answer(state, _plain_answer(state, decision))
        else:
            return


def _plain_answer(state: State, decision: Decision) -> str:
    options = decision.options
    if decision.kind != "gain":
        return NO if decision.kind in ("block", "buy_turn") and NO in options else options[0]
    seat, table = decision.seat, table_of(state)

    def points(option: str) -> int:
        card = state.deck[0] if option == "deck" else state.stacks[option][-1]
        return scorer_of((*state.hands[seat], card)).points(table, seat)

    return max(options[:-1] if options[1:] and "deck" in options else options, key=points)
