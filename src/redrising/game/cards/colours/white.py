from redrising.game.cards.card import Card
from redrising.game.cards.checks import Sovereign
from redrising.game.cards.points import EveryValue, Has, HoldsSovereign, InHand, Per, When
from redrising.game.cards.sources import IT, LyingOn
from redrising.game.cards.steps import Flip, Gain, If, Shift, Take
from redrising.game.cards.terms import FLEET, HELIUM, INFLUENCE

CARDS = (
    Card("Judge", "white", 10, block="hand", points=(Per(InHand(self_too=True), 3),)),
    Card("Justice", "white", 15, block="sovereign", end=(If(Sovereign(), Take(LyingOn("luna"))),)),
    Card(
        "Magistrate",
        "white",
        20,
        deploy=(If(Sovereign(), Gain(HELIUM)),),
        points=(When(Has(HELIUM, 3) & Has(INFLUENCE, 3) & Has(FLEET, 3), 15),),
    ),
    Card("Martyr", "white", 15, block="sovereign", end=(If(Sovereign(), Take(LyingOn("mars"))),)),
    Card(
        "Orator",
        "white",
        19,
        deploy=(If(Sovereign(), Gain(INFLUENCE)),),
        points=(When(~HoldsSovereign(), 21),),
    ),
    Card(
        "Priestess",
        "white",
        20,
        deploy=(If(Sovereign(), Gain(FLEET)),),
        points=(When(EveryValue(at_least=20), 20),),
    ),
    Card(
        "Seer",
        "white",
        19,
        deploy=(If(Sovereign(), Flip(), Shift(IT)),),
        points=(When(HoldsSovereign(), 11),),
    ),
)
