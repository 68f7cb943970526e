"""Which sound puzzles are still not worth a person's time, being dull or unfair."""

from collections.abc import Iterable

from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.steps import Effect
from redrising.game.engine.game import Game
from redrising.game.puzzles import Puzzle

_NEED_A_DECK = frozenset(
    name
    for name, card in CARDS.items()
    if card.ending and card.ending.prize.place == "deck" and not card.effects & Effect.ANY_TRACK
)


def misleads(hand: Iterable[str]) -> bool:
    """Whether an END ability promises a card from the deck, which in a puzzle is empty."""
    return not _NEED_A_DECK.isdisjoint(hand)


def is_dull(puzzle: Puzzle) -> bool:
    """Whether it is solved by giving up the poorest card, with no thought of its ability."""
    cards = puzzle.game().standing()["players"][puzzle.seat]["cards"]
    points = {card["id"]: card["value"] + card["bonus"] for card in cards}
    return points[puzzle.solution[0]] == min(points.values()) and "ability" not in puzzle.themes


def is_unfair(puzzle: Puzzle, ended: Game) -> bool:
    """Whether the solution keeps a misleading card, or rests on a step that the rival blocks."""
    view = ended.view(puzzle.seat)
    return misleads(view.hand) or any(it.kind == "block" for it in ended.events)
