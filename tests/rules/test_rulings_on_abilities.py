from tests.cards.driver import (
    NOT_MARS,
    cases,
    deploy,
    each,
)


def test_ruling_2_every_location_of_a_chain_is_closed_to_its_one_gain():
    table = deploy(
        "calliope", deck="modjob sefi", luna="eo deanna", institute="lorn", jupiter="nero"
    )
    table.answer("luna institute").pick("jupiter", among="jupiter deck")
    table.expect_stop(
        deck="sefi",
        luna="eo modjob",
        institute="lorn deanna",
        jupiter="",
        hand="nero",
        helium=1,
        fleet=1,
    )


def test_ruling_2_orion_closes_jupiter():
    deploy("orion", mars="morning-star", deck="eo").expect_options("deck")


def test_ruling_2_with_nothing_to_gain_the_turn_just_ends():
    deploy("calliope", deck="judge").answer("luna").expect_stop(luna="judge", deck="")


def test_ruling_2_a_stop_in_the_chain_ends_the_turn_and_here_is_where_the_card_landed():
    table = deploy("calliope", deck="cyther sefi", mars="virga", luna="orion").answer("luna")
    table.pick("orion", among="orion no").expect_stop(luna="cyther", hand="orion", deck="sefi")


def test_ruling_2_elsewhere_for_a_chained_card_includes_the_first_location():
    table = deploy("calliope", deck="modjob sefi", luna="darrow").answer("luna")
    table.pick("mars", among="jupiter mars institute")
    table.expect_gain(luna="modjob", hand="calliope", mars="", banished="darrow", deck="sefi")


def test_ruling_2_a_chained_card_that_banishes_self_spares_the_first_card():
    table = deploy("calliope", deck="lysander eo sefi").answer("jupiter")
    table.expect_gain(hand="eo", deck="sefi", banished="lysander")


@each("aja cassius codebreaker darrow lysander mustang octavia online-gambler romulus victra")
def test_ruling_3_banish_self_lapses_with_an_impossible_first_step(card):
    deploy(card, deck="", jupiter="eo", sovereign=0).expect_gain()


def test_ruling_3_a_step_that_a_cap_swallows_counts_as_done():
    deploy("virga", fleet=9).expect_gain(fleet=10, fleet1=1)
    deploy("sponsor", helium=1, influence=10).answer("yes").expect_gain(helium=0)


def test_ruling_3_a_price_is_paid_in_full():
    deploy("banker", helium=2, mars="eo").expect_gain()


def test_ruling_3_a_step_uses_as_many_cards_as_exist():
    deploy("holo-host", influence=1, deck="eo").expect_stop(
        mars="", hand1="holo-host", hand="eo", deck=""
    )
    table = deploy("firewall-expert", deck="eo").pick("luna", among=NOT_MARS)
    table.expect_gain(luna="?eo", deck="")


def test_ruling_3_firewall_expert_spreads_two_cards_over_two_chosen_locations():
    table = deploy("firewall-expert", deck="eo lorn").pick("institute", among=NOT_MARS)
    table.pick("lorn", among="eo lorn").pick("jupiter", among="jupiter luna")
    table.expect_gain(institute="?lorn", jupiter="?eo", deck="")


@cases("deck", "sefi helga", "")
def test_ruling_3_mickey_loses_the_red_even_when_he_finds_no_gold(deck):
    table = deploy("mickey-the-carver", hand="eo", deck=deck, luna="lorn").answer(
        "eo done" if deck else "eo"
    )
    table.expect_gain(hand="", banished="eo")


def test_ruling_3_holo_host_moves_and_stops_with_no_deck():
    deploy("holo-host", influence=1, deck="", luna="eo").expect_stop(mars="", hand1="holo-host")


def test_ruling_3_justice_blocks_with_no_deck():
    table = deploy("boneriders", sovereign=1, hand1="justice", deck="").answer("justice")
    table.expect_stop(hand1="", banished="justice")


def test_ruling_3_hypnotist_banishes_with_no_deck():
    deploy("hypnotist", hand="eo", hand1="lorn", deck="").expect_stop(
        hand="", hand1="", banished="eo lorn"
    )


def test_ruling_3_surgeon_needs_a_gold_among_the_banished():
    deploy("surgeon", hand="eo").expect_gain()


