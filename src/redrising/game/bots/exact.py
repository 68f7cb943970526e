"""Exact play of a two-player game's last turns, when all hands are open."""

from math import inf

from redrising.game.bots.choosing import decision_of
from redrising.game.bots.greedy import GreedyBot
from redrising.game.bots.totals import own_total
from redrising.game.bots.worlds import sample_world
from redrising.game.engine import ending, setup
from redrising.game.engine.decision import Decision
from redrising.game.engine.machine import advance, answer
from redrising.game.engine.state import State
from redrising.game.engine.view import View

_WIN = 0.25  # a margin above this wins; half a point is the token's tie-break
_STEPS_FOR_AN_ENDING = 2_000


class Unsolvable(Exception):
    """Chance has a say, or there are too many ways to play."""


class Solver:
    """Alpha-beta search for one seat's final margin. With `steps`, it may raise `Unsolvable`."""

    def __init__(self, seat: int, steps: float = inf) -> None:
        self.seat = seat
        self.steps_left = steps
        self._refutations: dict[tuple[object, ...], str] = {}  # the best answer to a like question

    def after(self, state: State, option: str) -> State:
        following = state.copy()
        answer(following, option)
        self.steps_left -= 1
        if self.steps_left < inf and (self.steps_left < 0 or following.draws != state.draws):
            raise Unsolvable
        return following

    def margin(self, state: State, low: float = -inf, high: float = inf) -> float:
        """With the best play on both sides. Outside `low` to `high` it is only a bound."""
        decision, seat = state.decision, self.seat
        if decision is None:
            token = 0 if state.sovereign is None else 0.5 if state.sovereign == seat else -0.5
            return own_total(state, seat) - own_total(state, 1 - seat) + token
        sign = 1 if decision.seat == seat else -1
        question = (state.extra_turn, decision.seat, decision.kind, decision.source, decision.card)
        best = -inf
        for option in _first(self._refutations.get(question), decision):
            value = self.margin(self.after(state, option), low, high)
            if sign * value > best:
                best, self._refutations[question] = sign * value, option
            low, high = (max(low, value), high) if sign > 0 else (low, min(high, value))
            if low >= high:
                break
        return sign * best

    def wins(self, state: State) -> bool:
        return self.margin(state, 0, _WIN) > 0

    def best_end(self, state: State) -> State:
        """The finished game, after the best play on both sides."""
        while decision := state.decision:
            following = [self.after(state, option) for option in decision.options]
            state = (max if decision.seat == self.seat else min)(following, key=self.margin)
        return state


def ended_now(view: View) -> State | None:
    """The game as it would finish if no more were played, with the best use of END abilities.

    The hands must be open and the deck empty. None if chance would have a say, or there are
    too many ways.
    """
    state = setup.from_position(view.position(), key=bytes(16))
    state.deck, state.todo = (), []
    draws = state.draws
    ending.begin(state)
    state.decision = advance(state)
    try:
        state = Solver(0, _STEPS_FOR_AN_ENDING).best_end(state)
    except Unsolvable:
        return None
    return state if state.draws == draws else None


def _first(option: str | None, decision: Decision) -> tuple[str, ...]:
    if option not in decision.options:
        return decision.options
    return (str(option), *(other for other in decision.options if other != option))


class ExactBot:
    """Keeps the other seat from winning whenever that can be done. Otherwise it is greedy."""

    def choose(self, view: View) -> str:
        decision, state = decision_of(view), sample_world(view, 0)
        state.searching = False
        greedy, rival = GreedyBot().choose(view), Solver(1 - decision.seat)
        saving = (it for it in _first(greedy, decision) if not rival.wins(rival.after(state, it)))
        return next(saving, greedy)
