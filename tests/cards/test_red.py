from tests.cards.driver import by_luck, cases, deploy, each


def test_arlus_banishes_the_golds_that_only_the_neighbours_show():
    table = deploy("arlus", players=4, hand1="lorn", hand2="aja", hand3="nero")
    table.expect_gain(hand1="", hand3="", banished="lorn nero")


def test_arlus_is_banished_once_by_reds():
    deploy("arlus", players=3, hand1="eo", hand2="darrow").expect_gain(mars="", banished="arlus")


@cases("shown", "sefi", "helga")
def test_arlus_sees_a_random_card_and_spares_other_colours(shown):
    table = by_luck(
        lambda seed: deploy("arlus", hand1="sefi helga", seed=seed), lambda t: t.shown() == [shown]
    )
    table.expect_gain()


def test_arlus_passes_over_an_empty_hand():
    deploy("arlus", players=3, hand2="lorn").expect_gain(hand2="", banished="lorn")


def test_dancer_must_show_two_reds_for_two_more_helium():
    table = deploy("dancer", hand="eo darrow lorn")
    if table.game.decision.kind == "show":
        table.answer("eo")
    assert sorted(table.expect_gain(helium=3).shown()) == ["darrow", "eo"]


def test_dancer_gains_one_helium_and_shows_nothing_with_one_red():
    assert deploy("dancer", hand="eo", mars="darrow").expect_gain(helium=1).shown() == []


def test_darrow_takes_a_non_gold_and_stays_over_gold():
    table = deploy("darrow", mars="eo sefi lorn").pick("eo", among="eo sefi")
    table.expect_gain(hand="eo", mars="sefi lorn darrow")


def test_darrow_is_banished_over_another_colour():
    deploy("darrow", mars="lorn eo").expect_gain(hand="eo", mars="lorn", banished="darrow")


@cases("stack", "lorn", "")
def test_darrow_stays_with_nothing_to_take(stack):
    deploy("darrow", mars=stack).expect_gain()


@cases("card, helium", ("deanna", 1), ("uncle-narol", 2))
def test_a_miner_gains_helium(card, helium):
    deploy(card, helium=10).expect_gain(helium=10 + helium)


def test_eo_costs_each_opponent_without_a_red_one_helium():
    table = deploy(
        "eo", players=4, helium=2, hand1="darrow", helium1=2, hand2="trigg", helium2=2, helium3=1
    )
    assert table.expect_gain(helium2=1, helium3=0).shown() == ["darrow"]


def test_harmony_costs_one_opponent_one_helium():
    table = deploy("harmony", players=3, helium1=2, helium2=2).pick("seat:2", among="seat:1 seat:2")
    table.expect_gain(helium2=1)


@each("eo harmony")
def test_helium_never_falls_below_zero(card):
    deploy(card).expect_gain()
