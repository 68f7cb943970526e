from redrising.game.cards.card import Card
from redrising.game.cards.checks import AnyBanished, On, SmallestHand
from redrising.game.cards.match import GOLD, NON_GOLD, RED, named
from redrising.game.cards.points import BanishedAtStart, InBanished, InHand, Per, When
from redrising.game.cards.sources import Banished, Bottom, Hand, RandomBanished
from redrising.game.cards.steps import (
    Banish,
    BanishAndDraw,
    Bury,
    FlipAndTuck,
    If,
    ReturnBanishedToDeck,
    ReturnBanishedToLocation,
    Take,
    TakeAnyBanished,
)

CARDS = (
    Card(
        "Dr. Virany",
        "yellow",
        9,
        deploy=(If(On("mars"), FlipAndTuck(2)),),
        end=(TakeAnyBanished(RED | named("victra", "sevro", "fitchner")),),
    ),
    Card(
        "Group Counselor",
        "yellow",
        35,
        deploy=(ReturnBanishedToDeck(at_most=3),),
        points=(Per(InBanished(), -1),),
    ),
    Card(
        "Hypnotist",
        "yellow",
        15,
        deploy=(BanishAndDraw(everybody=True),),
        end=(BanishAndDraw(everybody=False),),
    ),
    Card(
        "Pathologist",
        "yellow",
        5,
        deploy=(Banish(Bottom()),),
        points=(When(BanishedAtStart(5, 9), 10), When(BanishedAtStart(10), 25)),
    ),
    Card(
        "Psychologist",
        "yellow",
        20,
        deploy=(ReturnBanishedToLocation(at_most=2),),
        end=(If(SmallestHand(), Take(RandomBanished())),),
    ),
    Card(
        "Researcher",
        "yellow",
        13,
        deploy=(Bury(RandomBanished()),),
        points=(When(BanishedAtStart(at_most=4), 17),),
    ),
    Card(
        "Surgeon",
        "yellow",
        0,
        deploy=(If(AnyBanished(GOLD), Banish(Hand(NON_GOLD), may=True), Take(Banished(GOLD))),),
        end=(Take(Banished(GOLD)),),
        points=(Per(InHand(GOLD), 5),),
    ),
)
