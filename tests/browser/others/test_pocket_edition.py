"""WebKit starts Python anew on every page. Chromium's tests cover the rest."""

import pytest

from tests.browser.others import visitor
from tests.browser.others.conftest import webkit
from tests.browser.pocket.conftest import built
from tests.pocket.hosting import FileHost
from tests.pocket.pages import OPEN, READY

__all__ = ["built"]


@pytest.mark.parametrize("driver", [webkit], indirect=True)
def test_a_card_is_scored_with_no_signal(driver, built, monkeypatch):
    monkeypatch.setattr(visitor, "_PATIENCE_SECONDS", 240)
    with FileHost(built[0]) as host:
        person = visitor.Visitor(driver, host.url)
        person.open("/")
        person.wait_for(READY)
        host.online = False
        person.open("/pad")
        person.click(f"{OPEN} button[name=players][value='2']")
        person.click(f"{OPEN} #hand-picker input")
        person.type("nero")
        person.click("#hand-picker [value=nero]")
        person.expect("#tabs b", ["25?", "0?"])
