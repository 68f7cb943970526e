from tests.cards.driver import NOT_MARS, cases, deploy

ONE_OF_EACH = {
    "gold": "lorn",
    "silver": "ceo",
    "white": "judge",
    "copper": "lawyer",
    "blue": "orion",
    "yellow": "surgeon",
    "green": "hacker",
    "violet": "musician",
    "orange": "cyther",
    "gray": "trigg",
    "brown": "assassin",
    "obsidian": "sefi",
    "pink": "evey",
    "red": "eo",
}


@cases(
    "card, colours, track",
    ("artisan-chef", "gold", "influence"),
    ("gardener", "violet pink", "helium"),
    ("janitor", "green yellow blue", "fleet"),
    ("mess-hall-cook", "gray orange", "fleet"),
    ("nanny", "silver white copper", "helium"),
)
class TestAServant:
    def test_it_shifts_its_colours_elsewhere_for_a_step(self, card, colours, track):
        for below in map(ONE_OF_EACH.get, colours.split()):
            table = deploy(card, mars=f"darrow {below}").pick("luna", among=NOT_MARS)
            table.expect_gain(mars=f"darrow {card}", luna=below, **{track: 1})

    def test_it_does_nothing_over_any_other_colour_or_none(self, card, colours, track):
        others = [below for colour, below in ONE_OF_EACH.items() if colour not in colours.split()]
        for below in [*others, ""]:
            deploy(card, mars=below).expect_gain(**{track: 0})


@cases("below, influence", ("lorn", 1), ("eo", 0))
def test_assassin_banishes_below_and_is_paid_for_a_gold(below, influence):
    table = deploy("assassin", mars=f"nero {below}")
    table.expect_gain(mars="nero assassin", banished=below, influence=influence)


def test_assassin_does_nothing_on_an_empty_location():
    deploy("assassin").expect_gain()


def test_modjob_deploys_a_red_below_elsewhere():
    table = deploy("modjob", mars="deanna").pick("luna", among=NOT_MARS)
    table.expect_gain(mars="modjob", luna="deanna", helium=1)


def test_modjob_deploys_a_brown_below_elsewhere():
    table = deploy("modjob", mars="assassin", luna="lorn").answer("luna")
    table.expect_gain(mars="modjob", luna="assassin", banished="lorn", influence=1)


@cases("stack", "deanna lorn", "")
def test_modjob_does_nothing_over_another_colour_or_none(stack):
    deploy("modjob", mars=stack).expect_gain()
