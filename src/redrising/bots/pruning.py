"""Which of a decision's options a search follows.

A bot searches afresh at every decision, so what is cut from the look ahead (the second card to
bring back, the order of flipped cards) is still weighed when the time comes to choose it.
"""

from redrising.bots.judging import Judge
from redrising.bots.replies import after
from redrising.bots.worlds import unseen_cards
from redrising.cards.catalogue import CARDS, COLOUR_OF
from redrising.engine.decision import DONE, Decision
from redrising.engine.state import State

MOST_BRANCHES = 500  # bounds the product of the numbers of options along any one play
_CARDS_WORTH_RETURNING = 3


def worth_trying(
    state: State, decision: Decision, judge: Judge, previous: str | None, branches: int
) -> tuple[str, ...]:
    """`previous` is the kind of the play's last decision; None when this one is the real one."""
    kind, options = decision.kind, decision.options
    if kind == "order":
        return (DONE,)
    if kind == "show":  # a card that opponents know already gives nothing away
        return (max(options, key=lambda card: state.seen.get(card, 0)),)
    if kind == "colour":
        return _colours(state, decision, judge)
    if previous is None:
        return options
    if DONE in options and previous in ("take", "deck_end", "place"):
        return (DONE,)
    if kind == "return":
        return _most_wanted(state, options, judge, _CARDS_WORTH_RETURNING)
    if kind == "tuck" and options[0] in state.deck[:2]:
        return options[:1]
    if kind == "end_order" or (kind == "hide" and previous == "hide"):
        return options[:1]
    room = max(1, MOST_BRANCHES // branches)
    if len(options) <= room:
        return options
    if kind == "tuck":
        return _most_wanted(state, options, judge, room)
    ranked = sorted(options, key=lambda option: -_at_first_sight(state, option, judge))
    return tuple(ranked[:room])


def _at_first_sight(state: State, option: str, judge: Judge) -> float:
    outcome = after(state, option, judge.seat)
    # Ranking by what a sample turned up would be peeking, so such an option counts as no change.
    return judge.rough(outcome if outcome.disclosures == state.disclosures else state)


def _most_wanted(
    state: State, options: tuple[str, ...], judge: Judge, count: int
) -> tuple[str, ...]:
    cards = [option for option in options if option in CARDS]
    gains = dict(zip(cards, judge.card_gains(state, cards), strict=True))
    cards.sort(key=lambda card: -gains[card])
    return (*cards[:count], *[option for option in options if option not in CARDS])


def _colours(state: State, decision: Decision, judge: Judge) -> tuple[str, ...]:
    if decision.source != "online-gambler":  # counted on the board: one colour for each count
        piles = [state.stacks[here] for here in state.closed or state.stacks]
        shown = [[COLOUR_OF[c] for c in pile if c not in state.face_down] for pile in piles]
        by_count = {tuple([s.count(colour) for s in shown]): colour for colour in decision.options}
        return tuple(by_count.values())
    return (max(decision.options, key=_gamble_odds(state, judge).__getitem__),)


def _gamble_odds(state: State, judge: Judge) -> dict[str, float]:
    """What each colour is likely to bring. A few samples could not tell fourteen colours apart."""
    unseen = unseen_cards(state, judge.seat)
    flipped = state.deck[: 1 if state.phase == "play" else 7]
    certain = [card for card in flipped if card not in unseen]
    chance = (len(flipped) - len(certain)) / max(1, len(unseen))
    odds = dict.fromkeys(COLOUR_OF.values(), 0.0)
    cards = unseen + certain
    for card, gain in zip(cards, judge.card_gains(state, cards), strict=True):
        odds[COLOUR_OF[card]] += gain * (1.0 if card in certain else chance)
    return odds
