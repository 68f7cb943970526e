from tests.cards.driver import NOT_MARS, by_luck, cases, deploy, each


@each("aja antonia")
def test_the_chosen_opponent_banishes_a_card_of_their_own_choosing(card):
    table = deploy(card, players=3, hand1="eo", hand2="lorn sefi")
    table.pick("seat:2", among="seat:1 seat:2").pick("sefi", among="lorn sefi", by=2)
    table.expect_gain(hand2="lorn", mars="", banished=f"sefi {card}")


@each("aja antonia roque tactus")
def test_an_attack_lapses_when_no_opponent_holds_a_card(card):
    deploy(card, hand="eo").expect_gain()


def test_ash_lord_returns_after_banishing_two_blues():
    table = deploy("ash-lord", mars="orion eo virga", luna="pelus")
    table.expect_gain(mars="eo", banished="orion virga", hand="ash-lord")


def test_ash_lord_stays_after_banishing_one_blue():
    deploy("ash-lord", mars="orion eo").expect_gain(mars="eo ash-lord", banished="orion")


def test_ash_lord_does_nothing_without_blues():
    deploy("ash-lord", mars="eo").expect_gain()


@each("boneriders the-jackal")
@cases("holder", None, 0, 1)
def test_the_token_is_taken_or_kept_and_the_house_fires(card, holder):
    deploy(card, sovereign=holder, house="mars").expect_gain(sovereign=0, helium=1)


def test_cassius_takes_a_gold_below_and_stays():
    deploy("cassius", mars="eo lorn").expect_gain(hand="lorn", mars="eo cassius")


def test_cassius_is_banished_for_taking_another_colour():
    deploy("cassius", mars="lorn eo").expect_gain(hand="eo", mars="lorn", banished="cassius")


@each("cassius karnus lorn sevro victra the-telemanuses")
def test_nothing_happens_on_an_empty_location(card):
    deploy(card, hand="the-howlers", hand1="eo").expect_gain()


@cases("location, influence", ("institute", 1), ("mars", 0))
def test_fitchner_places_influence_only_on_the_institute(location, influence):
    deploy("fitchner", location).expect_gain(influence=influence)


def test_karnus_banishes_below_and_attacks_nobody_for_an_ordinary_card():
    deploy("karnus", mars="nero lorn", hand1="eo").expect_gain(mars="nero karnus", banished="lorn")


@cases("below", "mustang", "the-jackal", "nero")
def test_karnus_may_attack_after_banishing_an_augustus(below):
    table = deploy("karnus", mars=below, hand1="eo sefi").pick("seat:1", among="seat:1 no")
    table.pick("eo", among="eo sefi", by=1)
    table.expect_gain(mars="karnus", banished=f"{below} eo", hand1="sefi")


def test_karnus_may_decline_the_attack():
    table = deploy("karnus", mars="nero", hand1="eo").answer("no")
    table.expect_gain(mars="karnus", banished="nero")


def test_karnus_still_banishes_below_with_nobody_to_attack():
    deploy("karnus", mars="nero").expect_gain(mars="karnus", banished="nero")


def test_lorn_banishes_a_gold_below():
    deploy("lorn", mars="aja nero").expect_gain(mars="aja lorn", banished="nero")


def test_lorn_spares_another_colour():
    deploy("lorn", mars="nero eo").expect_gain()


def test_lysander_draws_and_is_banished():
    table = deploy("lysander", deck="eo sefi")
    table.expect_gain(hand="eo", deck="sefi", mars="", banished="lysander")


def test_lysander_stays_on_luna():
    deploy("lysander", "luna", deck="eo sefi").expect_gain(hand="eo", deck="sefi")


def test_lysander_stays_with_no_deck():
    deploy("lysander", deck="", luna="eo").expect_gain()


def test_mustang_takes_a_banished_gold_and_stays():
    table = deploy("mustang", banished="eo lorn").pick("lorn", among="eo lorn")
    table.expect_gain(hand="lorn", banished="eo")


def test_mustang_is_banished_for_taking_another_colour():
    deploy("mustang", banished="eo").expect_gain(hand="eo", mars="", banished="mustang")


def test_mustang_stays_with_nothing_banished():
    deploy("mustang").expect_gain()


@cases("stack, helium", ("eo lorn darrow", 2), ("lorn", 0))
def test_nero_gains_helium_for_each_red_here(stack, helium):
    deploy("nero", mars=stack, luna="dancer", hand="deanna").expect_gain(helium=helium)


