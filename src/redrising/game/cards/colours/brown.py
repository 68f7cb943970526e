from redrising.game.cards.card import Card
from redrising.game.cards.checks import ItIs, Over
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
    SILVER,
    VIOLET,
    WHITE,
    YELLOW,
)
from redrising.game.cards.points import CancelPenalties, InHand, Per
from redrising.game.cards.sources import BELOW
from redrising.game.cards.steps import Banish, Deploy, Gain, If, Shift
from redrising.game.cards.terms import FLEET, HELIUM, INFLUENCE

CARDS = (
    Card(
        "Artisan Chef",
        "brown",
        10,
        deploy=(If(Over(GOLD), Shift(BELOW), Gain(INFLUENCE)),),
        points=(Per(InHand(GOLD), 5), CancelPenalties("gold")),
    ),
    Card(
        "Assassin",
        "brown",
        5,
        deploy=(Banish(BELOW), If(ItIs(GOLD), Gain(INFLUENCE))),
        points=(Per(InHand(OBSIDIAN), 10),),
    ),
    Card(
        "Gardener",
        "brown",
        10,
        deploy=(If(Over(VIOLET | PINK), Shift(BELOW), Gain(HELIUM)),),
        points=(Per(InHand(VIOLET | PINK), 5),),
    ),
    Card(
        "Janitor",
        "brown",
        10,
        deploy=(If(Over(GREEN | YELLOW | BLUE), Shift(BELOW), Gain(FLEET)),),
        points=(Per(InHand(GREEN | YELLOW | BLUE), 5),),
    ),
    Card(
        "Mess Hall Cook",
        "brown",
        10,
        deploy=(If(Over(GRAY | ORANGE), Shift(BELOW), Gain(FLEET)),),
        points=(Per(InHand(GRAY | ORANGE), 5),),
    ),
    Card(
        "Modjob",
        "brown",
        10,
        deploy=(If(Over(RED | BROWN), Deploy(BELOW)),),
        points=(Per(InHand(RED | BROWN, self_too=True), 5),),
    ),
    Card(
        "Nanny",
        "brown",
        10,
        deploy=(If(Over(SILVER | WHITE | COPPER), Shift(BELOW), Gain(HELIUM)),),
        points=(Per(InHand(SILVER | WHITE | COPPER), 5),),
    ),
)
