from redrising.game.cards.card import Card
from redrising.game.cards.checks import Alone, ItIs
from redrising.game.cards.match import GOLD, GRAY, NON_GOLD, OBSIDIAN, ORANGE, named
from redrising.game.cards.points import InHand, NothingBut, Per, When, With
from redrising.game.cards.sources import BELOW, SELF, Here, Top
from redrising.game.cards.steps import STOP, Banish, Gain, If, Take, Unless
from redrising.game.cards.terms import HELIUM, INFLUENCE

CARDS = (
    Card(
        "Alfrun",
        "obsidian",
        10,
        deploy=(Take(Here(named("nero", "jopho")), may=True), Take(SELF), STOP),
        points=(When(With(named("nero")), 10), When(With(named("jopho")), 10)),
    ),
    Card(
        "Alia Snowsparrow",
        "obsidian",
        16,
        deploy=(Banish(Top(NON_GOLD)), Unless(ItIs(GRAY | OBSIDIAN), Gain(HELIUM))),
        points=(When(NothingBut(GOLD | GRAY | OBSIDIAN), 24),),
    ),
    Card(
        "Helga",
        "obsidian",
        14,
        deploy=(Banish(BELOW), If(Alone(), Gain(HELIUM))),
        points=(When(With(named("pax-au-telemanus", "the-pax")), 16),),
    ),
    Card(
        "Jopho",
        "obsidian",
        10,
        deploy=(Take(Here(named("alfrun", "nero")), may=True), Take(SELF), STOP),
        points=(When(With(named("alfrun")), 10), When(With(named("nero")), 10)),
    ),
    Card(
        "Ragnar",
        "obsidian",
        20,
        deploy=(Banish(Top()), If(ItIs(GOLD | GRAY), Gain(INFLUENCE))),
        points=(When(With(ORANGE), 10), When(With(named("sefi")), 10)),
    ),
    Card(
        "Sefi",
        "obsidian",
        20,
        deploy=(Take(Here(OBSIDIAN)),),
        points=(When(With(named("ragnar")), 20), Per(InHand(GOLD), -5)),
    ),
    Card(
        "Stained",
        "obsidian",
        15,
        deploy=(Banish(Here()), If(ItIs(OBSIDIAN), Gain(INFLUENCE))),
        points=(When(~With(OBSIDIAN), 15),),
    ),
)
