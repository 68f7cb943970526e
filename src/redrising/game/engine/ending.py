"""The first two steps of scoring: END abilities, then Ceres's banish."""

from redrising.game.cards.catalogue import CARDS
from redrising.game.engine import moves
from redrising.game.engine.abilities.interpreter import use_end_ability
from redrising.game.engine.decision import Decision
from redrising.game.engine.state import RULES_VERSION, Frame, State

END_CARDS = frozenset(card_id for card_id, card in CARDS.items() if card.end)


def begin(state: State) -> None:
    state.phase = "end"
    state.rules = RULES_VERSION
    state.turn_starts = True
    state.closed = ()
    state.stopped = False
    state.banished_at_start = len(state.banished)
    state.note("scoring", None)
    state.todo.append(("game_over",))
    if "ceres" in state.houses:
        state.todo.append(("ceres_banish", state.houses.index("ceres")))
    state.todo += [("end_abilities", seat, ()) for seat in reversed(range(len(state.hands)))]


def next_end_ability(state: State, frame: Frame, card: str | None) -> Decision | None:
    _, seat, used = frame
    hand = state.hands[seat]
    options = (card,) if card else tuple([c for c in hand if c in END_CARDS and c not in used])
    if len(options) > 1:
        return state.ask(frame, Decision(seat, "end_order", options))
    if not options:
        state.ends_shown = ()
        return None
    state.todo.append(("end_abilities", seat, used + options))
    return use_end_ability(state, seat, options[0])


def ceres_banish(state: State, frame: Frame, card: str | None) -> Decision | None:
    seat = frame[1]
    options = (card,) if card else state.hands[seat]
    if len(options) > 1:
        return state.ask(frame, Decision(seat, "discard", options, "ceres"))
    if options:
        moves.banish(state, seat, options[0], "hand")
    return None


def game_over(state: State, frame: Frame, _: str | None) -> None:
    state.phase = "over"
    state.turn_starts = True
    state.note("game_over", None)
