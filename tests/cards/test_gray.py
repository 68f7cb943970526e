from tests.cards.driver import cases, deploy

ONE_OF_EACH_BUT_GRAY = (
    "lorn ceo judge lawyer orion surgeon hacker musician cyther nanny sefi evey eo"
)


@cases(
    "card, wanted",
    ("bridge", "evey musician"),
    ("colonel-valentin", "lorn"),
    ("danto", "lawyer judge"),
    ("holiday", "cyther orion"),
    ("sun-hwa", "sefi hacker"),
    ("trigg", "surgeon"),
    ("ugly-dan", "eo nanny"),
)
class TestAFetch:
    def test_it_tucks_a_card_of_its_colours_and_may_take_it_and_stop(self, card, wanted):
        for taken in wanted.split():
            table = deploy(card, mars="?aja", luna=ONE_OF_EACH_BUT_GRAY)
            if taken != wanted:
                table.pick(taken, among=wanted)
            left = " ".join(c for c in ONE_OF_EACH_BUT_GRAY.split() if c != taken)
            table.pick("yes", among="yes no").expect_stop(hand=taken, luna=left)

    def test_the_card_stays_tucked_when_the_take_is_declined(self, card, wanted):
        fetched = wanted.split()[0]
        table = deploy(card, mars="?aja", luna=fetched).answer("no")
        table.expect_gain(mars=f"?aja {fetched} {card}", luna="")

    def test_it_lapses_with_no_such_card_on_the_board(self, card, wanted):
        deploy(card, hand=wanted).expect_gain()


def test_trigg_fetches_another_gray():
    deploy("trigg", luna="bridge").answer("yes").expect_stop(hand="bridge", luna="")
