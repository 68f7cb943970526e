from tests.cards.driver import cases, deploy, each


@cases(
    "card, home",
    ("invictus", "mars"),
    ("morning-star", "jupiter"),
    ("quietus", "institute"),
    ("the-pax", "luna"),
)
@cases("location", "jupiter", "mars", "luna", "institute")
def test_a_ship_advances_the_fleet_only_on_its_own_location(card, home, location):
    deploy(card, location, deck="eo").expect_gain(fleet=int(location == home))


def test_orion_deploys_another_blue_to_jupiter():
    table = deploy("orion", mars="pelus virga eo").pick("pelus", among="pelus virga")
    table.expect_gain(mars="virga eo orion", jupiter="pelus", fleet=2, fleet1=1)


def test_orion_does_nothing_on_jupiter():
    deploy("orion", "jupiter", jupiter="pelus").expect_gain()


def test_orion_needs_another_blue_here():
    deploy("orion", mars="eo", luna="pelus").expect_gain()


@each("pelus virga")
def test_the_fleet_advances_two_and_each_opponents_one(card):
    deploy(card, players=3).expect_gain(fleet=2, fleet1=1, fleet2=1)


@each("pelus virga")
def test_opponents_advance_even_when_the_fleet_is_full(card):
    deploy(card, players=3, fleet=10, fleet1=10).expect_gain(fleet2=1)
