"""The pad's and the table's own browser tests, with the pocket edition for their host.

Of a test that is repeated at several sizes, one case runs here.
"""

from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import BrowserContext, Page

from tests.browser import test_table_decisions, test_table_games, test_table_play, test_table_touch
from tests.browser.checks import DESKTOP, is_phone, watch_console
from tests.browser.pad import test_careless_use, test_score_pad
from tests.browser.pocket.stand_in import DeviceRequests, until_shown
from tests.pocket.hosting import FileHost
from tests.pocket.pages import READY

# In this order, as the last of all leaves a false clock in its browser.
MODULES = (
    *(test_table_play, test_table_decisions, test_table_games, test_table_touch),
    *(test_score_pad, test_careless_use),
)
LEFT_OUT = (
    # They need a second device, a timer or a network.
    *("spectator", "two_browsers", "two_phones", "language_changes_in_the_middle"),
    *("without_a_signal", "before_any_host", "no_single_tap"),
    # They are about the layout, which no host has a hand in, or open no page.
    *("six_players", "crowded_pad", "long_first_names", "stories_hold"),
    # `test_no_signal.py` does the same.
    *("whole_game_by_touch", "whole_game_against_bots", "real_game_is_scored"),
)


def last_case(test):
    case = {}
    for mark in getattr(test, "pytestmark", ()):
        names, values = mark.args
        case |= (
            {names: values[-1]} if isinstance(names, str) else zip(names, values[-1], strict=True)
        )
    return lambda new_page: test(new_page, **case)


for module in MODULES:
    for name, test in reversed(vars(module).items()):
        if name.startswith("test_") and not any(words in name for words in LEFT_OUT):
            globals()[name] = last_case(test)


@pytest.fixture(scope="module")
def first_tab(browser, built):
    """Of a browser with touch, or one without. It stays open, so that Python starts once."""
    with FileHost(built[0], sub_path="") as host, ExitStack() as contexts:

        @cache
        def tab_of(has_touch):
            context = browser.new_context(base_url=host.url, has_touch=has_touch, locale="en-GB")
            contexts.enter_context(context).set_default_timeout(60_000)
            (tab := context.new_page()).goto("/device")
            tab.wait_for_selector(READY)
            tab.evaluate("fetch('/new')")
            return tab

        yield tab_of


@pytest.fixture
def new_page(first_tab, monkeypatch):
    pages = []
    for name in ("goto", "reload"):
        monkeypatch.setattr(Page, name, until_shown(getattr(Page, name)))

    def open_page(size=DESKTOP, language="en", motion=False, permissions=(), is_mobile=False):
        tab = first_tab(is_phone(size))
        tab.evaluate(f"localStorage.clear(); document.cookie = 'rr_lang={language}; path=/'")
        tab.context.grant_permissions(permissions)
        for owner in (Page, BrowserContext):
            monkeypatch.setattr(owner, "request", DeviceRequests(tab))
        pages.append(page := tab.context.new_page())
        page.set_viewport_size(size)
        page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        page.errors = watch_console(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert [error for page in pages for error in page.errors] == []
