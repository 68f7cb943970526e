"""Every card's points lines, compiled once and laid out for speed."""

from functools import cache

from redrising.game.cards import points as p
from redrising.game.cards.catalogue import CARDS
from redrising.game.scoring.double_colour import RULING, DoubleColour
from redrising.game.scoring.lines import CARD_BIT, CompiledLine, LineCompiler
from redrising.game.scoring.signals import Signals
from redrising.game.scoring.surroundings import Reading


class CardRules:
    __slots__ = (
        "bit",
        "colour",
        "colours_wanted",
        "flags",
        "lines",
        "names_wanted",
        "on_table",
        "rewards",
        "signal",
        "tallies",
        "value",
    )

    def __init__(self, card: str, lines: list[CompiledLine], signal: int) -> None:
        self.lines = lines
        self.signal = signal
        self.bit = CARD_BIT[card]
        self.colour = CARDS[card].colour
        self.value = CARDS[card].value
        self.rewards = tuple(reward for line in lines for reward in line.rewards)
        self.tallies = tuple(line.tally for line in lines if line.tally)
        self.flags = tuple(flag for line in lines for flag in line.flags)
        self.on_table = tuple(_points(line.line, line.reading) for line in lines if line.reading)
        wanted = [choice for line in lines for choice in line.wanted]
        self.colours_wanted = tuple(c for c in wanted if c not in CARDS and c != "gray")
        self.names_wanted = tuple(name for name in wanted if name in CARDS)


class Rulebook:
    def __init__(self, ruling: DoubleColour) -> None:
        signals = Signals()
        lines = {
            card_id: [LineCompiler(signals, ruling, card, line).compile() for line in card.points]
            for card_id, card in CARDS.items()
        }
        self.ruling = ruling
        self.lowest = signals.lowest
        self.choices = signals.of_choices()
        self.cards = {card: CardRules(card, lines[card], signals.of_card(card)) for card in CARDS}


@cache
def rulebook(ruling: DoubleColour) -> Rulebook:
    return Rulebook(ruling)


def line_points(line: p.When | p.Per, times: int) -> int:
    """What a line is worth when it is met, or counts, that many times."""
    if isinstance(line, p.Per) and line.at_most is not None:
        return min(times * line.points, line.at_most)
    return times * line.points


def _points(line: p.Line, read: Reading) -> Reading:
    assert not isinstance(line, p.CancelPenalties)
    if isinstance(line, p.Per) and line.at_most is not None:
        return lambda table, seat: line_points(line, read(table, seat))
    points = line.points
    return lambda table, seat: points * read(table, seat)


RULEBOOK = rulebook(RULING)
