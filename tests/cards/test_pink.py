from tests.cards.driver import NOT_MARS, cases, deploy, each


def test_calliope_deploys_the_flipped_card_elsewhere():
    table = deploy("calliope", deck="deanna sefi").pick("luna", among=NOT_MARS)
    table.expect_gain(luna="deanna", deck="sefi", helium=1)


def test_calliope_needs_a_deck():
    deploy("calliope", deck="", luna="eo").expect_gain()


def test_conversationalist_tucks_a_top_card_from_elsewhere():
    table = deploy("conversationalist", mars="lorn", jupiter="sefi", luna="judge eo")
    table.pick("luna", among="jupiter luna").expect_gain(
        mars="lorn eo conversationalist", luna="judge"
    )


def test_conversationalist_takes_a_white():
    deploy("conversationalist", luna="judge").expect_gain(hand="judge", luna="")


@each("conversationalist masseuse")
def test_nothing_happens_with_no_card_elsewhere(card):
    deploy(card, mars="judge").expect_gain()


@cases("stack, influence", ("", 0), ("eo", 0), ("lorn eo nero", 2), ("lorn nero aja roque", 3))
def test_evey_banishes_the_whole_location_for_up_to_three_influence(stack, influence):
    table = deploy("evey", mars=stack, banished="victra")
    table.expect_gain(mars="", banished=f"victra evey {stack}", influence=influence)


@cases("below, helium", ("ceo", 1), ("eo", 0))
def test_garden_trained_rose_shifts_below_and_is_paid_for_a_silver(below, helium):
    table = deploy("garden-trained-rose", mars=below).pick("luna", among=NOT_MARS)
    table.expect_gain(mars="garden-trained-rose", luna=below, helium=helium)


@each("garden-trained-rose matteo theodora")
def test_nothing_happens_on_an_empty_location(card):
    deploy(card, luna="eo").expect_gain()


def test_masseuse_gets_the_bonus_of_the_location_that_the_card_left():
    table = deploy("masseuse", jupiter="lorn eo", luna="sefi").pick("jupiter", among="jupiter luna")
    table.pick("mars", among="mars luna institute")
    table.expect_gain(jupiter="lorn", mars="masseuse eo", fleet=1)


def test_masseuse_takes_the_token_from_luna_and_the_house_fires():
    table = deploy("masseuse", luna="eo", house="diana", sovereign=1).answer("jupiter")
    table.expect_gain(luna="", jupiter="eo", sovereign=0, influence=1)


@cases("moved, left, influence", ("evey", "eo", 1), ("eo", "evey", 0))
def test_matteo_shifts_another_card_and_is_paid_for_a_pink(moved, left, influence):
    table = (
        deploy("matteo", mars="evey eo").pick(moved, among="evey eo").pick("luna", among=NOT_MARS)
    )
    table.expect_gain(mars=f"{left} matteo", luna=moved, influence=influence)


@cases("bottom", "lorn", "eo")
def test_theodora_takes_a_lifted_gold_or_red_and_stops(bottom):
    table = deploy("theodora", mars=f"{bottom} sefi").pick("yes", among="yes no")
    table.expect_stop(hand=bottom, mars="sefi theodora")


def test_theodora_leaves_another_colour_on_top():
    deploy("theodora", mars="sefi eo").answer("yes").expect_gain(mars="eo theodora sefi")


def test_theodora_may_decline():
    deploy("theodora", mars="eo").answer("no").expect_gain()
