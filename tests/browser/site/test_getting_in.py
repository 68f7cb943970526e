import re

from playwright.sync_api import expect

from tests.browser.checks import PHONE

AT_THE_TABLE = re.compile(r"/t/\w+$")


def table_at(page):
    page.wait_for_url(AT_THE_TABLE)
    return page.request.get(page.url.replace("/t/", "/api/v1/tables/")).json()


def open_lobby(page, players=2):
    page.goto("/new")
    page.get_by_role("radio", name=str(players), exact=True).check()
    page.get_by_role("textbox", name="Name").fill("Ala")
    for row in range(1, players):
        page.check(f"[name=kind{row}][value=friend]")
    page.get_by_role("button", name="Open the table").click()
    return page.inner_text("#invitation .share-address")


def test_a_game_against_a_bot_is_one_click_away_and_then_listed(new_page):
    page = new_page()
    page.goto("/")
    page.get_by_role("button", name="Play the computer").click()
    table = table_at(page)
    assert table["status"] == "playing"
    assert {seat["bot"] for seat in table["seats"]} == {None, "medium"}
    page.goto("/")
    expect(page.locator(".game-line")).to_have_attribute("href", f"/t/{table['id']}")


def test_a_double_click_opens_one_table(new_page):
    page = new_page()
    page.goto("/")
    sent = []

    # An answer without content leaves the page in place, as a slow one does for a while.
    def answer(route):
        sent.append(route.request.post_data)
        route.fulfill(status=204)

    page.route("**/quick", answer)
    page.get_by_role("button", name="Play the computer").dblclick(delay=100)
    page.goto("/aid")
    assert sent == ["level=medium"]


def test_the_first_page_loads_at_most_300_kb(new_page):
    page = new_page(language="pl")
    page.goto("/", wait_until="networkidle")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) <= 300_000


def test_a_friend_joins_by_link_a_bot_fills_up_and_the_game_starts(new_page):
    host, friend = new_page(), new_page(PHONE, "pl")
    friend.goto(open_lobby(host, players=3))
    expect(friend).to_have_url(re.compile(r"/join$"))
    friend.get_by_role("button", name="English").click()
    friend.get_by_label("Your name").fill("ala")
    friend.get_by_role("button", name="Take a seat").click()
    expect(friend.get_by_role("alert")).to_contain_text("ala")
    assert "409" in friend.errors.pop()

    friend.get_by_role("button", name="Polski").click()
    friend.get_by_label("Twoje imię").fill("Olek")
    friend.get_by_role("button", name="Zajmij miejsce").click()
    expect(host.locator("#seats")).to_contain_text("Olek")
    expect(host.locator("#seats-left")).to_contain_text("one more player")
    expect(friend.locator("#seats-left")).to_contain_text("jedną osobę")

    host.get_by_role("button", name="Seat a bot").click()
    for page, name in ((host, "Ala"), (friend, "Olek")):
        table = table_at(page)
        assert [table["seats"][seat]["name"] for seat in table["mine"]] == [name]


def test_a_seat_is_carried_by_its_link_and_the_spectators_link_gives_none(new_page):
    host, phone = new_page(permissions=["clipboard-read", "clipboard-write"]), new_page(PHONE)
    invitation = open_lobby(host)
    host.get_by_role("button", name="Link for spectators").click()
    phone.goto(host.inner_text("dialog[open] .share-address"))
    expect(phone.locator("#seats")).to_contain_text("Ala")
    expect(phone.locator("#invitation")).to_have_count(0)
    phone.goto(invitation.partition("#")[0])
    expect(phone.get_by_text("has lost its end")).to_be_visible()

    host.keyboard.press("Escape")
    host.get_by_text("Change", exact=True).click()
    host.get_by_text("Play on another device").click()
    host.locator("#seats").get_by_role("button", name="Copy the link").click()
    expect(host.get_by_text("Copied")).to_be_visible()
    phone.goto(host.evaluate("navigator.clipboard.readText()"))
    expect(phone.locator("h1")).to_have_text("This seat belongs to Ala")
    phone.get_by_role("button", name="Play here").click()
    expect(phone.locator("#seats")).to_contain_text("on this screen")


def test_a_house_can_be_chosen_only_once(new_page):
    page = new_page()
    page.goto("/new")
    page.select_option("[name=house0]", "mars")
    expect(page.locator("[name=house1] [value=mars]")).to_have_js_property("disabled", True)
    expect(page.locator("[name=house0] [value=mars]")).to_have_js_property("disabled", False)
