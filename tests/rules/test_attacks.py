from tests.cards.driver import (
    Table,
    by_luck,
    cases,
    deploy,
    each,
    rolling,
)

GUARDS = "judge the-howlers pax-au-telemanus"


@each("aja antonia roque")
def test_ruling_7_an_attack_on_a_hand_picks_only_an_opponent_with_a_card(card):
    deploy(card, players=4, hand1="eo", hand3="sefi").expect_options("seat:1 seat:3")


@each("karnus tactus")
def test_ruling_7_an_optional_attack_picks_only_an_opponent_with_a_card(card):
    deploy(card, players=3, mars="nero", hand2="sefi").expect_options("seat:2 no")


@each("harmony loan-shark")
def test_ruling_7_an_attack_on_helium_may_pick_an_opponent_with_none(card):
    deploy(card, players=3, helium1=3).pick("seat:2", among="seat:1 seat:2").expect_gain()


@cases("guard", *GUARDS.split())
class TestRuling8:
    @each("aja antonia")
    def test_a_blocked_assassin_is_still_banished(self, guard, card):
        deploy(card, hand1=f"{guard} eo").answer(guard).expect_gain(mars="", banished=card)

    def test_karnus_is_blocked_before_a_card_is_picked(self, guard):
        table = deploy("karnus", mars="nero", hand1=f"{guard} eo").answer(f"seat:1 {guard}")
        table.expect_gain(mars="karnus", banished="nero")

    def test_a_blocked_tactus_stays_and_the_turn_goes_on(self, guard):
        table = deploy("tactus", hand1=f"{guard} eo").answer(f"seat:1 {guard}").expect_gain()
        assert table.knowers(guard) == [0, 1, None]

    def test_arlus_is_blocked_once_a_gold_shows(self, guard):
        table = by_luck(
            lambda seed: deploy("arlus", hand1=f"{guard} lorn", seed=seed),
            lambda t: t.shown() == ["lorn"],
        )
        table.pick(guard, among=f"{guard} no", by=1).expect_gain()

    def test_there_is_nothing_to_block_when_arlus_sees_no_gold(self, guard):
        table = by_luck(
            lambda seed: deploy("arlus", hand1=f"{guard} eo", seed=seed),
            lambda t: t.shown() == ["eo"],
        )
        table.expect_gain(mars="", banished="arlus")

    def test_roque_is_blocked_only_once_the_pick_matches_and_stays(self, guard):
        def guess(seed):
            return deploy("roque", hand1=f"{guard} eo", seed=seed).answer("eo")

        by_luck(guess, lambda t: t.events("guess")[0].word == "miss").expect_gain()
        hit = by_luck(guess, lambda t: t.events("guess")[0].word == "hit")
        hit.pick(guard, among=f"{guard} no", by=1).expect_gain()


def test_ruling_8_a_guard_may_save_itself_from_arlus():
    deploy("arlus", hand1="the-howlers").answer("the-howlers").expect_gain()


def test_ruling_8_the_owner_picks_among_several_guards():
    table = deploy("aja", hand1=GUARDS).pick("judge", among=f"{GUARDS} no", by=1)
    assert table.knowers("the-howlers") == [1]


def test_ruling_8_guards_do_not_protect_helium():
    deploy("harmony", hand1="judge", helium1=1).expect_gain(helium1=0)


def test_ruling_8_nobody_blocks_their_own_hypnotist():
    table = deploy("hypnotist", hand="judge", deck="eo sefi")
    table.expect_gain(hand="eo", banished="judge", deck="sefi")


@each("justice martyr")
def test_ruling_9_no_house_fires_and_the_attacker_keeps_the_card_gained(card):
    table = Table(house="mars", house1="diana", sovereign=1, hand1=card, luna="eo", deck="lorn")
    table.answer(f"lead luna {card}").expect_stop(
        hand="eo", luna="", hand1="lorn", deck="", banished=card
    )
    assert table.knowers("lorn") == [1]


def test_ruling_9_the_die_can_be_blocked_too():
    table = rolling(
        "sovereign",
        lambda seed: Table(
            seed, house="mars", sovereign=1, hand1="justice martyr", deck="eo lorn"
        ).answer("lead deck"),
    )
    table.pick("martyr", among="justice martyr no", by=1)
    table.expect_stop(hand="eo", hand1="justice lorn", deck="", banished="martyr")


def test_ruling_9_the_attackers_house_fires_when_the_block_is_declined():
    table = deploy("boneriders", house="mars", sovereign=1, hand1="justice").answer("no")
    table.expect_gain(sovereign=0, helium=1)


def test_ruling_9_keeping_ones_own_token_asks_for_no_block():
    deploy("boneriders", sovereign=0, hand="justice").expect_gain()


def test_ruling_11_who_banishes_nothing_draws_nothing_and_the_others_go_on():
    table = deploy("hypnotist", players=4, hand1="judge eo", hand3="lorn", deck="sefi helga")
    table.pick("judge", among="judge no", by=1).expect_gain(
        hand3="sefi", banished="lorn", deck="helga"
    )
