"""From lines of text to cards, with no picture: what is entered, and what is only offered."""

import pytest

from tests.photo.reader import NAMES, plain_host

_FIND = """async ([rows, cards]) => {
  const { findTitles } = await import("./static/photo/titles.js");
  const glyph = (text) => ({ text, sure: 1, odds: (one) => Number(one === text.toUpperCase()) });
  const lines = rows.map((text, row) => ({
    box: { x: 0, y: 30 * row, width: 200, height: 30, angle: 0 },
    glyphs: [...text.replaceAll(" ", "")].map(glyph),
  }));
  const titles = findTitles(lines, cards);
  return titles.map(({ cards, sure }) => (sure ? cards[0] : cards.toSorted()));
}"""


@pytest.fixture(scope="module")
def titles(browser, tmp_path_factory):
    with plain_host(tmp_path_factory.mktemp("none")) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        yield lambda *rows: page.evaluate(_FIND, [rows, NAMES])


def test_every_name_read_whole_is_its_own_card(titles):
    rows = [row for card in NAMES for row in (card["name"].upper().replace("-", " "), "", "")]
    assert sorted(titles(*rows)) == sorted(card["id"] for card in NAMES)


def test_a_name_may_have_a_slip_a_value_before_it_or_two_lines(titles):
    assert titles("PATHOIOGIST") == ["pathologist"]
    assert titles("20 MUSTANG") == ["mustang"]
    assert titles("RAZOR", "DESIGNER") == ["razor-designer"]


def test_part_of_a_name_is_offered_as_every_card_that_it_may_be(titles):
    assert titles("DESIGNER") == [["holo-designer", "razor-designer"]]
    assert titles("ENGINEER") == [["pulse-fist-engineer"]]
    assert titles("RATOR") == [["administrator", "orator"]]


def test_names_in_a_cards_text_and_its_colour_and_trade_are_not_entered(titles):
    assert titles("Darrow", "", "if with Mustang", "", "ORANGE", "", "GRAY") == []
    assert titles("SEFI", "ASSASSIN") == ["sefi", ["assassin"]]
