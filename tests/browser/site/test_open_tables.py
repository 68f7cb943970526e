"""A stranger finds an open table on a phone."""

import time

from playwright.sync_api import expect

from tests.browser.checks import PHONE, assert_sound
from tests.server.accounts import Person
from tests.server.players import FRIEND, HERE


def answer_after_the_socket_has_told(route):
    answer = route.fetch(max_redirects=0)
    time.sleep(0.5)
    route.fulfill(response=answer)


def test_a_stranger_joins_from_the_list(new_page, api):
    Person(api).create([HERE | {"name": "W" * 24}, FRIEND], listed=True, rated=True)
    phone = new_page(PHONE, "pl")
    phone.goto("/")
    phone.get_by_role("link", name="1 otwarty stół").tap()
    expect(phone.get_by_text("1 wolne miejsce")).to_be_visible()
    assert_sound(phone)
    with phone.expect_response(
        lambda got: got.request.resource_type == "fetch" and "/lobby" in got.url
    ):
        phone.get_by_text("Dołącz").tap()  # the lobby draws itself again once its socket is live
    phone.get_by_label("Twoje imię").fill("Ewa")
    phone.route("**/do/sit", answer_after_the_socket_has_told)
    cancelled = []
    phone.on("requestfailed", lambda request: cancelled.append(request.url))
    phone.get_by_role("button", name="Zajmij miejsce").tap()
    expect(phone.locator("body[data-version]")).to_be_attached(timeout=60_000)
    assert cancelled == []
    phone.goto("/open")
    expect(phone.get_by_text("Twój stół")).to_be_visible()
    table = phone.locator(".open-table").get_attribute("href")
    unlisted = phone.request.post(f"/api/v1/tables{table[2:]}/set-listed", data={"listed": False})
    assert unlisted.ok
