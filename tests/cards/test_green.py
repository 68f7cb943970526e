from tests.cards.driver import NOT_MARS, cases, deploy, each, ending
from tests.cards.shared import check_flipping_and_tucking_two


@cases("bottom", "lorn", "ceo")
def test_codebreaker_leaves_a_gold_or_silver_at_the_bottom_and_is_banished(bottom):
    table = deploy("codebreaker", deck=f"sefi {bottom}")
    assert table.expect_gain(mars="", banished="codebreaker").shown("flip") == [bottom]


def test_codebreaker_takes_any_other_colour():
    table = deploy("codebreaker", mars="darrow", deck="sefi eo")
    table.expect_gain(hand="eo", deck="sefi", mars="darrow", banished="codebreaker")


@cases("below", "lorn", "ceo")
def test_codebreaker_stays_over_gold_or_silver(below):
    deploy("codebreaker", mars=below, deck="sefi eo").expect_gain(hand="eo", deck="sefi")


@each("codebreaker firewall-expert hacker online-gambler")
def test_nothing_happens_with_no_deck(card):
    deploy(card, deck="", luna="eo").expect_gain()


@cases("card, location", ("dataport-specialist", "jupiter"), ("holo-designer", "luna"))
def test_two_flipped_cards_are_tucked_on_the_right_location(card, location):
    check_flipping_and_tucking_two(card, location)


def test_developer_may_take_any_other_card_here_and_stop():
    table = deploy("developer", mars="eo lorn").pick("eo", among="eo lorn no")
    table.expect_stop(hand="eo", mars="lorn developer")


def test_developer_may_decline():
    deploy("developer", mars="eo").answer("no").expect_gain()


def test_developer_needs_another_card_here():
    deploy("developer", luna="eo").expect_gain()


def test_firewall_expert_lays_three_cards_face_down_on_the_other_locations():
    table = deploy("firewall-expert", deck="eo lorn nero sefi", luna="aja")
    table.pick("nero", among="eo lorn nero").pick("eo", among="eo lorn")
    table.expect_gain(jupiter="?nero", luna="aja ?eo", institute="?lorn", deck="sefi")
    assert table.knowers("nero") == table.knowers("eo") == table.knowers("lorn") == [0]


def test_hacker_may_banish_the_flipped_card():
    table = deploy("hacker", deck="eo sefi").pick("banish", among=f"banish {NOT_MARS}")
    table.expect_gain(banished="eo", deck="sefi")


def test_hacker_may_shift_the_flipped_card_elsewhere():
    deploy("hacker", deck="deanna sefi").answer("luna").expect_gain(luna="deanna", deck="sefi")


@cases("deck, points", ("nero eo", 25), ("", 0))
def test_hacker_at_the_end_scores_the_value_of_the_flipped_card(deck, points):
    table = ending("hacker", deck=deck).expect_over()
    assert table.game.result["players"][0]["bonus"] == points


@cases("colours", "red blue gold", "blue gold red")
def test_online_gambler_takes_a_hit_and_is_banished(colours):
    table = deploy("online-gambler", deck="eo sefi").answer(colours)
    table.expect_gain(hand="eo", deck="sefi", mars="", banished="online-gambler")


def test_online_gambler_banishes_a_miss_and_stays():
    table = deploy("online-gambler", deck="eo sefi").answer("blue gold pink")
    table.expect_gain(deck="sefi", banished="eo")


def test_online_gambler_at_the_end_takes_the_named_colour_from_seven_cards():
    deck = "eo lorn nero aja sefi helga darrow dancer alfrun"
    orders = set()
    for seed in range(5):
        table = ending("online-gambler", deck=deck, seed=seed)
        assert len(table.game.decision.options) == 13
        assert "gold" not in table.game.decision.options
        left = table.answer("red")["deck"].split()
        table.expect_over(hand="online-gambler eo darrow", deck=" ".join(left))
        assert sorted(left[:5]) == ["aja", "helga", "lorn", "nero", "sefi"]
        assert left[5:] == ["dancer", "alfrun"]
        orders.add(tuple(left))
    assert len(orders) > 1


def test_online_gambler_at_the_end_flips_as_many_as_exist():
    table = ending("online-gambler", deck="eo lorn").answer("red")
    table.expect_over(hand="online-gambler eo", deck="lorn")


def test_online_gambler_at_the_end_lapses_with_no_deck():
    ending("online-gambler", deck="").expect_over()
