"""A first visit on a bad line, by somebody who does not wait; and a fault of our own."""

import io
import json
import re
import tarfile

from playwright.sync_api import expect

from redrising.hosts.pocket.building import folder, packs, site
from tests.browser.checks import PHONE
from tests.browser.pad.phone import Phone
from tests.browser.table_driver import ALA
from tests.pocket.hosting import FileHost
from tests.pocket.pages import OPEN, create_table, exported


def test_a_pad_left_while_the_download_fails_is_listed_exported_and_stored_later(new_page, built):
    with FileHost(built[0]) as host:
        page, host.held_back = new_page(PHONE, url=f"{host.url}/"), ("python-",)
        page.goto("pad")
        page.tap(f"{OPEN} button[name=players][value='2']")
        phone, notice = Phone(page), page.locator("#pocket-notices")
        expect(phone.search).to_be_focused()
        phone.pick("nero")
        expect(notice).to_contain_text(re.compile(r"Downloading the site.*\d%"))

        page.get_by_role("link", name="Score pad", exact=True).tap()
        expect(page.locator("#recent [data-unsent]")).to_be_visible()
        page.get_by_role("link", name="This device").tap()
        with page.expect_download() as download:
            page.get_by_role("button", name="Export").tap()
        (pad,) = json.loads(download.value.path().read_text(encoding="utf-8"))["documents"]
        assert [change["card"] for change in pad["unsent"]] == ["nero"]

        host.online = False
        host.release()
        expect(notice).to_contain_text("has not been downloaded")
        page.wait_for_timeout(1000)  # in which the worker's end is noticed
        expect(notice).to_have_text(re.compile(r"^A part of the site has not been downloaded"))

        host.online = True
        with page.expect_navigation():
            page.evaluate("dispatchEvent(new Event('online'))")
        page.wait_for_selector("#address svg")
        while "nero" not in exported(page)[0]["body"]:
            page.wait_for_timeout(200)
        page.errors[:] = [it for it in page.errors if not re.search("ERR_|fetch", it)]


def with_a_fault_in_drawing(assembled_from, target):
    app, *rest = assembled_from
    with tarfile.open(fileobj=io.BytesIO(app["redrising.pack"])) as pack:
        code = {member.name: pack.extractfile(member).read() for member in pack}
    (name,) = (name for name in code if name.endswith("tables/socket.py"))
    code[name] += b"TableSocket._push = None\n"
    folder.write(site.assemble(app | {"redrising.pack": packs._pack(code)}, *rest), target)
    return target


def test_a_fault_on_a_tables_line_is_told_and_a_reload_offered(new_page, built, tmp_path):
    with FileHost(with_a_fault_in_drawing(built[1], tmp_path)) as host:
        page = new_page(PHONE, url=f"{host.url}/")
        page.goto(f"{host.url}/")
        page.wait_for_selector(OPEN)
        seats = [ALA, {"kind": "bot", "level": "easy"}]
        page.goto(f"t/{create_table(page, {'seats': seats, 'deal': {'seed': 1}})}")
        notice = page.locator("#pocket-notices")
        expect(notice).to_contain_text("Something went wrong")
        expect(notice.get_by_role("button", name="Reload")).to_be_visible()
        page.errors.clear()
