from playwright.sync_api import expect

from tests.browser.checks import PHONE
from tests.browser.pad.phone import Phone, held
from tests.server.process import Server


def test_the_servers_pad_survives_a_reload_with_no_signal(new_page, tmp_path):
    with Server(tmp_path) as server:
        phone = Phone(page := new_page(PHONE, url=server.url))
        phone.start(2)
        while not page.evaluate("async () => Boolean(await caches.match(location.pathname))"):
            page.wait_for_timeout(100)
        phone.pick("nero")
        phone.expect_totals("25?", "0?")

        server.kill()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        phone.pick("eo")
        page.reload()
        expect(held(page)).to_contain_text(["Nero", "Eo"])
        expect(page.locator("#offline")).to_be_visible()
        phone.search.tap()
        phone.pick("darrow")

        server.start()
        phone.wait_until_saved()
        stored = page.request.get(f"{phone.address}/position.json").json()
        assert stored["players"][0]["hand"] == ["nero", "eo", "darrow"]
        page.errors[:] = [error for error in page.errors if "net::ERR_" not in error]
