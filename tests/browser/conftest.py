"""Real Chromium against a real server."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.checks import DESKTOP, is_phone, watch_console
from tests.server.process import Server

QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


# Playwright keeps an event loop running in this thread, which must end before other tests' own.
@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    assert executable, "The browser tests need Chromium on PATH."
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=QUIET_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def new_page(browser, request):
    """Opens a page in a browser of its own. An error left in `page.errors` fails the test."""
    pages = []

    def open_page(size=DESKTOP, language="en", url=None, motion=False, **options):
        context = browser.new_context(
            base_url=url or request.getfixturevalue("server").url,
            viewport=size,
            has_touch=is_phone(size),
            locale={"en": "en-GB", "pl": "pl-PL"}[language],
            reduced_motion="no-preference" if motion else "reduce",
            **options,
        )
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.errors = watch_console(page)
        pages.append(page)
        return page

    yield open_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []
