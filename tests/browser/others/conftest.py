"""WebKit, which every iPhone runs, and Firefox. `scripts/install-test-tools` installs both."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tests.browser.others.visitor import Visitor

SEARCH_PATH = f"{os.environ['PATH']}{os.pathsep}{Path(__file__).parents[3] / '.tools/gecko/bin'}"


def program(*names):
    """Given no path, Selenium would download a browser."""
    found = next(filter(None, (shutil.which(name, path=SEARCH_PATH) for name in names)), None)
    assert found, f"These tests need {names[0]}: run scripts/install-test-tools."
    return found


@contextmanager
def virtual_display():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit():
    with virtual_display() as display:  # it has no headless mode
        # With no graphics card, compositing costs several times the processor.
        settings = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | settings)
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@pytest.fixture(scope="module", params=[webkit, firefox], ids=["WebKit", "Firefox"])
def driver(request):
    with request.param() as running:
        running.set_window_size(1366, 860)
        yield running


@pytest.fixture
def visitor(driver, server):
    person = Visitor(driver, server.url)
    yield person
    assert person.script_errors() == []
