from dataclasses import fields, is_dataclass

import pytest

from redrising.game import text
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.match import Match
from redrising.game.text.search import find_cards, nearest_names
from redrising.i18n import LANGUAGES, Translator, catalogue

EN, PL = Translator("en"), Translator("pl")


def matches_in(part):
    if isinstance(part, Match):
        yield part
    elif isinstance(part, tuple):
        for item in part:
            yield from matches_in(item)
    elif is_dataclass(part):
        for field in fields(part):
            yield from matches_in(getattr(part, field.name))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_has_text_for_each_ability_and_each_points_line(language):
    for card in CARDS.values():
        written = text.card_text(Translator(language), card.id)
        declared = [kind for kind in ("deploy", "block", "end") if getattr(card, kind)]
        wild = ["wildcard"] if card.colour in ("gray", "orange") else []
        assert [section.kind for section in written.sections] == declared + wild, card.id
        assert len(written.points) == len(card.points), card.id
        for section in written.sections:
            assert str(section.text)[0].isupper() and str(section.text).endswith("."), card.id
        assert all(line.text for line in written.points), card.id
        assert not any(junk in str(written.body) for junk in ("{", "[", "None", "  ")), card.id


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_cards_text_names_every_card_and_colour_that_its_declaration_does(language):
    for card in CARDS.values():
        body = text.card_text(Translator(language), card.id).body
        named = {*body.refs("card"), *body.refs("colour")}
        for match in matches_in(card):
            wanted = {*match.colours, *match.names, match.not_colour, *match.not_names} - {None}
            assert wanted <= named, card.id


def test_a_cards_own_wording_belongs_to_a_part_that_the_card_has():
    own = [key.split(".")[2:] for key in catalogue("en", "cards") if key.startswith("cards.own.")]
    assert own
    for card, part in own:
        lines = {f"line_{number + 1}" for number in range(len(CARDS[card].points))}
        assert part in lines or getattr(CARDS[card], part), card


@pytest.mark.parametrize(
    ("t", "card", "expected"),
    [
        (
            EN,
            "cassius",
            "Take the card below. Unless it is Gold, banish this card. +40 with both Darrow and "
            "Mustang; −20 with Darrow but without Mustang",
        ),
        (
            EN,
            "artificer",
            "You may take a Gold or another Orange from here. If you do, end your turn. In "
            "scoring, may take any other card's name. +20 with another Orange and a Gold",
        ),
        (EN, "lorn", "If deployed onto a Gold, banish the card below. +15 without another Gold"),
        (
            PL,
            "morning-star",
            "Jeśli zagrywasz na Jowisza, zyskaj 1 pole na torze Floty. "
            "−15 jeśli nie masz żadnej z kart Orion, Virga i Pelus",
        ),
        (
            PL,
            "sponsor",
            "Możesz zapłacić 1 Helium. Jeśli to zrobisz, zyskaj 2 znaczniki Wpływu. +2 za każdy "
            "twój znacznik Wpływu w Instytucie",
        ),
        (
            PL,
            "colonel-valentin",
            "Wsuń pod tę kartę Złotego z dowolnej lokacji. Możesz wziąć wsuniętą kartę. Jeśli to "
            "zrobisz, zakończ turę. Przy punktacji może mieć też jeden dodatkowy kolor. +5 za "
            "każdego Złotego w lokacjach",
        ),
        (
            PL,
            "mustang",
            "Weź dowolną kartę spośród odrzuconych. Jeśli to nie Złoty, odrzuć zagraną kartę. +5 "
            "za każdy kolor w ręce, wliczając kolor tej karty",
        ),
        (
            PL,
            "sefi",
            "Weź stąd innego Obsydianowego. +20 jeśli masz kartę Ragnar; −5 za każdego Złotego w "
            "ręce",
        ),
    ],
)
def test_a_card_reads_as_it_plays(t, card, expected):
    assert str(text.card_text(t, card).body) == expected


@pytest.mark.parametrize(
    ("count", "noun"), [(1, "znacznik"), (2, "znaczniki"), (5, "znaczników"), (12, "znaczników")]
)
def test_polish_amounts_take_the_right_plural(count, noun):
    assert str(text.amount(PL, "influence", count)) == f"{count} {noun} Wpływu"


def test_only_polish_glosses_names_and_only_common_nouns():
    assert text.gloss(PL, "the-jackal") == "Szakal"
    assert text.gloss(PL, "darrow") is None
    assert text.gloss(EN, "the-jackal") is None
    glosses = catalogue("pl", "glosses")
    assert {key.removeprefix("glosses.") for key in glosses} <= CARDS.keys()
    assert len(set(glosses.values())) == len(glosses)


def test_a_preposition_is_not_part_of_the_word_that_it_governs():
    assert text.Term("location", "luna").form(PL, "at") == (
        text.Span("plain", "na "),
        text.Span("location", "Lunie", "luna"),
    )


def test_a_ruling_concerns_the_same_cards_in_both_languages():
    for english, polish in zip(text.rulings(EN), text.rulings(PL), strict=True):
        assert set(english.cards) == set(polish.cards), english.id
    assert "gray_is_both" in [ruling.id for ruling in text.rulings(EN, "trigg")]
    assert text.rulings(EN, "deanna") == ()


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("DARROW", ["darrow"]),
        ("jackal", ["the-jackal"]),
        ("szakal", ["the-jackal"]),
        ("lamacz", ["codebreaker"]),
        ("dr virany", ["dr-virany"]),
        ("pax", ["pax-au-telemanus", "the-pax"]),
        ("blue pax", ["the-pax"]),
        ("silver 40", ["quicksilver"]),
        ("4d", ["4d-painter"]),
        ("white block", ["judge", "justice", "martyr"]),
        ("zzz", []),
        ("???", []),
    ],
)
def test_cards_are_found_by_name_gloss_colour_value_or_text(query, found):
    assert find_cards(EN, query) == found


def test_a_colour_is_found_in_either_language_and_spelling():
    assert find_cards(EN, "grey") == find_cards(EN, "Szary") == find_cards(PL, "gray")
    assert len(find_cards(EN, "grey")) == 7
    assert len(find_cards(EN, "")) == 112


def test_a_misspelt_name_has_a_nearest_one():
    assert nearest_names("darow") == ["darrow"]
