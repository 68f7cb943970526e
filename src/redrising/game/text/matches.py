"""Noun phrases for a `Match`: "a Gold or another Orange"."""

from typing import Literal

from redrising.game.cards.match import Match
from redrising.game.text.spans import Term, Text, listed, say
from redrising.i18n import Translator

# "(it is) Gold or Gray", "(take) a Gold", "(per) Gold", "(show 2) Golds"
Role = Literal["subject", "object", "each", "many"]

_COLOUR_FORM = {"subject": "name", "object": "a", "each": "each", "many": "many"}


def phrase(
    t: Translator, match: Match, role: Role, besides: str | None = None, negated: bool = False
) -> Text:
    """`besides` is the colour of a card that does not count itself: it gets "other"."""
    if not match.colours and not match.names:
        return _any_card(t, match, besides)
    form = _COLOUR_FORM[role]
    items = [
        say(t, f"cards.other.{form}", colour=Term("colour", colour))
        if colour == besides
        else Term("colour", colour).form(t, form)
        for colour in match.colours
    ]
    names = [Term("card", name).form(t) for name in match.names]
    if names and role != "subject":
        names[0] = say(t, "cards.named.negated" if negated else "cards.named.object", card=names[0])
    whole = listed(t, items + names, "nor" if negated else "or")
    if match.not_name:
        return say(t, "cards.except", cards=whole, card=Term("card", match.not_name))
    return whole


def _any_card(t: Translator, match: Match, besides: str | None) -> Text:
    if match.parity is not None:
        return say(t, f"cards.any.{'odd' if match.parity else 'even'}")
    if match.not_colour:
        return say(t, "cards.any.not", colour=Term("colour", match.not_colour))
    return say(t, f"cards.any.{'other' if besides else 'card'}")
