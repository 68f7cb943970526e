"""A player's page on a phone, and moving to another device."""

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, PHONE, assert_sound, clipped_text
from tests.server.accounts import Person
from tests.server.players import BOT, HERE

NAME = "W" * 24


def test_a_player_moves_to_a_phone_and_signs_the_laptop_out(new_page, seated_page, api):
    player = Person(api, token=api.cookies["rr_client"])
    player.beat(Person(api), (NAME, "Konstantynopolitańczyków"), rated=True)
    player.score_pad(NAME, "Ewa")
    player.create([HERE, BOT], rated=True).resign()
    laptop, phone = seated_page(DESKTOP), new_page(PHONE, "pl")

    laptop.goto("/new")
    laptop.get_by_label("Rated game").check()
    expect(laptop.locator('[name="hints"]')).not_to_be_checked()
    laptop.get_by_role("link", name="Your page").click()
    expect(laptop.locator(".own-game")).to_have_count(3)
    assert clipped_text(laptop) == []
    laptop.get_by_role("button", name="Add a device").click()

    phone.goto(laptop.locator(".share-address").inner_text())
    expect(phone.get_by_role("heading", name=NAME)).to_be_visible()
    assert "#" not in phone.url
    phone.get_by_role("button", name="To ja").tap()
    expect(phone.locator(".own-game")).to_have_count(3)
    assert_sound(phone)

    phone.locator(".device").last.get_by_text("Wyloguj", exact=True).tap()
    phone.get_by_role("button", name="Tak, wyloguj").tap()
    expect(phone.locator(".device")).to_have_count(1)
    laptop.get_by_role("link", name="Done").click()
    expect(laptop.get_by_text("will be listed here")).to_be_visible()
