from redrising.game.cards.card import Card
from redrising.game.cards.checks import On
from redrising.game.cards.match import GOLD, NON_GOLD, WHITE, named
from redrising.game.cards.points import (
    HoldsSovereign,
    Least,
    LevelWithOpponent,
    Most,
    Own,
    Per,
    When,
    With,
)
from redrising.game.cards.sources import Here
from redrising.game.cards.steps import (
    Auction,
    Banish,
    BothMayGain,
    FlipAndTuck,
    Gain,
    GainChoice,
    GainPerCard,
    If,
    Show,
)
from redrising.game.cards.terms import INFLUENCE

CARDS = (
    Card(
        "Administrator",
        "copper",
        15,
        deploy=(If(On("institute"), FlipAndTuck(2)),),
        points=(When(Least(INFLUENCE), 15),),
    ),
    Card("Auctioneer", "copper", 12, deploy=(Auction(),), end=(GainChoice(),)),
    Card(
        "Bondilus",
        "copper",
        20,
        deploy=(If(On("mars"), Banish(Here(NON_GOLD, self_too=True))),),
        points=(When(HoldsSovereign(), 5), When(With(GOLD), 5)),
    ),
    Card(
        "Diplomat",
        "copper",
        16,
        deploy=(BothMayGain(INFLUENCE),),
        points=(When(LevelWithOpponent(INFLUENCE), 19),),
    ),
    Card(
        "Lawyer",
        "copper",
        13,
        deploy=(Gain(INFLUENCE),),
        points=(When(With(WHITE.except_for("judge")), 12), When(With(named("judge")), 22)),
    ),
    Card(
        "Politician",
        "copper",
        15,
        deploy=(Show(GOLD, 2, may=True), Gain(INFLUENCE, 2)),
        points=(When(Most(INFLUENCE), 15),),
    ),
    Card(
        "Timony",
        "copper",
        10,
        deploy=(GainPerCard(INFLUENCE, GOLD, "institute"),),
        points=(Per(Own(INFLUENCE), 3),),
    ),
)
