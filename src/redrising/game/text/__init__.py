"""The game in English and Polish sentences, for the terminal and the web alike.

Every function takes the `Translator` first. A `Text` is a tuple of `Span`s; `str()` flattens it.
"""

from redrising.game.text.cards import CardText, Section, card_text
from redrising.game.text.log import LogLine, done_to, event_text, log_lines
from redrising.game.text.names import (
    amount,
    bonus_effect,
    card_list,
    colour_name,
    gloss,
    house_ability,
    house_name,
    location_name,
    player,
    player_name,
    signed,
    track_name,
)
from redrising.game.text.our_rulings import Ruling, ruling, rulings
from redrising.game.text.points import PointsLine
from redrising.game.text.prompts import option_label, prompt, prompt_source
from redrising.game.text.spans import Span, Term, Text, concat, joined, listed, say

__all__ = [
    "CardText",
    "LogLine",
    "PointsLine",
    "Ruling",
    "Section",
    "Span",
    "Term",
    "Text",
    "amount",
    "bonus_effect",
    "card_list",
    "card_text",
    "colour_name",
    "concat",
    "done_to",
    "event_text",
    "gloss",
    "house_ability",
    "house_name",
    "joined",
    "listed",
    "location_name",
    "log_lines",
    "option_label",
    "player",
    "player_name",
    "prompt",
    "prompt_source",
    "ruling",
    "rulings",
    "say",
    "signed",
    "track_name",
]
