from tests.cards.driver import NOT_MARS, cases, deploy


def test_4d_painter_shifts_a_card_to_a_location_without_its_colour():
    table = deploy("4d-painter", mars="eo", luna="darrow lorn").pick("eo", among="eo 4d-painter")
    table.pick("jupiter", among="jupiter institute").expect_gain(mars="4d-painter", jupiter="eo")


def test_4d_painter_is_not_offered_a_card_with_nowhere_to_go():
    table = deploy(
        "4d-painter", mars="eo lorn", jupiter="darrow", luna="dancer", institute="deanna"
    )
    table.expect_options("lorn 4d-painter")


def test_4d_painter_lapses_when_nothing_can_move():
    deploy("4d-painter", jupiter="musician", luna="vlogger", institute="zanzibar").expect_gain()


@cases("card, track", ("holo-host", "influence"), ("reporter", "helium"), ("vlogger", "fleet"))
class TestOutdoingTheRightHandNeighbour:
    def test_the_card_goes_to_them_for_two_draws_and_a_stop(self, card, track):
        table = deploy(
            card, players=3, deck="eo lorn sefi", **{track: 2, f"{track}1": 5, f"{track}2": 1}
        )
        table.expect_stop(mars="", hand2=card, hand="eo lorn", deck="sefi")

    @cases("theirs", 2, 3)
    def test_nothing_happens_without_having_more(self, card, track, theirs):
        deploy(card, players=3, **{track: 2, f"{track}2": theirs}).expect_gain()


def test_mickey_the_carver_trades_a_red_for_the_first_gold_in_the_deck():
    table = deploy("mickey-the-carver", hand="eo aja", deck="sefi helga ragnar lorn nero")
    table.pick("eo", among="eo no").pick("ragnar", among="sefi helga ragnar done").answer("helga")
    table.expect_gain(hand="aja lorn", banished="eo", deck="nero ragnar helga sefi")


def test_mickey_the_carver_may_decline():
    deploy("mickey-the-carver", hand="eo", deck="lorn").answer("no").expect_gain()


def test_mickey_the_carver_needs_a_red_in_hand():
    deploy("mickey-the-carver", hand="aja", mars="eo", deck="lorn").expect_gain()


def test_musician_shifts_an_even_card_and_zero_is_even():
    table = deploy("musician", mars="surgeon eo nero").pick("surgeon", among="surgeon eo musician")
    table.pick("luna", among=NOT_MARS).expect_gain(mars="eo nero musician", luna="surgeon")


def test_zanzibar_shifts_an_odd_card():
    table = deploy("zanzibar", mars="nero surgeon eo").pick("nero", among="nero zanzibar")
    table.pick("luna", among=NOT_MARS).expect_gain(mars="surgeon eo zanzibar", luna="nero")
