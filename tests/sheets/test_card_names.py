import pytest

from redrising.game.cards.catalogue import CARDS
from redrising.i18n import Translator, catalogue
from redrising.tools.sheets import fact_question, search_cards
from redrising.tools.sheets.card_names import known_card


def test_every_name_and_gloss_finds_its_own_card_and_comes_first_in_a_search():
    glosses = {key.partition(".")[2]: gloss for key, gloss in catalogue("pl", "glosses").items()}
    names = [*((card_id, card.name) for card_id, card in CARDS.items()), *glosses.items()]
    for card_id, name in names:
        assert known_card(name.upper()) == search_cards(name)[0] == card_id


@pytest.mark.parametrize(
    ("written", "card"),
    [
        ("jackal", "the-jackal"),
        ("The Boneriders", "boneriders"),
        ("sun hwa", "sun-hwa"),
        ("lamacz szyfrow", "codebreaker"),
        ("Mickey", "mickey-the-carver"),
        ("Sędzia", "judge"),
        *[(doubtful, None) for doubtful in ["Pax", "Designer", "Dan", "Telemanus", "Mick", ""]],
    ],
)
def test_a_name_is_taken_only_when_it_can_mean_one_card(written, card):
    assert known_card(written) == card


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("jac", "the-jackal"),
        ("sza", "the-jackal"),
        ("val", "colonel-valentin"),
        ("mhc", "mess-hall-cook"),
        ("pu fi", "pulse-fist-engineer"),
        ("quiksilver", "quicksilver"),
    ],
)
def test_a_few_letters_find_a_card(query, first):
    assert search_cards(query)[0] == first


def test_a_search_leaves_out_the_cards_that_are_taken():
    assert search_cards("pax") == ["the-pax", "pax-au-telemanus"]
    assert search_cards("pax", without={"the-pax"}) == ["pax-au-telemanus"]
    assert search_cards("") == search_cards("qqqq") == []


def test_a_fact_is_asked_for_in_either_language():
    english, polish = (
        fact_question(Translator(lang), "board_pink_violet") for lang in ("en", "pl")
    )
    assert english == "How many Pinks and Violets lie on the locations?"
    assert polish == "Ile Różowych i Fioletowych kart leży w lokacjach?"
