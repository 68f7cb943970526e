"""An ability's steps as sentences. Messages are named after the classes of the vocabulary."""

from dataclasses import fields
from typing import Any

from redrising.cards import checks, sources, steps
from redrising.cards.card import Card
from redrising.cards.match import Match
from redrising.i18n import Translator
from redrising.text.matches import Role, phrase
from redrising.text.names import amount
from redrising.text.spans import Term, Text, concat, joined, listed, say

_ALWAYS_OPTIONAL = (steps.Pay, steps.Lift, steps.Steal)
# What follows these happens only when they succeed, which their own sentence says.
_LEADS_ON = (steps.Guess,)
_ROLES: dict[type, Role] = {
    checks.ItIs: "subject",
    checks.AnyBanished: "subject",
    checks.Holding: "many",
    steps.Show: "many",
    steps.BanishAll: "each",
    steps.GainPerCard: "each",
    steps.GainPerBanished: "each",
    steps.SearchNeighbours: "subject",
    steps.DigFor: "subject",
}


def ability_text(t: Translator, card: Card, when: str) -> Text:
    """The card's `deploy` or `end` ability; its own wording, if the catalogue has one."""
    own_wording = f"cards.own.{card.id}.{when}"
    if t.has(own_wording):
        return say(t, own_wording)
    return _Writer(t, card, at_end=when == "end").sentences(getattr(card, when))


class _Writer:
    def __init__(self, t: Translator, card: Card, at_end: bool) -> None:
        self.t, self.card, self.at_end = t, card, at_end

    def sentences(self, ability: steps.Ability) -> Text:
        return joined(" ", [concat(s.capitalised(), ".") for s in self.clauses(ability)])

    def clauses(self, ability: steps.Ability) -> list[Text]:
        """One for each sentence. All that depends on an optional step shares a sentence."""
        if not ability:
            return []
        step, rest = ability[0], ability[1:]
        optional = getattr(step, "may", False) or isinstance(step, _ALWAYS_OPTIONAL)
        if rest and isinstance(step, _LEADS_ON):
            return [listed(self.t, [self.clause(step), self.together(rest)])]
        if rest and optional and not isinstance(rest[0], steps.Branch):
            return [self.clause(step), say(self.t, "cards.if_you_do", then=self.together(rest))]
        return [self.clause(step), *self.clauses(rest)]

    def together(self, ability: steps.Ability) -> Text:
        return listed(self.t, [self.clause(step) for step in ability])

    def clause(self, step: steps.Step) -> Text:
        if not isinstance(step, steps.Branch):
            return self.worded("step", step)
        check = self.worded("check", step.check)
        key = "cards.if" if isinstance(step, steps.If) else "cards.unless"
        return say(self.t, key, check=check, then=self.together(step.steps))

    def worded(self, group: str, part: Any) -> Text:
        """The message for a step, source or check, with its fields as parameters."""
        key = f"cards.{group}.{type(part).__name__}"
        params = {field.name: self.param(part, field.name) for field in fields(part)}
        if "track" in params:
            params["amount"] = amount(self.t, part.track, getattr(part, "amount", 1))
        for variant in self.variants(part):
            if self.t.has(f"{key}_{variant}"):
                return say(self.t, f"{key}_{variant}", **params)
        return say(self.t, key, **params)

    def variants(self, part: Any) -> list[str]:
        """Suffixes of more exact messages: a field that is set, the source, the track, the phase."""
        found = [field.name for field in fields(part) if getattr(part, field.name)]
        if hasattr(part, "source"):
            kind = type(part.source).__name__
            found = [f"{name}_{kind}" for name in found] + found + [kind]
        if hasattr(part, "track"):
            found.append(part.track)
        if isinstance(part, sources.Top) and part.match != Match():
            found.append("matching")
        return found + ["end"] * self.at_end

    def param(self, part: Any, name: str) -> object:
        value = getattr(part, name)
        if isinstance(value, sources.Source):
            return self.worded("source", value)
        if isinstance(value, Match):
            itself = not isinstance(part, sources.Here) or part.self_too
            besides = None if itself else self.card.colour
            return phrase(self.t, value, _ROLES.get(type(part), "object"), besides)
        if not isinstance(value, str):
            return value
        if name in ("location", "to"):
            return Term("location", value)
        if name == "track":
            return Term("track", value)
        return Term("colour" if name == "not_colour" else "card", value)
