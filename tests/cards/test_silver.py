from tests.cards.driver import Table, cases, deploy, ending


def test_banker_pays_for_any_card_here_and_is_banished():
    table = deploy("banker", mars="eo lorn", helium=4).pick("yes", among="yes no")
    table.pick("eo", among="eo lorn")
    table.expect_gain(helium=1, hand="eo", mars="lorn", banished="banker")


def test_banker_may_decline():
    deploy("banker", mars="eo", helium=3).answer("no").expect_gain()


def test_banker_cannot_pay_with_nothing_to_take():
    deploy("banker", helium=3).expect_gain()


def test_banker_may_pay_for_a_face_down_card():
    table = deploy("banker", mars="?eo", helium=3).answer("yes")
    table.expect_gain(helium=0, hand="eo", mars="", banished="banker")


def test_banker_at_the_end_cannot_pay_with_nothing_to_take_and_is_not_shown():
    table = Table(hand="banker", helium=3, deck="", turn=1, end_triggered=True).answer("lead")
    assert table.expect_over().shown("end_ability") == []


def test_sponsor_may_pay_for_influence_that_the_limit_swallows():
    deploy("sponsor", helium=1, influence=10).answer("yes").expect_gain(helium=0)


def test_banker_needs_three_helium():
    deploy("banker", mars="eo", helium=2).expect_gain()


def test_banker_at_the_end_buys_a_top_card_without_its_bonus():
    table = ending("banker", helium=3, mars="eo lorn").answer("yes")
    table.pick("mars", among="jupiter mars").expect_over(helium=0, hand="banker lorn", mars="eo")


def test_banker_at_the_end_may_decline():
    ending("banker", helium=3).answer("no").expect_over()


def test_banker_at_the_end_needs_three_helium():
    ending("banker", helium=2).expect_over()


@cases(
    "card, price, reward",
    ("ceo", "fleet", "helium"),
    ("sponsor", "helium", "influence"),
    ("stock-broker", "influence", "helium"),
)
class TestAnExchange:
    def test_it_gives_two_for_one_and_only_once(self, card, price, reward):
        table = deploy(card, **{price: 3}).pick("yes", among="yes no")
        table.expect_gain(**{price: 2, reward: 2})

    def test_it_may_be_declined(self, card, price, reward):
        deploy(card, **{price: 3}).answer("no").expect_gain(**{reward: 0})

    def test_it_is_not_offered_without_the_price(self, card, price, reward):
        deploy(card, **{reward: 3}).expect_gain(**{price: 0})


def test_investor_gains_helium_for_each_card_of_the_named_colour_here():
    table = deploy("investor", "luna", luna="eo lorn darrow", mars="dancer")
    assert len(table.game.decision.options) == 13
    assert "silver" not in table.game.decision.options
    table.answer("red").expect_gain(helium=2)


def test_investor_may_name_an_absent_colour():
    deploy("investor", mars="eo").answer("blue").expect_gain()


def test_investor_at_the_end_counts_on_mars():
    table = ending("investor", mars="eo lorn darrow", luna="dancer")
    assert "silver" not in table.game.decision.options
    table.answer("red").expect_over(helium=2)


def test_loan_shark_sells_a_whole_turn_for_two_helium():
    table = deploy("loan-shark", players=3, helium2=3, deck="eo sefi")
    table.pick("seat:2", among="seat:1 seat:2").pick("yes", among="yes no", by=2)
    table.expect_question("turn", by=2).answer("scout jupiter")
    table.expect_gain(helium=2, helium2=1, fleet2=1, jupiter="eo", deck="sefi")


def test_loan_shark_takes_one_helium_when_the_turn_is_declined():
    deploy("loan-shark", helium1=2).answer("no").expect_gain(helium=1, helium1=1)


def test_loan_shark_takes_one_helium_from_an_opponent_who_cannot_afford_the_turn():
    deploy("loan-shark", helium1=1).expect_gain(helium=1, helium1=0)


def test_quicksilver_is_paid_by_the_richest_opponent():
    table = deploy("quicksilver", players=3, helium=5, helium1=1, helium2=2)
    table.expect_gain(helium=6, helium2=1)


def test_quicksilver_picks_among_the_tied():
    table = deploy("quicksilver", players=4, helium1=2, helium2=1, helium3=2)
    table.pick("seat:3", among="seat:1 seat:3").expect_gain(helium=1, helium3=1)


def test_quicksilver_gets_nothing_from_a_penniless_opponent():
    deploy("quicksilver").expect_gain()
