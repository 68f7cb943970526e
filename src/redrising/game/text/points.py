"""A card's points lines as an amount and a phrase."""

from typing import NamedTuple

from redrising.game.cards import points as p
from redrising.game.cards.card import Card
from redrising.game.text.matches import phrase
from redrising.game.text.names import signed
from redrising.game.text.spans import Term, Text, concat, listed, say
from redrising.i18n import Translator


class PointsLine(NamedTuple):
    amount: str  # "+15", "−10"; "+?" when the table decides it; "" for a line that only cancels
    text: Text  # "with Octavia", "per Blue"

    @property
    def whole(self) -> Text:
        return concat(f"{self.amount} ", self.text) if self.amount else self.text


class _Clause(NamedTuple):
    """Conditions with the same lead share it: "with Darrow and Mustang"."""

    lead: str  # "with", "without" or "plain"
    rest: Text


def points_line(t: Translator, card: Card, index: int) -> PointsLine:
    line = card.points[index]
    if isinstance(line, p.When):
        own_wording = f"cards.own.{card.id}.line_{index + 1}"
        if t.has(own_wording):
            return PointsLine(signed(line.points), say(t, own_wording))
        return PointsLine(signed(line.points), _led(t, _clause(t, card, line.condition)))
    if isinstance(line, p.CancelPenalties):
        return PointsLine("", say(t, "cards.points.cancel", colour=Term("colour", line.colour)))
    text = _count(t, card, line.count)
    if line.at_most is not None:
        text = say(t, "cards.points.capped", line=text, most=line.at_most)
    varies = isinstance(line.count, p.HighestTopValue)
    return PointsLine("+?" if varies else signed(line.points), text)


def _led(t: Translator, clause: _Clause) -> Text:
    return say(t, f"cards.lead.{clause.lead}", what=clause.rest)


def _clause(t: Translator, card: Card, condition: p.Condition, negated: bool = False) -> _Clause:
    if isinstance(condition, p.Not):
        return _clause(t, card, condition.condition, not negated)
    if isinstance(condition, p.Both | p.Either):
        return _combined(t, card, condition)
    lead = "without" if negated else "with"
    if isinstance(condition, p.With) and condition.at_least == 1:
        return _Clause(lead, phrase(t, condition.match, "object", card.colour, negated))
    key = f"cards.{lead}.{type(condition).__name__}{_variant(condition)}"
    if not t.has(key):
        key, lead = key.replace(f".{lead}.", ".when_not." if negated else ".when."), "plain"
    return _Clause(lead, say(t, key, **_params(t, card, condition)))


def _combined(t: Translator, card: Card, condition: p.Both | p.Either) -> _Clause:
    first, second = _clause(t, card, condition.first), _clause(t, card, condition.second)
    both = isinstance(condition, p.Both)
    if first.lead == second.lead == "with":
        return _Clause("with", listed(t, [first.rest, second.rest], "and" if both else "or"))
    if first.lead == second.lead == "without" and both:
        return _Clause("without", listed(t, [first.rest, second.rest], "nor"))
    key = f"cards.points.{'and' if both else 'or'}_{second.lead}"
    return _Clause("plain", say(t, key, first=_led(t, first), second=second.rest))


def _variant(condition: p.Condition) -> str:
    track = f"_{condition.track}" if hasattr(condition, "track") else ""
    if isinstance(condition, p.EveryValue) and condition.parity is not None:
        return "_odd" if condition.parity else "_even"
    if isinstance(condition, p.EveryValue | p.Has | p.BanishedAtStart):
        if condition.at_least and condition.at_most:
            return f"{track}_between"
        return f"{track}_at_least" if condition.at_least else f"{track}_at_most"
    return track


def _params(t: Translator, card: Card, condition: p.Condition) -> dict[str, object]:
    params = dict(vars(condition), count=getattr(condition, "at_least", 0))
    if isinstance(condition, p.With):
        params["match"] = phrase(t, condition.match, "many", card.colour)
    elif isinstance(condition, p.NothingBut | p.AmongBanished):
        params["match"] = phrase(t, condition.match, "subject")
    elif isinstance(condition, p.WithExactlyOneOf):
        params["first"] = phrase(t, condition.first, "object")
        params["second"] = phrase(t, condition.second, "object")
    return params


def _count(t: Translator, card: Card, count: p.Count) -> Text:
    key = f"cards.per.{type(count).__name__}"
    if isinstance(count, p.Own):
        return say(t, f"{key}_{count.track}")
    if not isinstance(count, p.InHand | p.OnBoard | p.InBanished):
        return say(t, key)
    besides = None
    if isinstance(count, p.InHand):
        key += "_self_too" if count.self_too else ""
        besides = None if count.self_too else card.colour
    if not count.match.colours:
        return say(t, f"{key}_any")
    return say(t, key, match=phrase(t, count.match, "each", besides))
