from tests.cards.driver import cases, deploy, ending
from tests.cards.shared import check_flipping_and_tucking_two


def test_administrator_tucks_two_flipped_cards_on_the_institute():
    check_flipping_and_tucking_two("administrator", "institute")


@cases(
    "theirs, first, second",
    ("helium", "fleet", "influence"),
    ("fleet", "helium", "influence"),
    ("influence", "helium", "fleet"),
)
def test_auctioneer_gets_the_two_steps_that_the_opponent_leaves(theirs, first, second):
    table = deploy("auctioneer", players=3).pick("seat:2", among="seat:1 seat:2")
    table.pick(theirs, among="helium fleet influence", by=2)
    table.expect_gain(**{f"{theirs}2": 1, first: 1, second: 1})


def test_auctioneer_lets_the_opponent_pick_a_full_track():
    deploy("auctioneer", fleet1=10).answer("fleet").expect_gain(helium=1, influence=1)


@cases("track", "helium", "fleet", "influence")
def test_auctioneer_at_the_end_gives_one_step(track):
    ending("auctioneer").pick(track, among="helium fleet influence").expect_over(**{track: 1})


def test_bondilus_banishes_a_non_gold_on_mars():
    table = deploy("bondilus", mars="eo lorn").pick("eo", among="eo bondilus")
    table.expect_gain(mars="lorn bondilus", banished="eo")


def test_bondilus_does_nothing_elsewhere():
    deploy("bondilus", "luna", luna="eo", mars="sefi").expect_gain()


@cases("mine", "yes", "no")
@cases("theirs", "yes", "no")
def test_diplomat_lets_each_of_the_two_decide(mine, theirs):
    table = deploy("diplomat", players=3).pick("seat:2", among="seat:1 seat:2")
    table.pick(mine, among="yes no").pick(theirs, among="yes no", by=2)
    table.expect_gain(influence=int(mine == "yes"), influence2=int(theirs == "yes"))


@cases("before, after", (0, 1), (10, 10))
def test_lawyer_places_influence(before, after):
    deploy("lawyer", influence=before).expect_gain(influence=after)


def test_politician_shows_two_golds_for_two_influence():
    table = deploy("politician", hand="lorn nero eo").pick("yes", among="yes no")
    if table.game.decision.kind == "show":
        table.answer("lorn")
    table.expect_gain(influence=2)
    assert sorted(table.shown()) == ["lorn", "nero"]


def test_politician_may_decline():
    assert deploy("politician", hand="lorn nero").answer("no").expect_gain().shown() == []


def test_politician_needs_two_golds():
    assert deploy("politician", hand="lorn eo", mars="nero").expect_gain().shown() == []


@cases("stack, influence", ("lorn eo nero", 2), ("eo", 0))
def test_timony_counts_the_golds_at_the_institute(stack, influence):
    deploy("timony", institute=stack, mars="aja").expect_gain(influence=influence)
