from playwright.sync_api import expect

from redrising.game.puzzles import puzzles
from tests.browser.checks import PHONE, assert_sound, on_both_hosts
from tests.browser.table_driver import pick, press, set_pace, settle

PUZZLE = min(
    (it for it in puzzles().values() if "two_turns" in it.themes), key=lambda it: len(it.solution)
)


@on_both_hosts
def test_a_puzzle_is_solved_by_touch_and_leads_to_the_next(new_page):
    page = new_page(PHONE)
    set_pace(page, "instant")
    page.goto(f"/puzzles/{PUZZLE.id}")
    page.get_by_role("button", name="Solve it").tap()
    settle(page)
    expect(page.locator("#quest")).to_contain_text("Final count as things stand")
    assert_sound(page)
    pick(page, *PUZZLE.solution)
    expect(page.locator("#quest")).to_contain_text("Solved!")
    press(page, "#quest .primary")
    expect(page.locator("#quest")).to_contain_text("Win")