@each("ragnar alia-snowsparrow masseuse conversationalist")
def test_ruling_3_an_empty_location_is_not_offered(card):
    deploy(card, jupiter="eo", luna="sefi").expect_options("jupiter luna")


def test_ruling_4_over_is_judged_at_the_moment_of_deploying():
    deploy("romulus", mars="lorn orion").expect_gain(hand="orion", mars="lorn", banished="romulus")
    deploy("victra", mars="lorn").expect_gain(hand="lorn", mars="victra")


def test_ruling_4_a_card_may_be_picked_from_any_depth():
    table = deploy("developer", mars="eo lorn sefi").pick("lorn", among="eo lorn sefi no")
    table.expect_stop(hand="lorn", mars="eo sefi developer")


@each("4d-painter musician zanzibar")
def test_ruling_5_a_violet_must_move_itself_when_nothing_else_fits(card):
    deploy(card).pick("luna", among=NOT_MARS).expect_gain(mars="", luna=card)


def test_ruling_5_bondilus_must_banish_himself_when_nothing_else_fits():
    deploy("bondilus", mars="lorn").expect_gain(mars="lorn", banished="bondilus")


@each("artificer darrow developer matteo orion pathologist sefi stained theodora trigg victra")
def test_ruling_5_no_other_card_picks_itself(card):
    deploy(card).expect_gain()


def test_ruling_5_a_gray_may_fetch_from_here():
    table = deploy("colonel-valentin", mars="lorn eo").answer("no")
    table.expect_gain(mars="eo lorn colonel-valentin")


def test_ruling_13_the_next_player_shows_first_and_the_previous_even_after_arlus_is_gone():
    table = deploy("arlus", players=4, turn=2, hand="aja", hand1="lorn", hand3="eo")
    assert table.expect_gain(mars="", hand1="", banished="arlus lorn").shown() == ["eo", "lorn"]


def test_ruling_13_with_two_players_the_opponent_shows_once():
    table = deploy("arlus", hand1="lorn nero")
    assert len(table.shown()) == len(table["banished"].split()) == 1


def test_ruling_13_the_right_hand_neighbour_is_the_previous_player():
    table = deploy("reporter", players=3, turn=1, helium1=1, helium2=5, deck="eo lorn")
    table.expect_stop(mars="", hand="reporter", hand1="eo lorn", deck="")


@cases(
    "card, hand, opening",
    ("dancer", "eo darrow deanna", ""),
    ("politician", "lorn nero aja", "yes"),
)
def test_ruling_14_the_player_picks_which_two_cards_to_show(card, hand, opening):
    kept, first, second = hand.split()
    table = deploy(card, hand=f"{hand} sefi").answer(opening).pick(first, among=hand)
    table.pick(second, among=f"{kept} {second}").expect_question("gain")
    assert table.shown() == [first, second]
    assert table.knowers(kept) == [0]


def test_ruling_14_an_opponent_of_eo_picks_one_red_to_show():
    table = deploy("eo", hand1="darrow dancer lorn").pick("dancer", among="darrow dancer", by=1)
    assert table.expect_gain().shown() == ["dancer"]
    assert table.knowers("darrow") == [1]


def test_ruling_14_alia_reaches_beneath_the_golds_on_top():
    table = deploy("alia-snowsparrow", luna="sefi eo lorn nero", jupiter="aja")
    table.expect_gain(luna="sefi lorn nero", banished="eo", helium=1)


def test_ruling_14_roque_names_a_card_of_the_hand_that_he_saw():
    deploy("roque", players=3, hand1="lorn", hand2="eo sefi").answer("seat:2").expect_options(
        "eo sefi"
    )


def test_ruling_14_online_gambler_names_three_different_colours():
    table = deploy("online-gambler")
    colours = set(table.game.decision.options)
    assert len(colours) == 14
    assert set(table.answer("red gold").game.decision.options) == colours - {"red", "gold"}


def test_ruling_14_mickeys_player_may_leave_the_cards_in_the_order_they_came():
    table = deploy("mickey-the-carver", hand="eo", deck="sefi helga ragnar lorn nero").answer(
        "eo done"
    )
    table.expect_gain(hand="lorn", banished="eo", deck="nero sefi helga ragnar")
