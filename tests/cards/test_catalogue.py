"""The declared cards against an independent list, and against the tests in this folder."""

import csv
from importlib import import_module
from pathlib import Path

import pytest

from redrising.game.cards.catalogue import CARDS

with Path(__file__).with_name("catalogue.csv").open(encoding="utf-8") as file:
    LISTED = {row["id"]: row for row in csv.DictReader(file)}

every_card = pytest.mark.parametrize("card", CARDS.values(), ids=list(CARDS))


def cards_given_to(test):
    """The values of a test's `card` parameter, which comes first where there are several."""
    return {
        row if isinstance(row, str) else row[0]
        for mark in getattr(test, "pytestmark", ())
        if mark.name == "parametrize" and mark.args[0].split(",")[0] == "card"
        for row in mark.args[1]
    }


def titles_of_the_tests_of(card):
    """A test is a card's when its title opens with the card's id, or it is given the card."""
    opening = f"test_{card.id.replace('-', '_')}_"
    titles = []
    for name, test in vars(import_module(f"tests.cards.test_{card.colour}")).items():
        if name.startswith(opening) or card.id in cards_given_to(test):
            titles += vars(test) if isinstance(test, type) else [name]
    return [title for title in titles if title.startswith("test_")]


def test_the_game_has_exactly_the_112_listed_cards():
    assert len(LISTED) == 112
    assert set(CARDS) == set(LISTED)


@every_card
def test_a_card_has_its_listed_name_colour_value_and_kinds_of_behaviour(card):
    row = LISTED[card.id]
    assert (card.name, card.colour, card.value) == (row["name"], row["colour"], int(row["value"]))
    has = [part for part in ("deploy", "block", "end", "points") if getattr(card, part)]
    assert has == row["has"].split()


@every_card
def test_a_card_does_something_in_play_and_something_in_scoring(card):
    assert card.deploy or card.block
    assert card.points or card.end


@every_card
def test_each_ability_of_a_card_has_a_test(card):
    titles = titles_of_the_tests_of(card)
    assert any("at_the_end" not in title for title in titles)
    assert not card.end or any("at_the_end" in title for title in titles)
    assert not card.block or any("block" in title for title in titles)
