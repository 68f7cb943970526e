"""All that is written on a card, rendered from its declaration."""

from functools import cache
from typing import NamedTuple

from redrising.game.cards.catalogue import CARDS
from redrising.game.text.abilities import ability_text
from redrising.game.text.names import gloss
from redrising.game.text.points import PointsLine, points_line
from redrising.game.text.spans import Text, joined, say
from redrising.i18n import Translator


class Section(NamedTuple):
    kind: str  # "deploy", "block", "end" or "wildcard"
    label: str  # "Deploy"
    text: Text


class CardText(NamedTuple):
    id: str
    name: str  # as printed, in every language
    gloss: str | None
    colour: str  # the id; see `colour_name`
    value: int
    sections: tuple[Section, ...]  # those that the card has, in reading order
    points: tuple[PointsLine, ...]  # one for each of `Card.points`, in that order

    @property
    def body(self) -> Text:
        """Every section and points line on one line, for searching and screen readers."""
        sections = [section.text for section in self.sections]
        return joined(" ", [*sections, joined("; ", [line.whole for line in self.points])])


def card_text(t: Translator, card: str) -> CardText:
    return _card_text(t.language, card)


@cache
def _card_text(language: str, card_id: str) -> CardText:
    t, card = Translator(language), CARDS[card_id]
    wildcard = f"cards.wildcard.{card.colour}"
    texts = {
        "deploy": ability_text(t, card, "deploy"),
        "block": say(t, f"cards.block.{card.block}") if card.block else Text(),
        "end": ability_text(t, card, "end"),
        "wildcard": say(t, wildcard) if t.has(wildcard) else Text(),
    }
    sections = tuple(
        Section(kind, t(f"cards.label.{kind}"), text) for kind, text in texts.items() if text
    )
    points = tuple(points_line(t, card, index) for index in range(len(card.points)))
    return CardText(
        card_id, card.name, gloss(t, card_id), card.colour, card.value, sections, points
    )
