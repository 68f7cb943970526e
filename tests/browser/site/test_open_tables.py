"""A stranger finds an open table on a phone."""

from playwright.sync_api import expect

from tests.browser.checks import PHONE, assert_sound
from tests.server.accounts import Person
from tests.server.players import FRIEND, HERE


def test_a_stranger_joins_from_the_list(new_page, api):
    Person(api).create([HERE | {"name": "W" * 24}, FRIEND], listed=True, rated=True)
    phone = new_page(PHONE, "pl")
    phone.goto("/")
    phone.get_by_role("link", name="1 otwarty stół").tap()
    expect(phone.get_by_text("1 wolne miejsce")).to_be_visible()
    assert_sound(phone)
    phone.get_by_text("Dołącz").tap()
    phone.get_by_label("Twoje imię").fill("Ewa")
    with phone.expect_navigation(url=lambda address: not address.endswith("/lobby")):
        phone.get_by_role("button", name="Zajmij miejsce").tap()
    phone.goto("/open")
    expect(phone.get_by_text("Twój stół")).to_be_visible()
    table = phone.locator(".open-table").get_attribute("href")
    unlisted = phone.request.post(f"/api/v1/tables{table[2:]}/set-listed", data={"listed": False})
    assert unlisted.ok
