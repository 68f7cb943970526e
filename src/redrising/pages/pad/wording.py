"""The pad's sentences: what a total waits for, and what the walk-through has done."""

from collections.abc import Sequence

from redrising.game.scoring.explain import Explanation
from redrising.game.text import Term, Text, amount, card_list, player, say, scores
from redrising.i18n import Translator
from redrising.tools.pad.abilities import CERES
from redrising.tools.pad.walk import HistoryLine
from redrising.tools.sheets import fact_label


def missing_label(t: Translator, key: str) -> str:
    own = f"pad.missing.{key}"
    return t(own) if t.has(own) else fact_label(t, key)


def verdict(t: Translator, explanation: Explanation) -> Text:
    if any(score.cards or score.total for score in explanation.players):
        return scores.verdict(t, explanation)
    return scores.outcome(t, explanation) if explanation.complete else say(t, "pad.result.empty")


def history_line(t: Translator, names: Sequence[str], entry: HistoryLine) -> Text:
    ability = entry.ability
    source = Term("house", CERES) if ability.id == CERES else Term("card", ability.id)
    who = player(t, names, entry.seat)
    return say(t, "pad.history.line", who=who, source=source, deed=_deed(t, entry))


def _deed(t: Translator, entry: HistoryLine) -> Text:
    ability = entry.ability
    if entry.step is None:
        return say(t, f"pad.lapsed.{ability.kind}", price=ability.price)
    answer = entry.step.answer
    if answer.track:
        return say(t, f"pad.history.{answer.track}")
    if answer.amount:
        return say(t, "pad.history.gains", amount=amount(t, "helium", answer.amount))
    if not answer.cards:
        return say(t, "pad.history.no_more" if entry.earlier else "pad.history.nothing")
    verbs = {"flip": "flips", "top": "buys", "swap": "draws"}
    verb = "banishes" if ability.banishes(entry.earlier) else verbs.get(ability.kind, "takes")
    cards = card_list(t, answer.cards)
    return say(t, f"pad.history.{verb}", cards=cards, count=len(answer.cards), price=ability.price)
