from tests.cards.driver import NOT_MARS, cases, deploy, each, ending


def test_judge_blocks_and_stays_in_hand():
    table = deploy("aja", hand1="judge eo").pick("judge", among="judge no", by=1)
    table.expect_gain(mars="", banished="aja")


def test_judge_may_decline_to_block():
    table = deploy("aja", hand1="judge eo").answer("no eo")
    table.expect_gain(mars="", banished="aja eo", hand1="judge")


def test_judge_does_not_guard_the_token():
    deploy("boneriders", hand1="judge", sovereign=1).expect_gain(sovereign=0)


@each("judge justice martyr")
def test_a_guard_does_nothing_when_deployed(card):
    deploy(card, sovereign=0, mars="eo", luna="lorn").expect_gain()


@each("justice martyr")
def test_a_block_keeps_the_token_and_draws(card):
    table = deploy("boneriders", hand1=card, sovereign=1, deck="eo sefi")
    table.pick(card, among=f"{card} no", by=1).expect_gain(hand1="eo", deck="sefi", banished=card)


@each("justice martyr")
def test_the_token_goes_when_the_block_is_declined(card):
    deploy("boneriders", hand1=card, sovereign=1).answer("no").expect_gain(sovereign=0)


@each("justice martyr")
@cases("holder", None, 0, 2)
def test_only_an_opponent_holding_the_token_can_block(card, holder):
    table = deploy("boneriders", players=3, hand="judge", hand1=card, sovereign=holder)
    table.expect_gain(sovereign=0)


@each("justice martyr")
def test_the_guards_of_the_token_do_not_guard_the_hand(card):
    deploy("aja", hand1=card, sovereign=1).expect_gain(hand1="", mars="", banished=f"aja {card}")


@cases("card, location", ("justice", "luna"), ("martyr", "mars"))
class TestTheSovereignsPick:
    def test_at_the_end_it_takes_any_card_of_the_location(self, card, location):
        table = ending(card, sovereign=0, **{location: "eo lorn"}).pick("eo", among="eo lorn")
        table.expect_over(hand=f"{card} eo", **{location: "lorn"})

    def test_at_the_end_it_needs_the_token(self, card, location):
        ending(card, sovereign=1, **{location: "eo"}).expect_over()

    def test_at_the_end_it_lapses_on_an_empty_location(self, card, location):
        ending(card, sovereign=0, institute="eo").expect_over(**{location: ""})


@cases("card, track", ("magistrate", "helium"), ("orator", "influence"), ("priestess", "fleet"))
@cases("holder, step", (0, 1), (1, 0), (None, 0))
def test_the_sovereign_gains_a_step(card, track, holder, step):
    deploy(card, sovereign=holder).expect_gain(**{track: step})


def test_seer_flips_a_card_onto_another_location():
    table = deploy("seer", sovereign=0, deck="deanna sefi").pick("jupiter", among=NOT_MARS)
    table.expect_gain(jupiter="deanna", deck="sefi")


def test_seer_needs_the_token():
    deploy("seer", sovereign=1).expect_gain()


def test_seer_needs_a_deck():
    deploy("seer", sovereign=0, deck="", luna="eo").expect_gain()