def test_octavia_takes_a_gold_from_the_bottom_of_luna_and_stays():
    deploy("octavia", sovereign=0, luna="lorn eo").expect_gain(hand="lorn", luna="eo")


def test_octavia_is_banished_for_taking_another_colour():
    table = deploy("octavia", "luna", sovereign=0, luna="eo lorn")
    table.expect_gain(hand="eo", luna="lorn", banished="octavia")


def test_octavia_needs_the_token():
    deploy("octavia", sovereign=1, luna="eo").expect_gain()


@cases("location", "luna", "mars")
def test_octavia_stays_when_luna_has_no_other_card(location):
    deploy("octavia", location, sovereign=0).expect_gain()


@each("pax-au-telemanus the-howlers")
def test_a_guard_blocks_and_stays_in_hand(card):
    table = deploy("aja", hand1=f"{card} eo").pick(card, among=f"{card} no", by=1)
    table.expect_gain(mars="", banished="aja")


@each("pax-au-telemanus the-howlers")
def test_a_guard_may_decline_to_block(card):
    table = deploy("aja", hand1=f"{card} eo").answer("no").pick(card, among=f"{card} eo", by=1)
    table.expect_gain(mars="", banished=f"aja {card}", hand1="eo")


@each("pax-au-telemanus the-howlers")
def test_a_guard_does_nothing_when_deployed(card):
    deploy(card, mars="eo").expect_gain()


def test_romulus_takes_a_blue_and_stays_over_gold():
    table = deploy("romulus", mars="orion virga lorn").pick("orion", among="orion virga")
    table.expect_gain(hand="orion", mars="virga lorn romulus")


def test_romulus_is_banished_over_another_colour():
    table = deploy("romulus", mars="lorn orion")
    table.expect_gain(hand="orion", mars="lorn", banished="romulus")


def test_romulus_stays_without_a_blue_here():
    deploy("romulus", mars="eo", luna="orion").expect_gain()


def roque_names_eo(seed):
    return deploy("roque", hand1="eo sefi", seed=seed).pick("eo", among="eo sefi")


def test_roque_is_banished_with_the_card_that_he_guessed():
    table = by_luck(roque_names_eo, lambda t: t.events("guess")[0].word == "hit")
    table.expect_gain(hand1="sefi", mars="", banished="eo roque")


def test_roque_changes_nothing_on_a_miss():
    by_luck(roque_names_eo, lambda t: t.events("guess")[0].word == "miss").expect_gain()


def test_sevro_banishes_below():
    deploy("sevro", mars="lorn eo").expect_gain(mars="lorn sevro", banished="eo")


def test_sevro_may_show_the_howlers_to_take_below():
    table = deploy("sevro", mars="eo", hand="the-howlers").pick("yes", among="yes no")
    table.expect_gain(mars="sevro", hand="the-howlers eo")
    assert table.shown() == ["the-howlers"]


def test_sevro_may_keep_the_howlers_hidden_and_banish():
    table = deploy("sevro", mars="eo", hand="the-howlers").answer("no")
    table.expect_gain(mars="sevro", banished="eo")
    assert table.knowers("the-howlers") == [0]


def test_tactus_steals_the_card_that_the_opponent_picks():
    table = deploy("tactus", hand1="eo sefi").pick("seat:1", among="seat:1 no")
    table.pick("sefi", among="eo sefi", by=1)
    table.expect_stop(hand="sefi", hand1="eo", mars="", banished="tactus")


def test_tactus_may_decline():
    deploy("tactus", hand1="eo").answer("no").expect_gain()


def test_the_telemanuses_shift_the_whole_stack_in_order():
    table = deploy("the-telemanuses", mars="eo ?lorn sefi", luna="nero")
    table.pick("luna", among=NOT_MARS)
    table.expect_gain(mars="the-telemanuses", luna="nero eo ?lorn sefi")


def test_victra_takes_the_bottom_card_and_stays_over_gold():
    deploy("victra", mars="eo lorn").expect_gain(hand="eo", mars="lorn victra")


def test_victra_stays_when_she_takes_the_gold_that_she_covered():
    deploy("victra", mars="lorn").expect_gain(hand="lorn", mars="victra")


def test_victra_is_banished_over_another_colour():
    deploy("victra", mars="lorn eo").expect_gain(hand="lorn", mars="eo", banished="victra")
