"""Noun phrases for a `Match`: "a Gold or another Orange"."""

from typing import Literal

from redrising.cards.match import Match
from redrising.i18n import Translator
from redrising.text.spans import Term, Text, listed, say

# subject: "(it is) Gold or Gray"; object: "(take) a Gold"; absent: "(without) a Gold";
# each: "(per) Gold"; many: "(show 2) Golds"; all: "(nothing but) Golds and Grays".
Role = Literal["subject", "object", "absent", "each", "many", "all"]

_COLOUR_FORM = {"subject": "name", "object": "a", "absent": "a", "each": "each"}
_CONJUNCTION = {"absent": "nor", "all": "and"}


def phrase(t: Translator, match: Match, role: Role, besides: str | None = None) -> Text:
    """`besides` is the colour of a card that does not count itself: it gets "other"."""
    if not match.colours and not match.names:
        return _any_card(t, match, role, besides)
    form = _COLOUR_FORM.get(role, "many")
    items = [
        say(t, f"cards.other.{form}", colour=Term("colour", colour))
        if colour == besides
        else Term("colour", colour).form(t, form)
        for colour in match.colours
    ]
    names = [Term("card", name).form(t) for name in match.names]
    if names and role != "subject":
        names[0] = say(t, f"cards.named.{role}", card=names[0])
    whole = listed(t, items + names, _CONJUNCTION.get(role, "or"))
    if match.not_name:
        return say(t, "cards.except", cards=whole, card=Term("card", match.not_name))
    return whole


def _any_card(t: Translator, match: Match, role: Role, besides: str | None) -> Text:
    if match.parity is not None:
        return say(t, f"cards.any.{role}.{'odd' if match.parity else 'even'}")
    if match.not_colour:
        key = "other_not" if besides and besides != match.not_colour else "not"
        return say(t, f"cards.any.{role}.{key}", colour=Term("colour", match.not_colour))
    return say(t, f"cards.any.{role}.{'other' if besides else 'card'}")
