from tests.cards.driver import NOT_MARS, by_luck, cases, deploy, each, ending
from tests.cards.shared import check_flipping_and_tucking_two


def test_dr_virany_tucks_two_flipped_cards_on_mars():
    check_flipping_and_tucking_two("dr-virany", "mars")


def test_dr_virany_at_the_end_may_take_every_red_and_friend():
    table = ending("dr-virany", banished="eo victra sevro fitchner lorn")
    table.pick("eo", among="eo victra sevro fitchner done").answer("victra sevro fitchner")
    table.expect_over(hand="dr-virany eo victra sevro fitchner", banished="lorn")


def test_dr_virany_at_the_end_may_stop_early():
    table = ending("dr-virany", banished="eo darrow").answer("eo done")
    table.expect_over(hand="dr-virany eo", banished="darrow")


def test_dr_virany_at_the_end_may_take_nothing():
    ending("dr-virany", banished="eo").answer("done").expect_over()


def test_dr_virany_at_the_end_lapses_with_no_patient():
    ending("dr-virany", banished="lorn").expect_over()


def test_group_counselor_returns_three_cards_at_most_each_to_either_end():
    table = deploy("group-counselor", banished="eo lorn nero aja", deck="sefi")
    table.pick("eo", among="eo lorn nero aja done").pick("top", among="top bottom")
    table.answer("lorn bottom nero top").expect_gain(deck="nero eo sefi lorn", banished="aja")


def test_group_counselor_may_stop_after_one():
    table = deploy("group-counselor", banished="eo lorn", deck="sefi").answer("eo bottom done")
    table.expect_gain(deck="sefi eo", banished="lorn")


def test_group_counselor_may_return_nothing():
    deploy("group-counselor", banished="eo").answer("done").expect_gain()


@each("group-counselor psychologist researcher")
def test_nothing_happens_with_nothing_banished(card):
    deploy(card, mars="eo").expect_gain()


def test_hypnotist_makes_everybody_banish_and_draw_clockwise_from_the_player():
    table = deploy(
        "hypnotist",
        players=3,
        turn=1,
        hand="aja",
        hand1="eo darrow",
        hand2="lorn nero",
        deck="sefi helga ragnar alfrun",
    )
    table.pick("eo", among="eo darrow", by=1).pick("nero", among="lorn nero", by=2)
    table.expect_gain(
        hand1="darrow sefi",
        hand2="lorn helga",
        hand="ragnar",
        deck="alfrun",
        banished="eo nero aja",
    )


def test_hypnotist_at_the_end_swaps_another_card_of_that_hand_alone():
    table = ending("hypnotist eo lorn", hand1="nero", deck="sefi").pick("eo", among="eo lorn")
    table.expect_over(hand="hypnotist lorn sefi", banished="eo", deck="")


def test_hypnotist_at_the_end_lapses_when_alone_in_hand():
    ending("hypnotist").expect_over()


def test_pathologist_banishes_the_bottom_card():
    deploy("pathologist", mars="eo lorn").expect_gain(mars="lorn pathologist", banished="eo")


def test_pathologist_never_banishes_himself():
    deploy("pathologist").expect_gain()


def test_psychologist_shifts_two_banished_cards_at_most_to_one_location():
    table = deploy("psychologist", banished="eo lorn nero").pick("lorn", among="eo lorn nero done")
    table.pick("mars", among=f"mars {NOT_MARS}").pick("eo", among="eo nero done")
    table.expect_gain(mars="psychologist lorn eo", banished="nero")


def test_psychologist_may_stop_after_one():
    table = deploy("psychologist", banished="eo lorn").answer("eo jupiter done")
    table.expect_gain(jupiter="eo", banished="lorn")


def test_psychologist_may_decline():
    deploy("psychologist", banished="eo").answer("done").expect_gain()


@cases("taken, left", ("eo", "lorn"), ("lorn", "eo"))
def test_psychologist_at_the_end_takes_at_random_with_a_tied_smallest_hand(taken, left):
    table = by_luck(
        lambda seed: ending("psychologist", hand1="nero", banished="eo lorn", seed=seed),
        lambda t: taken in t["hand"],
    )
    table.expect_over(hand=f"psychologist {taken}", banished=left)


def test_psychologist_at_the_end_needs_the_smallest_hand():
    ending(
        "psychologist aja", players=3, hand1="nero sefi", hand2="lorn", banished="eo"
    ).expect_over()


def test_psychologist_at_the_end_lapses_with_nothing_banished():
    ending("psychologist", hand1="nero sefi").expect_over()


@cases("moved, left", ("eo", "lorn"), ("lorn", "eo"))
def test_researcher_puts_a_random_banished_card_at_the_bottom(moved, left):
    table = by_luck(
        lambda seed: deploy("researcher", mars="sefi", banished="eo lorn", seed=seed),
        lambda t: t["banished"] == left,
    )
    table.expect_gain(mars=f"{moved} sefi researcher", banished=left)


def test_surgeon_trades_a_non_gold_for_a_banished_gold():
    table = deploy("surgeon", hand="eo aja", banished="lorn nero sefi").pick("eo", among="eo no")
    table.pick("nero", among="lorn nero").expect_gain(hand="aja nero", banished="lorn sefi eo")


def test_surgeon_may_decline():
    deploy("surgeon", hand="eo", banished="lorn").answer("no").expect_gain()


@cases("hand, banished", ("aja", "lorn"), ("eo", "sefi"))
def test_surgeon_needs_a_non_gold_in_hand_and_a_banished_gold(hand, banished):
    deploy("surgeon", hand=hand, banished=banished).expect_gain()


def test_surgeon_at_the_end_takes_a_banished_gold():
    table = ending("surgeon", banished="lorn nero eo").pick("nero", among="lorn nero")
    table.expect_over(hand="surgeon nero", banished="lorn eo")


def test_surgeon_at_the_end_lapses_with_no_banished_gold():
    ending("surgeon", banished="eo").expect_over()
