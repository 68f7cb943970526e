from redrising.game.cards.card import Card
from redrising.game.cards.checks import ItIs
from redrising.game.cards.match import COPPER, GOLD, PINK, RED, SILVER, WHITE, named
from redrising.game.cards.points import When, With, WithExactlyOneOf
from redrising.game.cards.sources import BELOW, IT, Bottom, Here, Top
from redrising.game.cards.steps import (
    STOP,
    BanishAll,
    Deploy,
    Flip,
    Gain,
    GainBonusOfOrigin,
    GainPerBanished,
    If,
    Lift,
    Shift,
    Take,
    Tuck,
)
from redrising.game.cards.terms import HELIUM, INFLUENCE

CARDS = (
    Card(
        "Calliope",
        "pink",
        15,
        deploy=(Flip(), Deploy(IT)),
        points=(When(With(named("the-jackal")), 20),),
    ),
    Card(
        "Conversationalist",
        "pink",
        15,
        deploy=(Tuck(Top()), If(ItIs(WHITE), Take(IT))),
        points=(When(With(WHITE), 15),),
    ),
    Card(
        "Evey",
        "pink",
        15,
        deploy=(BanishAll(), GainPerBanished(INFLUENCE, GOLD, at_most=3)),
        points=(When(With(named("darrow")), 15), When(With(named("mickey-the-carver")), -15)),
    ),
    Card(
        "Garden-Trained Rose",
        "pink",
        16,
        deploy=(Shift(BELOW), If(ItIs(SILVER), Gain(HELIUM))),
        points=(When(With(SILVER), 14),),
    ),
    Card(
        "Masseuse",
        "pink",
        14,
        deploy=(Shift(Top()), GainBonusOfOrigin()),
        points=(When(With(COPPER), 16),),
    ),
    Card(
        "Matteo",
        "pink",
        13,
        deploy=(Shift(Here()), If(ItIs(PINK), Gain(INFLUENCE))),
        points=(When(With(PINK | named("quicksilver")), 17),),
    ),
    Card(
        "Theodora",
        "pink",
        16,
        deploy=(Lift(Bottom()), If(ItIs(GOLD | RED), Take(IT), STOP)),
        points=(When(WithExactlyOneOf(GOLD, RED), 14),),
    ),
)
