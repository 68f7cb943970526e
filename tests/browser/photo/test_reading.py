"""The real reader on pictures that the tests draw, served by a plain file host under a sub-path."""

import pytest
from PIL import Image

from tests.photo.drawing import card, hand, jpeg
from tests.photo.reader import entered, offered, plain_host, start_reader


@pytest.fixture(scope="module")
def read(browser, parts):
    with plain_host(parts) as address, browser.new_context() as context:
        yield start_reader(context.new_page(), address)


def test_overlapping_cards_are_read_at_a_slant_under_glare_with_names_on_two_lines(read):
    cards = ["eo", "alia-snowsparrow", "garden-trained-rose", "pax-au-telemanus", "the-pax", "aja"]
    picture = hand([card(id) for id in cards], columns=2, covered=True, turn=215, glare=True)
    reading = read(jpeg(picture))
    assert (entered(reading), offered(reading)) == (set(cards), set())


def test_cards_that_lie_every_way_are_read_and_not_the_cards_that_their_texts_name(read):
    faces = [card("sevro", text="Darrow"), card("trigg", text="if with Holiday"), card("nanny")]
    reading = read(jpeg(hand(faces, turns=[0, 90, 180])))
    assert (entered(reading), offered(reading)) == ({"sevro", "trigg", "nanny"}, set())


def test_fifty_megapixels_are_read(read):
    picture = Image.new("RGB", (8660, 5774), "#5b4130")
    cards = hand([card("lorn"), card("diplomat")], columns=2)
    picture.paste(
        cards.resize((4 * cards.width, 4 * cards.height), Image.Resampling.BOX), (2000, 900)
    )
    assert entered(read(jpeg(picture))) == {"lorn", "diplomat"}


def test_a_picture_of_one_pixel_shows_no_card(read):
    assert read(jpeg(Image.new("RGB", (1, 1))))["titles"] == []
