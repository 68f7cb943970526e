from redrising.game.cards.card import Card
from redrising.game.cards.match import (
    BLUE,
    BROWN,
    COPPER,
    GOLD,
    GRAY,
    GREEN,
    OBSIDIAN,
    ORANGE,
    PINK,
    RED,
    VIOLET,
    WHITE,
    YELLOW,
    Match,
)
from redrising.game.cards.points import OnBoard, Per
from redrising.game.cards.sources import IT, LyingOn
from redrising.game.cards.steps import STOP, Take, Tuck


def _fetcher(name: str, value: int, wanted: Match) -> Card:
    """Every Gray fetches the colours that it scores on the board."""
    return Card(
        name,
        "gray",
        value,
        deploy=(Tuck(LyingOn(match=wanted)), Take(IT, may=True), STOP),
        points=(Per(OnBoard(wanted), 5),),
    )


CARDS = (
    _fetcher("Bridge", 15, PINK | VIOLET),
    _fetcher("Colonel Valentin", 10, GOLD),
    _fetcher("Danto", 10, COPPER | WHITE),
    _fetcher("Holiday", 15, ORANGE | BLUE),
    _fetcher("Sun-Hwa", 15, OBSIDIAN | GREEN),
    _fetcher("Trigg", 15, GRAY | YELLOW),
    _fetcher("Ugly Dan", 20, RED | BROWN),
)
