"""A person with a mouse and a keyboard, in a browser that Selenium drives."""

from pathlib import Path

from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

_PATIENCE_SECONDS = 20
_WHILE_REDRAWING = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
_KEEP_ERRORS = """
const keep = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`);
addEventListener("error", (event) => keep(`${event.message} in ${event.filename}`));
addEventListener("unhandledrejection", (event) => keep(event.reason));
addEventListener("securitypolicyviolation", (event) => keep(event.violatedDirective));
"""
_POST = """
const [path, body, done] = arguments;
fetch(path, {method: "POST", body: JSON.stringify(body)}).then((reply) => reply.json()).then(done);
"""


class Visitor:
    def __init__(self, driver, site):
        self.driver = driver
        self._site = site

    def open(self, path):
        self.driver.get(self._site + path)
        self.watch_for_errors()

    def watch_for_errors(self):
        """On the present page. WebKit's driver has no console to read."""
        self.driver.execute_script(_KEEP_ERRORS)

    def script_errors(self):
        take = "const kept = sessionStorage.errors; delete sessionStorage.errors; return kept"
        return (self.driver.execute_script(take) or "").splitlines()

    def post(self, path, body):
        return self.driver.execute_async_script(_POST, path, body)

    def inspect(self, script):
        """What one of the checks that Chromium's tests use finds here."""
        check = (Path(__file__).parents[1] / script).read_text(encoding="utf-8")
        return self.driver.execute_async_script(f"({check})().then(arguments[0])")

    def read(self, selector, attribute=None):
        """The text, or an attribute, of everything that matches."""
        script = """const [selector, name] = arguments;
            return [...document.querySelectorAll(selector)]
                .map((found) => name ? found.getAttribute(name) : found.textContent.trim())"""
        return self.driver.execute_script(script, selector, attribute)

    def until(self, happened, what):
        wait = WebDriverWait(self.driver, _PATIENCE_SECONDS, 0.05, _WHILE_REDRAWING)
        return wait.until(lambda _: happened(), f"gave up waiting for {what}")

    def wait_for(self, selector):
        self.until(lambda: self.read(selector), selector)

    def expect(self, selector, texts):
        try:
            self.until(lambda: self.read(selector) == texts, texts)
        except TimeoutException:
            raise AssertionError(f"{selector} shows {self.read(selector)}, not {texts}") from None

    def shown(self, selector):
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return next((element for element in found if element.is_displayed()), None)

    def click(self, selector):
        def clicked():
            if target := self.shown(selector):
                target.click()
            return target

        self.wait_for("html:not([data-steadying])")  # a page ignores what may be a double click
        self.until(clicked, f"a click on {selector}")

    def type(self, keys):
        """Wherever the focus and the selection are."""
        ActionChains(self.driver).send_keys(keys).perform()
