"""How a search expects opponents to answer the questions that a turn puts to them."""

from redrising.game.bots.totals import UNSEEN_CARD_POINTS, scorer_of, table_of
from redrising.game.engine.bonuses import CHANCE
from redrising.game.engine.decision import NO, YES, Decision
from redrising.game.engine.machine import answer
from redrising.game.engine.memory import knows
from redrising.game.engine.moves import without
from redrising.game.engine.state import State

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
        return next((card for card in options if knows(state, seat, card)), NO)
    if kind in ("discard", "surrender"):
        return min(options, key=losses(state, decision.seat, seat).__getitem__)
    if kind == "buy_turn":
        return NO
    if kind == "accept":
        return YES
    return "influence" if "influence" in options else options[0]


def losses(state: State, owner: int, seat: int) -> dict[str, int]:
    """What it would cost the owner to lose each hand card, as far as the seat can tell."""
    table = table_of(state)
    known = tuple([card for card in state.hands[owner] if knows(state, seat, card)])
    whole = scorer_of(known).points(table, owner)
    costs = dict.fromkeys(state.hands[owner], UNSEEN_CARD_POINTS)
    for card in known:
        costs[card] = whole - scorer_of(without(known, card)).points(table, owner)
    return costs
