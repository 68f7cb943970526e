"""A pytest plugin that adds two cards to the game. These declarations are all that is written."""

from redrising.game.cards.card import Card
from redrising.game.cards.catalogue import revise
from redrising.game.cards.checks import Holding, Sovereign
from redrising.game.cards.match import BLUE, EVEN, PINK, RED, named
from redrising.game.cards.points import Has, Least, OnBoard, Per, When, With
from redrising.game.cards.sources import Banished, Here
from redrising.game.cards.steps import STOP, Gain, If, Pay, Take, Unless
from redrising.game.cards.terms import FLEET, HELIUM, INFLUENCE

revise(
    Card(
        "Smuggler",
        "silver",
        11,
        deploy=(Pay(FLEET), Take(Here(RED | EVEN)), Gain(INFLUENCE, 3)),
        end=(Unless(Sovereign(), Pay(INFLUENCE, 2), Take(Banished(BLUE))),),
        points=(
            When(Least(HELIUM) & With(named("eo")), 20),
            Per(OnBoard(PINK | RED), 4),
            When(~Has(FLEET, 2), -6),
        ),
    ),
    Card("Miner", "red", 3, deploy=(STOP,), end=(If(Holding(RED, 2), Gain(FLEET, 2)),)),
)
