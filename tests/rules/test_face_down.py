from tests.cards.driver import (
    NOT_MARS,
    Table,
    cases,
    deploy,
    each,
    ending,
)


@cases(
    "card, hidden",
    ("ash-lord", "orion"),
    ("nero", "eo"),
    ("lorn", "aja"),
    ("romulus", "orion"),
    ("orion", "virga"),
    ("cyther", "orion"),
    ("colonel-valentin", "lorn"),
    ("artisan-chef", "lorn"),
    ("modjob", "eo"),
    ("alfrun", "nero"),
    ("sefi", "ragnar"),
)
def test_ruling_6_a_face_down_card_has_no_colour_or_name(card, hidden):
    assert deploy(card, mars=f"?{hidden}").expect_gain().knowers(hidden) == []


def test_ruling_6_a_face_down_card_is_not_counted():
    deploy("timony", institute="?lorn").expect_gain()
    deploy("investor", mars="?eo").answer("red").expect_gain()
    ending("investor", mars="?eo").answer("red").expect_over()


@each("musician zanzibar")
def test_ruling_6_a_face_down_card_has_no_value(card):
    deploy(card, mars="?eo ?nero").answer("luna").expect_gain(mars="?eo ?nero", luna=card)


@cases("card, hidden", ("assassin", "lorn"), ("karnus", "nero"), ("stained", "sefi"))
def test_ruling_6_it_meets_no_condition_as_it_is_banished_and_then_turns_up(card, hidden):
    table = deploy(card, mars=f"?{hidden}", hand1="eo").expect_gain(mars=card, banished=hidden)
    assert table.game.view(None).banished == (hidden,)


def test_ruling_6_evey_and_ragnar_are_not_paid_for_it():
    deploy("evey", mars="?lorn").expect_gain(mars="", banished="lorn evey")
    deploy("ragnar", luna="?lorn").expect_gain(luna="", banished="lorn")


@each("cassius victra darrow")
def test_ruling_6_it_is_no_gold_as_it_is_taken_and_only_the_taker_sees_it(card):
    table = deploy(card, mars="?lorn").expect_gain(hand="lorn", mars="", banished=card)
    assert table.knowers("lorn") == [0]


def test_ruling_6_octavia_is_banished_for_a_face_down_gold():
    table = deploy("octavia", sovereign=0, luna="?lorn")
    table.expect_gain(hand="lorn", luna="", mars="", banished="octavia")


def test_ruling_6_codebreaker_is_not_over_gold():
    deploy("codebreaker", mars="?lorn", deck="nero").expect_gain(
        mars="?lorn", banished="codebreaker"
    )


@cases("hidden", "lorn", "trigg")
def test_ruling_6_it_counts_as_non_gold(hidden):
    table = deploy("alia-snowsparrow", luna=f"eo ?{hidden}")
    table.expect_gain(luna="eo", banished=hidden, helium=1)
    deploy("bondilus", mars=f"?{hidden}").expect_options("mars:0 bondilus")


def test_ruling_6_4d_painter_may_move_it_to_any_other_location():
    table = deploy("4d-painter", mars="?eo", luna="darrow", jupiter="?sefi").answer("mars:0")
    table.pick("luna", among=NOT_MARS).expect_gain(mars="4d-painter", luna="darrow ?eo")


def test_ruling_6_it_does_not_keep_4d_painter_from_bringing_its_colour():
    deploy("4d-painter", mars="eo", luna="?darrow").answer("eo").expect_options(NOT_MARS)


@cases(
    "card, hidden", ("garden-trained-rose", "ceo"), ("matteo", "evey"), ("the-telemanuses", "eo")
)
def test_ruling_6_it_stays_face_down_when_shifted(card, hidden):
    table = deploy(card, mars=f"?{hidden}")
    assert table.knowers(hidden) == []
    assert table.answer("luna").expect_gain(mars=card, luna=f"?{hidden}").knowers(hidden) == []


def test_ruling_6_it_stays_face_down_when_tucked_or_lifted():
    table = deploy("conversationalist", luna="?judge").expect_gain(
        luna="", mars="?judge conversationalist"
    )
    assert table.knowers("judge") == []
    table = deploy("theodora", mars="?eo")
    assert table.knowers("eo") == []
    assert table.answer("yes").expect_gain(mars="theodora ?eo").knowers("eo") == []


def test_ruling_6_sevro_decides_without_seeing_it():
    table = deploy("sevro", mars="?eo", hand="the-howlers")
    assert table.knowers("eo") == []
    assert table.answer("yes").knowers("eo") == [0]


def test_ruling_6_only_the_player_who_gains_it_sees_it():
    table = Table(mars="?eo").answer("lead mars").expect_stop(hand="eo", mars="", helium=1)
    assert table.knowers("eo") == [0]


def test_ruling_6_it_is_face_up_once_it_is_deployed_again():
    table = Table(mars="?judge").answer("lead mars scout jupiter judge luna")
    assert table.game.view(None).locations["luna"] == ("judge",)


def test_ruling_6_it_comes_back_from_the_banished_face_up():
    table = deploy("assassin", mars="?eo", luna="lorn", hand1="researcher").answer(
        "luna researcher jupiter"
    )
    assert table["jupiter"] == "eo researcher"
