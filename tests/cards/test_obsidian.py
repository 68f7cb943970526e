from tests.cards.driver import cases, deploy, each


@cases("card, partner", ("alfrun", "jopho"), ("jopho", "alfrun"))
class TestNerosGuards:
    def test_it_takes_nero_or_its_partner_and_returns_with_a_stop(self, card, partner):
        for taken, left in (("nero", partner), (partner, "nero")):
            table = deploy(card, mars=f"{taken} {left} lorn").pick(
                taken, among=f"nero {partner} no"
            )
            table.expect_stop(hand=f"{card} {taken}", mars=f"{left} lorn")

    def test_it_may_decline(self, card, partner):
        deploy(card, mars=partner).answer("no").expect_gain()

    def test_it_lapses_with_neither_here(self, card, partner):
        deploy(card, mars="lorn sefi", luna=f"nero {partner}").expect_gain()


@cases("victim, helium", ("eo", 1), ("trigg", 0), ("sefi", 0))
def test_alia_snowsparrow_banishes_elsewhere_and_is_paid_unless_gray_or_obsidian(victim, helium):
    table = deploy("alia-snowsparrow", mars="darrow", jupiter="ceo", luna=f"dancer {victim}")
    table.pick("luna", among="jupiter luna")
    table.expect_gain(luna="dancer", banished=victim, helium=helium)


def test_alia_snowsparrow_lapses_with_only_golds_elsewhere():
    deploy("alia-snowsparrow", mars="eo", luna="lorn").expect_gain()


def test_helga_gains_helium_when_left_alone():
    deploy("helga", mars="eo").expect_gain(mars="helga", banished="eo", helium=1)


def test_helga_gains_nothing_when_a_card_remains():
    deploy("helga", mars="lorn eo").expect_gain(mars="lorn helga", banished="eo")


@each("helga sefi stained")
def test_nothing_happens_on_an_empty_location(card):
    deploy(card, luna="ragnar").expect_gain()


@cases("victim, influence", ("lorn", 1), ("trigg", 1), ("eo", 0))
def test_ragnar_banishes_a_top_card_elsewhere_and_is_paid_for_gold_or_gray(victim, influence):
    table = deploy("ragnar", mars="darrow", jupiter="ceo", luna=f"nero {victim}")
    table.pick("luna", among="jupiter luna")
    table.expect_gain(luna="nero", banished=victim, influence=influence)


def test_ragnar_lapses_with_nothing_elsewhere():
    deploy("ragnar", mars="lorn").expect_gain()


def test_sefi_takes_another_obsidian_and_the_turn_goes_on():
    table = deploy("sefi", mars="ragnar helga eo").pick("ragnar", among="ragnar helga")
    table.expect_gain(hand="ragnar", mars="helga eo sefi")


@cases("victim, left, influence", ("sefi", "eo", 1), ("eo", "sefi", 0))
def test_stained_banishes_another_card_here_and_is_paid_for_an_obsidian(victim, left, influence):
    table = deploy("stained", mars="sefi eo").pick(victim, among="sefi eo")
    table.expect_gain(mars=f"{left} stained", banished=victim, influence=influence)
