"""A player at the score pad, whose every tap, keystroke and scroll is counted."""

from collections import Counter
from math import dist

from playwright.sync_api import expect

from redrising.game.cards.catalogue import CARDS
from tests.pad.pads import entries

KEYBOARD_HEIGHT = 340  # an on-screen keyboard hides so much of a phone
FINGER_WIDTH = 40

_PLACE = """(element, keyboard) => {
  const box = element.getBoundingClientRect();
  const typing = document.activeElement instanceof HTMLInputElement;
  const top = element.closest("#tabs") ? 0 : document.querySelector("#tabs")?.offsetHeight ?? 0;
  return {
    offScreen: box.top < top || box.bottom > innerHeight,
    underKeyboard: typing && box.bottom > innerHeight - keyboard,
  };
}"""


class Phone:
    def __init__(self, page, patient=False):
        """A patient player lets each answer arrive, which makes the count of scrolls exact."""
        self.patient = patient
        self.page = page
        self.effort = Counter()
        self.last_spot = (0, 0)
        self.search = page.locator("#hand-picker input")

    @property
    def address(self):
        return self.page.url.partition("?")[0]

    def tap(self, target):
        """Also counts what it takes to reach the target: closing the keyboard, and scrolling."""
        if self.patient:
            expect(self.page.locator("[data-saving]")).to_have_count(0)
        expect(target).to_be_visible()
        place = target.evaluate(_PLACE, KEYBOARD_HEIGHT)
        self.effort.update(taps=1 + place["underKeyboard"], scrolls=place["offScreen"])
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if dist(spot, self.last_spot) < FINGER_WIDTH:  # or it would be half of a double tap
            expect(self.page.locator("[data-steadying]")).to_have_count(0)
        self.last_spot = spot
        target.tap()

    def tap_twice(self, target):
        """On the same spot, 200 ms apart by the page's installed clock, once it has changed."""
        clock = self.page.clock
        clock.pause_at(self.page.evaluate("Date.now() / 1000") + 3)
        self.last_spot = (0, 0)
        self.tap(target)
        clock.run_for(200)
        self.wait_until_saved()
        self.page.touchscreen.tap(*self.last_spot)
        clock.resume()

    def press(self, name, within="body"):
        self.tap(self.page.locator(within).get_by_role("button", name=name, exact=True))

    def type(self, letters):
        self.effort.update(keystrokes=len(letters))
        self.page.keyboard.type(letters)

    def start(self, players):
        self.page.goto("/pad")
        self.tap(self.page.locator(f"button[name=players][value='{players}']"))
        expect(self.search).to_be_focused()
        self.effort.update(taps=1)  # a phone shows its keyboard only after a tap in the box

    def pick(self, card, picker="#hand-picker"):
        """Types the printed name from its start: two letters, then more until the card shows."""
        name = CARDS[card].name.lower()
        result = self.page.locator(f"{picker} .picker-results [value='{card}']")
        self.type(name[:2])
        for letter in name[2:]:
            if result.count():
                break
            self.type(letter)
        self.tap(result)

    def set(self, field, value):
        self.tap(self.page.locator(f"[data-field='{field}'] .stepper-picks [value='{value}']"))

    def enter(self, number, player):
        for card in player["hand"]:
            self.pick(card)
        for track in ("fleet", "helium", "influence"):
            self.set(f"{track}-{number}", player.get(track, 0))
        if player.get("sovereign"):
            self.tap(self.page.locator(f"[data-key=sovereign-{number}]"))
        self.tap(self.page.locator(f"[data-key=next-{number}]"))

    def expect_totals(self, *totals):
        expect(self.page.locator("#tabs b")).to_have_text([str(total) for total in totals])

    def wait_until_saved(self):
        expect(self.page.locator("#pad:not([data-saving])")).to_be_visible()


def open_pad(page, players, *changes, tab="result"):
    """A pad that is already filled in."""
    pad = page.request.post("/pad", form={"players": len(players)}).url
    changes = [*entries(players), *changes]
    for start in range(0, len(changes), 12):
        reply = page.request.post(f"{pad}/changes", data={"changes": changes[start : start + 12]})
        assert reply.json()["refused"] == []
    page.goto(f"{pad}?tab={tab}")
    return Phone(page)


def held(page):
    return page.locator(".held:visible .strip-name")
