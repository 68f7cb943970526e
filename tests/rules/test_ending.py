from tests.cards.driver import (
    Table,
    cases,
    deploy,
    ending,
)

DECK = "eo lorn nero aja sefi helga ragnar darrow"


def triggered(table):
    return table.game.view(None).end_triggered


def turns_left(table):
    """The seats that still play, each scouting onto Mars."""
    seats = []
    while table.game.decision:
        seats.append(table.game.decision.seat)
        table.answer("scout mars")
    return seats


@cases(
    "tracks, ends",
    ({"helium": 7, "fleet": 7}, True),
    ({"helium1": 7, "influence1": 7}, True),
    ({"fleet2": 8, "influence2": 10}, True),
    ({"helium": 7, "fleet1": 7, "influence2": 7}, True),
    ({"helium": 7, "fleet1": 7}, False),
    ({"helium": 7, "helium1": 7, "helium2": 7}, False),
    ({"helium": 20, "fleet": 6, "influence": 6}, False),
)
def test_the_end_needs_three_marks_on_the_table_or_two_of_one_player(tracks, ends):
    assert triggered(Table(players=3, **tracks).answer("scout luna")) == ends


def test_the_neutral_influence_meets_no_mark():
    assert not triggered(Table(helium=7, influence=6).answer("scout luna"))


@cases("turn, seats", (0, [0, 1, 2]), (1, [1, 2]), (2, [2]))
def test_the_round_is_played_out(turn, seats):
    tracks = {f"helium{turn or ''}": 6, f"fleet{turn or ''}": 7}
    assert turns_left(Table(players=3, deck=DECK, turn=turn, **tracks)) == seats


@cases("turn, seats", (0, [0, 1, 2, 0]), (2, [2, 0]))
def test_apollo_plays_one_more_turn(turn, seats):
    table = Table(players=3, deck=DECK, turn=turn, house="apollo", helium=7, fleet=7)
    assert turns_left(table) == seats


def test_ruling_1_the_marks_are_checked_only_when_the_turn_finishes():
    table = deploy("deanna", helium=6, fleet=7, luna="eo")
    assert not triggered(table)
    assert triggered(table.answer("luna"))


def test_ruling_1_a_mark_lost_within_the_turn_triggers_nothing():
    table = deploy("ceo", helium=5, fleet=7, luna="eo").answer("yes luna")
    assert not triggered(table)


def test_ruling_1_the_end_stays_triggered_when_a_mark_is_lost():
    table = Table(helium=7, fleet=7, hand1="harmony", deck="eo sefi").answer(
        "scout luna harmony mars luna"
    )
    table.expect_over(helium=6, hand1="eo", mars="harmony", deck="sefi", sovereign=1)


def test_ruling_1_the_end_is_triggered_when_every_card_is_banished():
    table = deploy("evey", deck="", mars="eo")
    assert triggered(table)
    table.pick("lead", among="lead", by=1).expect_over(mars="", banished="eo evey")


def test_ruling_1_one_card_left_keeps_the_game_going():
    assert not triggered(deploy("evey", deck="", hand1="eo"))


@cases(
    "order, changes",
    ("auctioneer helium yes", {"helium": 0, "jupiter": "", "hand": "auctioneer banker quietus"}),
    ("banker helium", {"helium": 3}),
)
def test_a_player_orders_their_own_end_abilities(order, changes):
    table = ending("auctioneer banker", helium=2).expect_options("auctioneer banker")
    table.answer(order).expect_over(**changes)


def test_end_abilities_go_clockwise_from_the_first_player_and_ceres_banishes_last():
    table = ending(
        "auctioneer eo",
        house="ceres",
        players=3,
        hand1="investor",
        hand2="surgeon",
        banished="lorn nero",
    )
    table.expect_question("bonus").answer("fleet").expect_question("colour", by=1).answer("red")
    table.pick("lorn", among="lorn nero", by=2).pick("eo", among="auctioneer eo")
    table.expect_over(fleet=1, hand="auctioneer", hand2="surgeon lorn", banished="nero eo")


def test_ceres_may_banish_a_card_gained_at_the_end_and_it_does_not_score():
    table = ending("surgeon", house="ceres", banished="lorn").pick("lorn", among="surgeon lorn")
    assert table.expect_over().game.result["players"][0]["core"] == 0


def test_ceres_banishes_nothing_from_an_empty_hand():
    ending("", house="ceres").expect_over()


def test_ceres_cannot_block_its_own_banish():
    ending("judge", house="ceres").expect_over(hand="", banished="judge")


def test_pathologist_counts_the_banished_before_the_end_abilities():
    table = ending("pathologist", hand1="surgeon", banished="lorn eo sefi helga darrow")
    assert table["hand1"].split().count("lorn") == 1
    assert table.game.result["players"][0]["bonus"] == 10


def test_ruling_15_a_card_gained_at_the_end_brings_its_own_end_ability():
    table = ending("justice", sovereign=0, luna="auctioneer").answer("helium")
    table.expect_over(hand="justice auctioneer", luna="", helium=1)


def test_ruling_15_a_card_lost_before_its_turn_loses_its_end_ability():
    table = ending("hypnotist auctioneer", deck="eo").answer("hypnotist")
    table.expect_over(hand="hypnotist eo", banished="auctioneer", deck="")


def test_ruling_15_a_player_uses_each_end_ability_once_even_if_the_card_comes_back():
    table = ending("hypnotist psychologist auctioneer", hand1="lorn nero aja", deck="eo")
    table.answer("auctioneer helium hypnotist auctioneer")
    table.expect_over(hand="hypnotist psychologist auctioneer eo", helium=1, deck="")


def test_ruling_15_another_player_may_use_the_same_end_ability_again():
    table = ending("hypnotist auctioneer", hand1="psychologist", deck="eo")
    table.answer("auctioneer helium").pick("influence", among="helium fleet influence", by=1)
    table.expect_over(
        hand="hypnotist eo", hand1="psychologist auctioneer", helium=1, influence1=1, deck=""
    )


def test_ruling_15_hackers_card_stays_on_the_deck_and_its_points_outlast_hacker():
    table = ending("hacker hypnotist", deck="nero").answer("hacker")
    table.expect_over(hand="hypnotist nero", banished="hacker", deck="")
    assert table.game.result["players"][0]["bonus"] == 25


def test_ruling_15_hackers_points_outlast_the_banish_of_ceres():
    table = ending("hacker", house="ceres", deck="nero").expect_over(hand="", banished="hacker")
    assert table.game.result["players"][0]["bonus"] == 25
