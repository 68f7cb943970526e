from tests.cards.driver import (
    deploy,
    each,
    keywords,
)


def buy(to="mars", **setting):
    """Seat 1 has paid for a turn. Changes count from there."""
    table = deploy("loan-shark", to, **{"helium1": 2} | setting)
    table.answer("seat:1 yes" if table.players > 2 else "yes")
    table.before = keywords(table.game.position())
    return table.expect_question("turn", by=1)


def test_ruling_12_the_bought_turn_is_outside_the_count_of_turns():
    table = buy(end_triggered=True, deck="eo lorn sefi").answer("scout jupiter jupiter")
    table.expect_question("turn", by=1).answer("scout luna")
    assert table.game.result is not None


def test_ruling_12_it_has_its_own_closed_locations():
    table = buy(hand1="judge", luna="lorn", jupiter="eo").answer("judge luna jupiter")
    table.expect_question("gain").expect_options("luna deck")


def test_ruling_12_the_lenders_location_is_open_once_loan_shark_is_covered():
    table = buy(hand1="hacker", deck="eo sefi").answer("hacker luna mars")
    table.pick("mars", among="mars deck", by=1).expect_options("luna deck")


def test_ruling_12_its_stop_does_not_end_the_lenders_turn():
    table = buy(hand1="cyther", luna="orion").answer("cyther luna orion")
    table.expect_gain(hand1="orion", luna="cyther")


def test_ruling_12_a_location_that_loan_shark_tops_gives_no_gain():
    buy(mars="eo", luna="lorn").answer("lead").expect_options("luna deck", by=1)


def test_ruling_12_nor_does_the_location_that_he_was_moved_to():
    table = buy(hand1="garden-trained-rose").answer("garden-trained-rose mars luna")
    table.expect_options("deck", by=1)


def test_ruling_12_loan_shark_is_not_offered():
    buy(hand1="developer", mars="eo").answer("developer mars").expect_options("eo no", by=1)


@each("banker cassius darrow developer victra")
def test_ruling_12_an_ability_that_could_take_only_him_lapses(card):
    table = buy(hand1=card, helium1=5).answer(f"{card} mars")
    table.expect_question("gain", by=1).expect_table(hand1="", mars=f"loan-shark {card}")


def test_ruling_12_octavia_cannot_take_him_from_luna():
    table = buy("luna", hand1="octavia", sovereign=1).answer("octavia mars")
    table.expect_question("gain", by=1).expect_table(hand1="", mars="octavia")


def test_ruling_12_sevro_can_only_banish_him():
    table = buy(hand1="sevro the-howlers").answer("sevro mars")
    table.expect_question("gain", by=1).expect_table(
        hand1="the-howlers", mars="sevro", banished="loan-shark"
    )


def test_ruling_12_he_may_be_taken_once_the_bought_turn_is_over():
    table = buy(hand1="garden-trained-rose", jupiter="eo").answer(
        "garden-trained-rose mars luna jupiter"
    )
    assert table.pick("luna", among="luna deck")["hand"] == "loan-shark"


def test_ruling_12_the_marks_are_checked_when_it_finishes():
    table = buy(helium=5, fleet=7)
    assert not table.game.view(None).end_triggered
    assert table.answer("scout luna").expect_question("gain").game.view(None).end_triggered


def test_ruling_12_an_opponent_with_no_helium_pays_nothing():
    deploy("loan-shark").expect_gain()


def test_in_a_bought_turn_the_lender_is_an_opponent_who_may_block():
    table = buy(hand="justice", sovereign=0, house1="mars", deck="eo lorn sefi").answer(
        "scout luna"
    )
    table.pick("justice", among="justice no").expect_gain(
        luna="eo", hand="lorn", banished="justice", deck="sefi"
    )


def test_in_a_bought_turn_neighbours_are_the_buyers():
    table = buy(players=3, hand1="vlogger", fleet1=1, deck="eo lorn sefi").answer("vlogger luna")
    table.expect_gain(hand="vlogger", hand1="eo lorn", deck="sefi")


def test_a_turn_bought_in_a_chain_leaves_the_whole_chain_closed():
    table = deploy("calliope", deck="loan-shark eo sefi", helium1=2).answer(
        "luna yes scout jupiter"
    )
    table.expect_options("jupiter deck")


def test_a_turn_bought_in_apollos_extra_turn_does_not_cut_it_short():
    table = buy(house="apollo", end_triggered=True, extra_turn=True).answer("scout jupiter")
    assert table.expect_question("gain").answer("jupiter").game.result is not None


def test_the_lenders_turn_ends_when_the_buyer_leaves_nothing_to_gain():
    buy(deck="", luna="eo").answer("lead luna").expect_stop(hand1="eo", luna="", sovereign=1)
