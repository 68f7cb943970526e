from redrising.game.cards.card import Card
from redrising.game.cards.checks import ItIs, On, Over
from redrising.game.cards.match import BLUE, GOLD, SILVER, VIOLET
from redrising.game.cards.points import (
    BareLocation,
    HighestTopValue,
    NoInitialTwice,
    Per,
    When,
    With,
)
from redrising.game.cards.sources import IT, Here
from redrising.game.cards.steps import (
    BANISH_SELF,
    STOP,
    BanishOrShiftIt,
    Flip,
    FlipAndTuck,
    Gamble,
    If,
    LayFaceDown,
    ScoreItsValue,
    Sift,
    Take,
    Unless,
)

CARDS = (
    Card(
        "Codebreaker",
        "green",
        8,
        deploy=(
            Flip(bottom=True),
            Unless(ItIs(GOLD | SILVER), Take(IT)),
            Unless(Over(GOLD | SILVER), BANISH_SELF),
        ),
        points=(When(NoInitialTwice(), 22),),
    ),
    Card(
        "Dataport Specialist",
        "green",
        9,
        deploy=(If(On("jupiter"), FlipAndTuck(2)),),
        points=(When(With(BLUE), 26),),
    ),
    Card(
        "Developer",
        "green",
        9,
        deploy=(Take(Here(), may=True), STOP),
        points=(Per(HighestTopValue(), 1),),
    ),
    Card(
        "Firewall Expert", "green", 13, deploy=(LayFaceDown(),), points=(When(BareLocation(), 22),)
    ),
    Card("Hacker", "green", 15, deploy=(Flip(), BanishOrShiftIt()), end=(Flip(), ScoreItsValue())),
    Card(
        "Holo Designer",
        "green",
        7,
        deploy=(If(On("luna"), FlipAndTuck(2)),),
        points=(When(With(VIOLET), 28),),
    ),
    Card(
        "Online Gambler", "green", 7, deploy=(Gamble(colours=3),), end=(Sift(7, not_colour="gold"),)
    ),
)
