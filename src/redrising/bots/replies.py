"""How a search expects opponents to answer the questions that a turn puts to them."""

from redrising.bots.totals import UNSEEN_CARD_POINTS, scorer_of, table_of
from redrising.engine.bonuses import CHANCE
from redrising.engine.decision import NO, YES, Decision
from redrising.engine.machine import answer
from redrising.engine.moves import without
from redrising.engine.state import State

_REPLIES = frozenset({"block", "discard", "surrender", "show", "buy_turn", "accept", "bonus"})


def after(state: State, option: str, seat: int) -> State:
    """A copy with the seat's answer applied, and the replies that it calls for."""
    state = state.copy()
    decision = answer(state, option)
    while (
        decision is not None
        and decision.seat != seat
        and decision.seat != CHANCE
        and decision.kind in _REPLIES
        and state.phase == "play"
    ):
        decision = answer(state, _reply(state, decision, seat))
    return state


def _reply(state: State, decision: Decision, seat: int) -> str:
    kind, options = decision.kind, decision.options
    if kind == "block":
        # An unseen blocker is unlikely, and one sample that holds it would weigh far too much.
        return next((card for card in options if state.seen.get(card, 0) >> seat & 1), NO)
    if kind in ("discard", "surrender"):
        return _least_missed(state, decision, seat)
    if kind == "buy_turn":
        return NO
    if kind == "accept":
        return YES
    return "influence" if "influence" in options else options[0]


def _least_missed(state: State, decision: Decision, seat: int) -> str:
    owner, table = decision.seat, table_of(state)
    known = tuple([card for card in state.hands[owner] if state.seen.get(card, 0) >> seat & 1])
    whole = scorer_of(known).points(table, owner)

    def loss(card: str) -> int:
        if card not in known:
            return UNSEEN_CARD_POINTS
        return whole - scorer_of(without(known, card)).points(table, owner)

    return min(decision.options, key=loss)
