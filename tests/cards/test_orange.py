from tests.cards.driver import cases, deploy

STACK = "lorn orion trigg sefi eo"


@cases(
    "card, wanted",
    ("aegis-craftsman", "lorn"),
    ("artificer", "lorn"),
    ("cyther", "orion"),
    ("gravboot-cobbler", "lorn trigg"),
    ("pulse-armorer", "trigg"),
    ("pulse-fist-engineer", "sefi"),
    ("razor-designer", "lorn"),
)
class TestAnOrange:
    def test_it_may_take_its_colour_from_here_and_stop(self, card, wanted):
        for taken in wanted.split():
            table = deploy(card, mars=STACK).pick(taken, among=f"{wanted} no")
            table.expect_stop(hand=taken, mars=f"{STACK} {card}".replace(f"{taken} ", ""))

    def test_it_may_decline(self, card, wanted):
        deploy(card, mars=wanted).answer("no").expect_gain()

    def test_it_does_not_reach_other_locations(self, card, wanted):
        deploy(card, mars="eo", luna=wanted).expect_gain()


def test_artificer_may_take_another_orange():
    table = deploy("artificer", mars="cyther").pick("cyther", among="cyther no")
    table.expect_stop(hand="cyther", mars="artificer")


def test_a_gray_or_an_orange_on_the_board_is_not_wild():
    deploy("cyther", mars="trigg artificer").expect_gain()
