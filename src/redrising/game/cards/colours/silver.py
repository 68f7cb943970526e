from redrising.game.cards.card import Card
from redrising.game.cards.points import HandSize, Has, Most, Own, Per, When
from redrising.game.cards.sources import Here, Top
from redrising.game.cards.steps import (
    BANISH_SELF,
    Gain,
    GainPerNamedColour,
    OfferLoan,
    Pay,
    RichestPays,
    Take,
)
from redrising.game.cards.terms import FLEET, HELIUM, INFLUENCE

CARDS = (
    Card(
        "Banker",
        "silver",
        10,
        deploy=(Pay(HELIUM, 3), Take(Here()), BANISH_SELF),
        end=(Pay(HELIUM, 3), Take(Top())),
    ),
    Card(
        "CEO",
        "silver",
        12,
        deploy=(Pay(FLEET), Gain(HELIUM, 2)),
        points=(When(Has(HELIUM, 5), 18),),
    ),
    Card(
        "Investor",
        "silver",
        15,
        deploy=(GainPerNamedColour(HELIUM, not_colour="silver"),),
        end=(GainPerNamedColour(HELIUM, not_colour="silver", location="mars"),),
    ),
    Card(
        "Loan Shark",
        "silver",
        13,
        deploy=(OfferLoan(turn_price=2, refusal_price=1),),
        points=(When(HandSize(7), 7),),
    ),
    Card("Quicksilver", "silver", 40, deploy=(RichestPays(),), points=(When(~Most(HELIUM), -30),)),
    Card(
        "Sponsor",
        "silver",
        20,
        deploy=(Pay(HELIUM), Gain(INFLUENCE, 2)),
        points=(Per(Own(INFLUENCE), 2),),
    ),
    Card(
        "Stock Broker",
        "silver",
        10,
        deploy=(Pay(INFLUENCE), Gain(HELIUM, 2)),
        points=(Per(Own(HELIUM), 5, at_most=25),),
    ),
)
