from redrising.game.cards.card import Card
from redrising.game.cards.checks import Holding, Over
from redrising.game.cards.match import BROWN, GOLD, GRAY, NON_GOLD, OBSIDIAN, PINK, RED
from redrising.game.cards.points import EveryValue, HandSize, InHand, NothingBut, Per, When, With
from redrising.game.cards.sources import Here
from redrising.game.cards.steps import (
    BANISH_SELF,
    Gain,
    If,
    OpponentLoses,
    OpponentsShowOrLose,
    SearchNeighbours,
    Show,
    Take,
    Unless,
)
from redrising.game.cards.terms import HELIUM

CARDS = (
    Card(
        "Arlus",
        "red",
        10,
        deploy=(SearchNeighbours(banishes=GOLD, backfires=RED),),
        points=(When(~With(GOLD), 25),),
    ),
    Card(
        "Dancer",
        "red",
        8,
        deploy=(Gain(HELIUM), If(Holding(RED, 2), Show(RED, 2), Gain(HELIUM, 2))),
        points=(When(~With(GRAY), 11), When(~With(GOLD), 11)),
    ),
    Card(
        "Darrow",
        "red",
        10,
        deploy=(Take(Here(NON_GOLD)), Unless(Over(GOLD), BANISH_SELF)),
        points=(When(HandSize(7), 30),),
    ),
    Card("Deanna", "red", 9, deploy=(Gain(HELIUM),), points=(When(With(RED), 26),)),
    Card(
        "Eo",
        "red",
        10,
        deploy=(OpponentsShowOrLose(RED, HELIUM),),
        points=(Per(InHand(RED), 10), When(With(GRAY.except_for("bridge")), -10)),
    ),
    Card(
        "Harmony",
        "red",
        7,
        deploy=(OpponentLoses(HELIUM),),
        points=(When(NothingBut(RED | PINK | BROWN | OBSIDIAN), 33),),
    ),
    Card(
        "Uncle Narol",
        "red",
        10,
        deploy=(Gain(HELIUM, 2),),
        points=(When(EveryValue(at_most=10), 40),),
    ),
)
