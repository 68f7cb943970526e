from redrising.game.cards.card import Card
from redrising.game.cards.checks import AheadOfRightNeighbour
from redrising.game.cards.match import EVEN, GOLD, ODD, RED
from redrising.game.cards.points import AmongBanished, EveryValue, Most, NoColourTwice, When, With
from redrising.game.cards.sources import Hand, Here
from redrising.game.cards.steps import (
    STOP,
    Banish,
    DigFor,
    Draw,
    GiveSelfToRightNeighbour,
    If,
    Shift,
)
from redrising.game.cards.terms import FLEET, HELIUM, INFLUENCE

CARDS = (
    Card(
        "4D Painter",
        "violet",
        9,
        deploy=(Shift(Here(self_too=True), to_new_colour=True),),
        points=(When(NoColourTwice(), 31),),
    ),
    Card(
        "Holo Host",
        "violet",
        12,
        deploy=(If(AheadOfRightNeighbour(INFLUENCE), GiveSelfToRightNeighbour(), Draw(2), STOP),),
        points=(When(Most(INFLUENCE), 18),),
    ),
    Card(
        "Mickey the Carver",
        "violet",
        15,
        deploy=(Banish(Hand(RED), may=True), DigFor(GOLD)),
        points=(When(AmongBanished(RED), 10), When(With(GOLD), 10)),
    ),
    Card(
        "Musician",
        "violet",
        8,
        deploy=(Shift(Here(EVEN, self_too=True)),),
        points=(When(EveryValue(parity=0), 32),),
    ),
    Card(
        "Reporter",
        "violet",
        6,
        deploy=(If(AheadOfRightNeighbour(HELIUM), GiveSelfToRightNeighbour(), Draw(2), STOP),),
        points=(When(Most(HELIUM), 29),),
    ),
    Card(
        "Vlogger",
        "violet",
        7,
        deploy=(If(AheadOfRightNeighbour(FLEET), GiveSelfToRightNeighbour(), Draw(2), STOP),),
        points=(When(Most(FLEET), 23),),
    ),
    Card(
        "Zanzibar",
        "violet",
        9,
        deploy=(Shift(Here(ODD, self_too=True)),),
        points=(When(EveryValue(parity=1), 31),),
    ),
)
