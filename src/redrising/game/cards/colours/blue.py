from redrising.game.cards.card import Card
from redrising.game.cards.checks import On
from redrising.game.cards.match import BLUE, named
from redrising.game.cards.points import Has, Most, Own, Per, When, With
from redrising.game.cards.sources import Here
from redrising.game.cards.steps import Deploy, Gain, If, OpponentsGain, Unless
from redrising.game.cards.terms import FLEET, INFLUENCE

CARDS = (
    Card(
        "Invictus",
        "blue",
        19,
        deploy=(If(On("mars"), Gain(FLEET)),),
        points=(When(Most(FLEET), 16), When(~Most(FLEET), -9)),
    ),
    Card(
        "Morning Star",
        "blue",
        35,
        deploy=(If(On("jupiter"), Gain(FLEET)),),
        points=(When(~With(named("orion", "virga", "pelus")), -15),),
    ),
    Card(
        "Orion",
        "blue",
        18,
        deploy=(Unless(On("jupiter"), Deploy(Here(BLUE), to="jupiter")),),
        points=(When(With(named("pax-au-telemanus", "the-pax")), 10), Per(Own(FLEET), 1)),
    ),
    Card(
        "Pelus",
        "blue",
        5,
        deploy=(Gain(FLEET, 2), OpponentsGain(FLEET)),
        points=(When(Has(FLEET, 5, 7), 20), When(Has(FLEET, 8, 10), 35)),
    ),
    Card(
        "Quietus",
        "blue",
        14,
        deploy=(If(On("institute"), Gain(FLEET)),),
        points=(When(Most(INFLUENCE), 16),),
    ),
    Card(
        "The Pax",
        "blue",
        20,
        deploy=(If(On("luna"), Gain(FLEET)),),
        points=(When(With(named("darrow", "sevro", "orion", "virga", "pelus")), 15),),
    ),
    Card(
        "Virga",
        "blue",
        10,
        deploy=(Gain(FLEET, 2), OpponentsGain(FLEET)),
        points=(When(Has(FLEET, 6, 8), 15), When(Has(FLEET, 9, 10), 30)),
    ),
)
