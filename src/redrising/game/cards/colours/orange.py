from redrising.game.cards.card import Card
from redrising.game.cards.match import BLUE, GOLD, GRAY, OBSIDIAN, ORANGE
from redrising.game.cards.points import When, With
from redrising.game.cards.sources import Here
from redrising.game.cards.steps import STOP, Take

CARDS = (
    Card(
        "Aegis Craftsman",
        "orange",
        15,
        deploy=(Take(Here(GOLD), may=True), STOP),
        points=(When(With(GOLD), 10), When(~With(OBSIDIAN), 10)),
    ),
    Card(
        "Artificer",
        "orange",
        10,
        deploy=(Take(Here(GOLD | ORANGE), may=True), STOP),
        points=(When(With(ORANGE) & With(GOLD), 20),),
    ),
    Card(
        "Cyther",
        "orange",
        14,
        deploy=(Take(Here(BLUE), may=True), STOP),
        points=(When(With(BLUE), 16),),
    ),
    Card(
        "Gravboot Cobbler",
        "orange",
        16,
        deploy=(Take(Here(GOLD | GRAY), may=True), STOP),
        points=(When(With(GOLD | GRAY), 14),),
    ),
    Card(
        "Pulse Armorer",
        "orange",
        13,
        deploy=(Take(Here(GRAY), may=True), STOP),
        points=(When(With(GRAY), 17),),
    ),
    Card(
        "Pulse Fist Engineer",
        "orange",
        12,
        deploy=(Take(Here(OBSIDIAN), may=True), STOP),
        points=(When(With(OBSIDIAN), 18),),
    ),
    Card(
        "Razor Designer",
        "orange",
        17,
        deploy=(Take(Here(GOLD), may=True), STOP),
        points=(When(With(GOLD) & ~With(OBSIDIAN), 13),),
    ),
)
