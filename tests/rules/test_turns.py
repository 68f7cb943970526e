from tests.cards.driver import (
    FACES,
    NOT_MARS,
    Table,
    cases,
    deploy,
    rolling,
)

BONUSES = (
    ("jupiter", {"fleet": 1}),
    ("mars", {"helium": 1}),
    ("luna", {"sovereign": 0}),
    ("institute", {"influence": 1}),
)


def draw_and_roll(faces, deck="eo deanna sefi", **setting):
    return rolling(faces, lambda seed: Table(seed, deck=deck, **setting).answer("lead deck"))


def test_a_turn_is_a_hand_card_or_scout_and_a_card_may_go_to_any_location():
    table = Table(hand="eo lorn").expect_question("turn").pick("lorn", among="eo lorn scout")
    table.expect_options(f"mars {NOT_MARS}")


def test_the_closing_gain_offers_the_deck_and_the_other_locations_that_hold_a_card():
    deploy("judge", mars="eo", luna="lorn").expect_options("luna deck")


def test_the_turn_and_the_closing_gain_are_asked_even_with_one_option():
    Table(deck="", luna="eo").pick("lead", among="lead").pick("luna", among="luna")


@cases("location, bonus", *BONUSES)
def test_a_closing_gain_takes_the_top_card_and_the_bonus_but_no_ability(location, bonus):
    table = Table(**{location: "eo deanna"}).pick("lead", among="lead scout").answer(location)
    table.expect_stop(hand="deanna", **{location: "eo"}, **bonus)


@cases("location, bonus", *BONUSES)
def test_scout_shows_the_top_card_then_places_it_for_the_bonus_but_no_ability(location, bonus):
    table = Table(hand="lorn", deck="deanna eo").answer("scout")
    assert table.knowers("deanna") == [0, 1, None]
    table.pick(location, among=f"mars {NOT_MARS}").expect_stop(
        deck="eo", **{location: "deanna"}, **bonus
    )


@cases(
    "location, track, after",
    ("jupiter", "fleet", 10),
    ("institute", "influence", 10),
    ("mars", "helium", 11),
)
def test_fleet_and_influence_stop_at_ten_and_helium_does_not(location, track, after):
    assert Table(**{track: 10}).answer(f"scout {location}")[track] == after


def test_an_empty_deck_offers_neither_scout_nor_a_draw():
    table = Table(hand="judge", deck="", luna="eo").pick("judge", among="judge")
    table.answer("mars").expect_options("luna")


def test_play_goes_clockwise_and_closed_locations_reopen():
    table = (
        deploy("judge", players=3, luna="eo").answer("luna lead").expect_options("mars deck", by=1)
    )
    table.answer("mars").expect_question("turn", by=2).answer("scout mars").expect_question("turn")
    assert table.game.round == 2


def test_a_location_stays_closed_when_the_deployed_card_moves_away():
    deploy("musician", mars="nero").answer("luna").expect_options("luna deck")


@cases(
    "face, bonus",
    ("fleet", {"fleet": 1}),
    ("helium", {"helium": 1}),
    ("influence", {"influence": 1}),
    ("sovereign", {"sovereign": 0}),
)
def test_a_draw_is_secret_and_brings_the_bonus_of_the_die(face, bonus):
    table = draw_and_roll(face).expect_stop(hand="eo", deck="deanna sefi", **bonus)
    assert table.knowers("eo") == [0]


def test_the_banish_face_banishes_the_top_card_of_a_chosen_location():
    table = draw_and_roll("banish", mars="lorn nero", luna="aja").pick("mars", among="mars luna")
    table.expect_stop(hand="eo", deck="deanna sefi", mars="lorn", banished="nero")


def test_the_reveal_face_places_the_top_card_with_no_ability_and_no_bonus():
    table = draw_and_roll("reveal")
    assert table.knowers("deanna") == [0, 1, None]
    table.pick("mars", among=f"mars {NOT_MARS}").expect_stop(hand="eo", deck="sefi", mars="deanna")


@cases("face", "banish", "reveal")
def test_an_impossible_face_is_ignored(face):
    draw_and_roll(face, deck="eo").expect_stop(hand="eo", deck="")


def test_the_die_reaches_the_location_closed_to_the_gain():
    table = rolling("banish", lambda seed: deploy("judge", deck="eo", seed=seed).answer("deck"))
    table.expect_stop(hand="eo", deck="", mars="", banished="judge")


def test_the_die_is_fair():
    rolls = [Table(seed).answer("lead deck").events("roll")[0].word for seed in range(600)]
    assert all(70 < rolls.count(face) < 130 for face in FACES)


@cases("house, track", ("diana", "influence"), ("jupiter", "fleet"), ("mars", "helium"))
@cases("holder", None, 0, 1)
def test_a_house_gains_its_step_on_taking_or_keeping_the_token(house, track, holder):
    table = Table(house=house, house1="apollo", luna="eo", sovereign=holder).answer("lead luna")
    table.expect_stop(hand="eo", luna="", sovereign=0, **{track: 1})


def test_a_house_fires_when_the_die_gives_the_token():
    draw_and_roll("sovereign", house="mars").expect_stop(
        hand="eo", deck="deanna sefi", sovereign=0, helium=1
    )


def test_apollo_reveals_a_card():
    table = deploy("boneriders", house="apollo", deck="deanna eo").pick(
        "mars", among=f"mars {NOT_MARS}"
    )
    table.expect_gain(sovereign=0, mars="boneriders deanna", deck="eo")


def test_apollo_reveals_nothing_with_no_deck():
    deploy("boneriders", house="apollo", deck="").expect_stop(sovereign=0)


def test_ceres_banishes_any_card_on_any_location():
    table = deploy("boneriders", house="ceres", luna="eo ?lorn nero").pick(
        "eo", among="boneriders eo luna:1 nero"
    )
    table.expect_gain(sovereign=0, luna="?lorn nero", banished="eo")


def test_ceres_banishes_nothing_from_an_empty_board():
    Table(house="ceres", luna="eo").answer("lead luna").expect_stop(sovereign=0, hand="eo", luna="")


@cases("face", "fleet", "helium", "influence")
def test_minerva_rolls_the_die(face):
    rolling(face, lambda seed: deploy("boneriders", house="minerva", seed=seed)).expect_gain(
        sovereign=0, **{face: 1}
    )


def test_minerva_picks_another_face_on_rolling_sovereign():
    table = rolling("sovereign", lambda seed: deploy("boneriders", house="minerva", seed=seed))
    table.pick("banish", among="fleet helium influence banish reveal")
    table.expect_gain(sovereign=0, mars="", banished="boneriders")


def test_minerva_rolls_again_when_the_closing_die_gives_the_token():
    table = draw_and_roll("sovereign fleet", house="minerva")
    table.expect_stop(hand="eo", deck="deanna sefi", sovereign=0, fleet=1)
