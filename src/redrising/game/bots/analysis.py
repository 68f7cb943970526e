"""The expert's opinion of a position, for the coach. Like a bot, it has only the seat's view."""

from typing import NamedTuple

from redrising.errors import IllegalMove, RedRisingError
from redrising.game.bots.choosing import decision_of
from redrising.game.bots.expert import EFFORT, Foresight
from redrising.game.bots.plays import Candidate
from redrising.game.bots.search import Search
from redrising.game.bots.value.network import shipped
from redrising.game.bots.worlds import imagine
from redrising.game.engine.state import State
from redrising.game.engine.view import View
from redrising.game.scoring import score_position

_EFFORT = EFFORT._replace(plays=60, slack=40.0, worlds=8)


class Play(NamedTuple):
    answers: tuple[str, ...]  # up to the turn's end, or the first moment something hidden shows
    value: float  # the lead over the rivals, in points, that it is expected to end the game with
    win_chance: float


def best_plays(view: View, count: int = 3, seed: int = 0) -> list[Play]:
    """The best play for each different first answer, best first."""
    search, judge = _search(view, seed)
    best: dict[str, Candidate] = {}
    for line in search.ranked(every_opening=True):
        best.setdefault(line.answers[0], line)
    return [_play(line, judge) for line in best.values()][:count]


def play_value(view: View, answers: tuple[str, ...], seed: int = 0) -> Play:
    """The best play that begins with these answers, in the same worlds as `best_plays`.

    They are followed until something hidden shows, or one is not on offer.
    """
    options = decision_of(view).options
    if answers and answers[0] not in options:
        raise IllegalMove(
            "engine.illegal", option=repr(answers[0])[:80], options=", ".join(options)
        )
    search, judge = _search(view, seed)
    return _play(search.ranked(tuple(answers))[0], judge)


def win_chance(view: View, seed: int = 0) -> float:
    """The seat's chance of winning. It needs no search at the start of anybody's turn."""
    if view.seat is None:
        raise RedRisingError("bots.no_seat")
    if view.phase == "over":
        winners = score_position(view.position())["winners"]
        return (view.seat in winners) / len(winners)
    state = imagine(view, seed)
    if view.phase == "play" and state.turn_starts:
        _step_back(state)
    elif view.decision is not None:
        search, judge = _search(view, seed)
        return _play(search.best(), judge).win_chance
    judge = Foresight(state, view.seat, shipped())
    return judge.win_chance(judge.values([state])[0] - judge.premium)


def _step_back(state: State) -> None:
    """The network knows tables as a turn ends, which is the same table as the next one begins."""
    if state.turn == 0 and not state.extra_turn:
        state.round = max(1, state.round - 1)
    state.turn = len(state.hands) - 1 if state.extra_turn else (state.turn - 1) % len(state.hands)
    state.extra_turn = False


def _search(view: View, seed: int) -> tuple[Search, Foresight]:
    root = imagine(view, seed)
    judge = Foresight(root, decision_of(view).seat, shipped())
    return Search(root, judge, _EFFORT), judge


def _play(line: Candidate, judge: Foresight) -> Play:
    value = line.value - judge.premium
    return Play(line.answers, value, judge.win_chance(value))
