from redrising import Game
from tests.cards.driver import (
    cases,
    deploy,
    each,
)

FIVE = "lorn nero cassius victra sevro"
SIX = f"{FIVE} mustang"
ATTACKERS = "aja antonia arlus karnus roque tactus"


def reached(table):
    return table.game.decision.kind != "gain" or bool(table.shown())


@each(ATTACKERS)
@cases(
    "house, hand, in_reach",
    (None, FIVE, False),
    (None, SIX, True),
    ("ceres", SIX, False),
    ("ceres", f"{SIX} romulus", True),
)
def test_an_attack_reaches_only_a_hand_that_has_grown(card, house, hand, in_reach):
    table = deploy(card, variant=True, mars="the-jackal", house1=house, hand1=hand)
    assert reached(table) == in_reach
    assert card in table["mars"]


@each(ATTACKERS)
def test_without_the_variant_any_hand_is_in_reach(card):
    assert reached(deploy(card, mars="the-jackal", hand1=FIVE))


def test_only_the_opponents_in_reach_are_offered():
    deploy("tactus", variant=True, players=3, hand1="eo", hand2=SIX).expect_options("seat:2 no")


def test_hypnotist_is_not_limited():
    table = deploy("hypnotist", variant=True, hand1="eo", deck="lorn sefi")
    table.expect_gain(hand1="lorn", banished="eo", deck="sefi")


def test_a_new_game_can_have_the_variant():
    assert Game.new(2, seed=1, variant=True).view(0).variant
