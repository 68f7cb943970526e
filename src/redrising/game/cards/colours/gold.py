from redrising.game.cards.card import Card
from redrising.game.cards.checks import ItIs, On, Over, Sovereign, TheyWere
from redrising.game.cards.match import BLUE, GOLD, GRAY, OBSIDIAN, PINK, RED, named
from redrising.game.cards.points import (
    ColoursInHand,
    HoldsSovereign,
    InBanished,
    InHand,
    Per,
    When,
    With,
)
from redrising.game.cards.sources import BELOW, SELF, Banished, Bottom, Here
from redrising.game.cards.steps import (
    BANISH_SELF,
    STOP,
    Banish,
    BanishAll,
    BanishOrTakeBelow,
    Draw,
    ForceBanish,
    Gain,
    GainPerCard,
    GainSovereign,
    Guess,
    If,
    ShiftStack,
    Steal,
    Take,
    Unless,
)
from redrising.game.cards.terms import HELIUM, INFLUENCE

CARDS = (
    Card(
        "Aja",
        "gold",
        15,
        deploy=(ForceBanish(), BANISH_SELF),
        points=(When(With(named("octavia")), 15),),
    ),
    Card(
        "Antonia",
        "gold",
        15,
        deploy=(ForceBanish(), BANISH_SELF),
        points=(
            When(With(named("the-jackal")) | With(GOLD, at_least=2), 15),
            When(With(named("victra", "sevro")), -10),
        ),
    ),
    Card(
        "Ash Lord",
        "gold",
        25,
        deploy=(BanishAll(BLUE), If(TheyWere(2), Take(SELF))),
        points=(Per(InHand(BLUE), 5), Per(InBanished(BLUE), 5)),
    ),
    Card(
        "Boneriders",
        "gold",
        15,
        deploy=(GainSovereign(),),
        points=(When(With(named("the-jackal") | GRAY), 15),),
    ),
    Card(
        "Cassius",
        "gold",
        25,
        deploy=(Take(BELOW), Unless(ItIs(GOLD), BANISH_SELF)),
        points=(
            When(With(named("darrow")) & With(named("mustang")), 40),
            When(With(named("darrow")) & ~With(named("mustang")), -20),
        ),
    ),
    Card(
        "Fitchner",
        "gold",
        25,
        deploy=(If(On("institute"), Gain(INFLUENCE)),),
        points=(When(With(RED), 10), When(With(named("sevro")), 10)),
    ),
    Card(
        "Karnus",
        "gold",
        15,
        deploy=(
            Banish(BELOW),
            If(ItIs(named("mustang", "the-jackal", "nero")), ForceBanish(may=True)),
        ),
        points=(
            When(With(named("cassius")), 30),
            When(With(named("mustang", "the-jackal", "nero")), -15),
        ),
    ),
    Card(
        "Lorn", "gold", 20, deploy=(If(Over(GOLD), Banish(BELOW)),), points=(When(~With(GOLD), 15),)
    ),
    Card(
        "Lysander",
        "gold",
        10,
        deploy=(Draw(), Unless(On("luna"), BANISH_SELF)),
        points=(When(HoldsSovereign() | With(named("octavia", "cassius")), 20),),
    ),
    Card(
        "Mustang",
        "gold",
        20,
        deploy=(Take(Banished()), Unless(ItIs(GOLD), BANISH_SELF)),
        points=(Per(ColoursInHand(), 5),),
    ),
    Card(
        "Nero",
        "gold",
        25,
        deploy=(GainPerCard(HELIUM, RED),),
        points=(
            When(HoldsSovereign(), 10),
            When(With(named("cassius")), -5),
            When(With(named("karnus")), -5),
            When(With(named("octavia")), -5),
        ),
    ),
    Card(
        "Octavia",
        "gold",
        30,
        deploy=(If(Sovereign(), Take(Bottom("luna")), Unless(ItIs(GOLD), BANISH_SELF)),),
        points=(When(~HoldsSovereign() & ~With(named("lysander")), -30),),
    ),
    Card(
        "Pax au Telemanus",
        "gold",
        15,
        block="hand",
        points=(When(With(OBSIDIAN | named("mustang")), 20),),
    ),
    Card(
        "Romulus",
        "gold",
        25,
        deploy=(Take(Here(BLUE)), Unless(Over(GOLD), BANISH_SELF)),
        points=(
            When(HoldsSovereign(), 15),
            When(With(named("roque", "octavia")) | ~With(BLUE), -25),
        ),
    ),
    Card("Roque", "gold", 20, deploy=(Guess(), BANISH_SELF), points=(Per(InHand(BLUE), 5),)),
    Card(
        "Sevro",
        "gold",
        15,
        deploy=(BanishOrTakeBelow(by_showing="the-howlers"),),
        points=(When(With(named("victra", "the-howlers") | RED), 20),),
    ),
    Card(
        "Tactus",
        "gold",
        20,
        deploy=(Steal(), BANISH_SELF, STOP),
        points=(When(With(named("octavia", "darrow") | PINK), 20),),
    ),
    Card("The Howlers", "gold", 20, block="hand", points=(When(With(named("sevro")), 15),)),
    Card(
        "The Jackal",
        "gold",
        10,
        deploy=(GainSovereign(),),
        points=(When(HoldsSovereign(), 30), When(With(named("darrow", "octavia")), -30)),
    ),
    Card(
        "The Telemanuses",
        "gold",
        20,
        deploy=(ShiftStack(),),
        points=(When(With(named("pax-au-telemanus", "the-pax")), 15),),
    ),
    Card(
        "Victra",
        "gold",
        20,
        deploy=(Take(Bottom()), Unless(Over(GOLD), BANISH_SELF)),
        points=(When(With(named("the-howlers")), 10), When(With(named("sevro", "darrow")), 10)),
    ),
)
