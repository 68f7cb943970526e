"""What a player at the table sees and can do, beside answering."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, PHONE, assert_sound, clipped_text, on_both_hosts
from tests.browser.table_driver import (
    ALA,
    BOT,
    CROWDED,
    LONG_NAMES,
    OLEK,
    hand,
    lift_curtain,
    lit_options,
    page_scrolls,
    pick,
    press,
    scrolling_boxes,
    settle,
    sit_down,
    wait_to_be_asked,
)

OPENING = {
    "players": [
        {"house": "mars", "hand": ["cassius", "mustang", "lawyer"], "helium": 2},
        {"house": "diana", "hand": ["nanny", "deanna"]},
    ],
    "locations": {"jupiter": ["virga", "nero"], "mars": ["darrow"], "luna": ["cyther"]},
    "banished": ["sefi"],
}


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desk", "phone"])
def test_six_players_ten_cards_and_a_stack_of_twelve_fit_the_screen(new_page, size, language):
    page = new_page(size, language)
    sit_down(page, LONG_NAMES, CROWDED)
    for option in ("loan-shark", "mars", "seat:3"):
        assert not page_scrolls(page)
        assert clipped_text(page) == []
        assert scrolling_boxes(page) == []
        for always in ("#question", "#piles", "#seat-5", ".last-round", ".hand-cards"):
            expect(page.locator(always)).to_be_in_viewport(ratio=1)
        if option != "seat:3":
            assert_sound(page)
        pick(page, option)


@on_both_hosts
def test_the_aids_show_the_score_the_lines_met_and_what_a_card_would_add(new_page):
    page = new_page()
    sit_down(page, [ALA, BOT], OPENING)
    expect(page.locator("#score b")).to_have_text("74")  # 58 + Mustang's 10 + 6 for Helium
    expect(page.locator('[data-piece="cassius"] .line.unmet')).to_have_count(2)

    page.locator('[data-piece="darrow"] .head').hover()
    expect(page.locator("#card-popup")).to_contain_text("+55 VP. Works with Cassius, Mustang.")
    expect(page.locator("#hand .partner")).to_have_count(2)

    pick(page, "lawyer", "luna", "mars")
    expect(page.locator('[data-piece="cassius"] .line.met')).to_contain_text("+40")


@on_both_hosts
def test_a_table_without_aids_shows_none(new_page):
    page = new_page()
    sit_down(page, [ALA, BOT], OPENING, aids=False, hints=False)
    assert page.locator('.gain, .met, .unmet, .score, [data-with], [data-send="hint"]').count() == 0
    expect(page.locator('[data-piece="cassius"] .line')).to_have_count(2)


@on_both_hosts
def test_a_card_named_in_a_dialog_or_the_log_opens_at_a_tap(new_page):
    page = new_page(PHONE)
    sit_down(page, [ALA, BOT], OPENING)
    popup = page.locator("#card-popup .card-name")
    press(page, ".banished")
    press(page, '#dialog-banished [data-card="sefi"]')
    expect(popup).to_have_text("Sefi")
    press(page, "#card-popup .card-name")
    press(page, "#dialog-banished .dialog-head button")

    pick(page, "lawyer", "luna")
    press(page, "#log-toggle")
    press(page, '#log [data-card="lawyer"]')
    expect(popup).to_have_text("Lawyer")


COVERED_CHOICES = """() => {
    const popup = document.getElementById("card-popup").getBoundingClientRect();
    return [...document.querySelectorAll(".table [data-option]")].filter((choice) => {
        const { left, right, top, bottom } = choice.getBoundingClientRect();
        return left < popup.right && right > popup.left && top < popup.bottom && bottom > popup.top;
    }).map((choice) => choice.dataset.option);
}"""


@on_both_hosts
def test_a_cards_pop_up_covers_no_choice(new_page):
    page = new_page({"width": 1280, "height": 720})
    sit_down(page, [ALA, BOT], OPENING)
    assert clipped_text(page) == []
    popup = page.locator("#card-popup .card-name")
    pick(page, "cassius")
    press(page, '#hand [data-piece="lawyer"] .head')
    expect(page.locator("#stage")).to_contain_text("Lawyer")
    expect(popup).to_be_hidden()
    page.locator('#hand [data-piece="mustang"] .head').hover()
    expect(popup).to_have_text("Mustang")
    assert page.evaluate(COVERED_CHOICES) == []

    pick(page, "institute")
    page.mouse.move(0, 0)
    for key, name in (("ArrowRight", "Nero"), ("Tab", "Darrow"), ("Tab", "Cyther")):
        page.keyboard.press(key)
        expect(popup).to_have_text(name)
        assert page.evaluate(COVERED_CHOICES) == []


@on_both_hosts
def test_shortcuts_work_on_a_cyrillic_keyboard(new_page):
    page = new_page()
    sit_down(page, [ALA, BOT], OPENING)
    pick(page, "lawyer")
    page.dispatch_event("body", "keydown", {"key": "\u0433", "code": "KeyU"})
    expect(page.locator('.answers [data-option="scout"]')).to_be_visible()


@on_both_hosts
def test_dismissed_news_stays_dismissed(new_page):
    page = new_page()
    position = {"players": [{"hand": ["aja", "eo"]}, {"hand": ["judge", "lorn"]}]}
    sit_down(page, [ALA, OLEK], position)
    lift_curtain(page)
    pick(page, "aja", "mars")
    lift_curtain(page)
    press(page, "#news [data-dismiss]")
    page.reload()
    settle(page)
    lift_curtain(page)
    assert sorted(lit_options(page)) == ["judge", "no"]
    expect(page.locator("#news .note")).to_have_count(0)


@on_both_hosts
def test_a_step_can_be_undone_and_a_picked_card_swapped_for_another(new_page):
    page = new_page()
    sit_down(page, [ALA, BOT], OPENING)
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    pick(page, "cassius")
    press(page, '#hand [data-piece="lawyer"] .head')
    expect(page.locator("#stage")).to_contain_text("Lawyer")

    pick(page, "luna")
    expect(page.locator("#log")).to_contain_text("You deploy Lawyer")
    page.keyboard.press("u")
    expect(page.locator("#log")).not_to_contain_text("You deploy Lawyer")
    assert "lawyer" in hand(page)


@on_both_hosts
def test_a_double_click_answers_one_question(new_page):
    page = new_page()
    sit_down(page, [ALA, BOT], OPENING)
    pick(page, "lawyer")
    page.locator('.board button[data-option="luna"]').dblclick()
    settle(page)
    assert sorted(lit_options(page)) == ["deck", "jupiter", "mars"]
    expect(page.locator("#refusal")).to_be_empty()


@on_both_hosts
def test_others_turns_are_acted_out_with_motion_and_can_be_skipped(new_page):
    page = new_page(motion=True)
    sit_down(page, [ALA, BOT], OPENING, pace="slow")
    pick(page, "lawyer", "luna")
    page.wait_for_function("() => document.getAnimations().length === 0")
    page.evaluate(
        """() => new MutationObserver(() => document.body.dataset.flown = "")
            .observe(document.getElementById("flights"), { childList: true })"""
    )
    press(page, 'button[data-option="deck"]')
    press(page, "#chooser-act")

    expect(page.locator("#die")).to_be_visible()
    expect(page.locator("body[data-flown]")).to_be_attached()
    if not page.locator("body[data-playing]").count():  # the die may ask where to act
        press(page, ".board button[data-option]")
        press(page, "#chooser-act")
    bot = page.locator("#seat-1 bdi").text_content()
    expect(page.locator("#caption")).to_contain_text(f"Round 1: {bot}")
    expect(page.locator("#log")).not_to_contain_text("Round 2")
    expect(page).to_have_title(re.compile("Your move"))
    press(page, "#skip")
    expect(page.locator("#log")).to_contain_text("Round 2: your turn", timeout=1500)


@on_both_hosts
def test_nothing_flies_where_motion_is_not_wanted(new_page):
    page = new_page(motion=False)
    sit_down(page, [ALA, BOT], OPENING)
    page.evaluate("() => { Element.prototype.animate = () => console.error('animated'); }")
    pick(page, "lawyer", "luna", "deck")
    assert page.errors == []


@on_both_hosts
def test_a_hint_gives_plays_with_reasons_and_points_the_way_through_the_best(new_page):
    page = new_page({"width": 320, "height": 568})
    sit_down(page, [ALA, BOT], OPENING)
    page.evaluate("dispatchEvent(new Event('offline'))")  # it comes once the line is back
    page.keyboard.press("h")
    expect(page.locator("#hint .plays")).to_contain_text("Darrow", timeout=120_000)
    expect(page.locator(".table .hinted")).to_have_count(1)
    expect(page.locator("#hint .drawbacks").first).to_contain_text("Gives up")
    for part in (".why", ".drawbacks"):
        expect(page.locator(f"#hint {part}").first).to_be_in_viewport(ratio=0.9)
    assert_sound(page)
    first, second, *_ = page.locator("[data-best]").get_attribute("data-best").split()
    pick(page, first)
    expect(page.locator(".hinted")).to_have_attribute("data-option", second)
    page.keyboard.press("u")
    expect(page.locator("#hint")).to_be_empty()


def test_a_spectator_follows_the_game_and_gets_no_hand(new_page):
    player, spectator = new_page(), new_page()
    table = sit_down(player, [ALA, BOT], OPENING)
    spectator.goto(f"/t/{table}")
    expect(spectator.locator("#question")).to_have_text("You are watching. Waiting for Ala.")
    pick(player, "lawyer", "luna")

    expect(spectator.locator('#at-luna [data-piece="lawyer"]')).to_be_visible()
    settle(spectator)
    assert lit_options(spectator) == []
    assert "mustang" not in spectator.content()
    assert_sound(spectator)


@on_both_hosts
def test_a_player_can_leave_the_seat_to_a_bot_and_take_it_back(new_page):
    page = new_page()
    sit_down(page, [ALA, OLEK], OPENING)
    lift_curtain(page)
    page.get_by_role("button", name="Menu").click()
    page.get_by_text("Leave, and let a bot play for Ala").click()
    page.get_by_role("button", name="Yes, let a bot play").click()
    expect(page.locator("#seat-0")).to_contain_text("a bot stands in")
    expect(page.locator("#log")).to_contain_text("Round 1: ")
    wait_to_be_asked(page)

    page.get_by_role("button", name="Menu").click()
    page.locator("#menu").get_by_role("button", name="Take the seat back: Ala").click()
    expect(page.locator("#seat-0")).not_to_contain_text("a bot stands in")


@on_both_hosts
def test_each_person_at_one_screen_keeps_their_own_language(new_page):
    page = new_page()
    sit_down(page, [ALA, OLEK], OPENING)
    lift_curtain(page)
    pick(page, "scout", "mars")
    page.get_by_role("button", name="Menu").click()
    press(page, '[data-language="pl"]')
    expect(page.locator("#question")).to_contain_text("Przekaż ekran")
    settle(page)
    lift_curtain(page)
    pick(page, "scout", "mars")
    expect(page.locator("#question")).to_have_text("Pass the screen to Ala.")


def test_the_next_person_at_one_screen_is_called_only_once_the_last_hand_is_hidden(new_page):
    page = new_page()
    players = [*OPENING["players"], {"house": "ceres", "hand": ["eo"]}]
    sit_down(page, [ALA, BOT, OLEK], OPENING | {"players": players}, pace="fast")
    lift_curtain(page)
    page.evaluate(
        """() => new MutationObserver(() => {
            const cards = document.querySelectorAll("#hand [data-piece]").length;
            if (document.title.includes("Olek")) window.cardsAtTheCall ??= cards;
        }).observe(document.querySelector("title"), { childList: true })"""
    )
    assert page.locator("#hand [data-piece]").count() == 3
    pick(page, "scout", "mars")
    expect(page).to_have_title(re.compile("Olek"))
    assert page.evaluate("cardsAtTheCall") == 0


def test_the_language_changes_in_the_middle_of_a_turn(new_page):
    page = new_page()
    sit_down(page, [ALA, BOT], OPENING, timer=600)
    pick(page, "lawyer", "luna")
    page.get_by_role("button", name="Menu").click()
    press(page, '[data-language="pl"]')

    expect(page.locator("#log")).to_contain_text("Zagrywasz")
    expect(page).to_have_title(re.compile("Twój ruch"))
    expect(page.locator("#timer b")).to_have_text(re.compile(r"9:\d\d"))
    assert sorted(lit_options(page)) == ["deck", "jupiter", "mars"]


@on_both_hosts
def test_sound_and_a_notification_call_the_player_back(new_page):
    page = new_page(permissions=["notifications"])
    page.add_init_script(
        """window.calls = [];
        document.hasFocus = () => false;
        OscillatorNode.prototype.start = () => calls.push("sound");
        OscillatorNode.prototype.stop = () => {};
        window.Notification = class {
            static requestPermission = async () => "granted";
            constructor() { throw new TypeError("Illegal constructor"); }  // as on Android
        };
        ServiceWorkerRegistration.prototype.showNotification = async function (text) {
            if (this.active) calls.push(text);
        };"""
    )
    sit_down(page, [ALA, BOT], OPENING)
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("Notify me").check()
    page.wait_for_function("() => localStorage['redrising.table.v1.notify'] === 'on'")
    page.keyboard.press("Escape")
    page.evaluate("calls.length = 0")
    pick(page, "lawyer", "luna", "mars")
    wait_to_be_asked(page)
    page.wait_for_function("() => calls.includes('Your move')")
    page.wait_for_function("() => calls.includes('sound')")


@on_both_hosts
def test_a_move_sounds_and_vibrates_and_the_mute_lasts(new_page):
    page = new_page(PHONE)
    page.add_init_script(
        """window.calls = [];
        navigator.vibrate = () => calls.push("vibration");
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) {
            calls.push("sound");
            start.call(this, at);
        };"""
    )
    sit_down(page, [ALA, BOT], OPENING)
    pick(page, "lawyer", "luna")
    page.wait_for_function("() => calls.includes('sound') && calls.includes('vibration')")
    press(page, ".bar [data-sound-off]")
    page.reload()
    settle(page)
    expect(page.locator(".bar [data-sound-off]")).to_have_attribute("aria-pressed", "true")
    pick(page, "mars")
    page.wait_for_function("() => calls.includes('vibration')")
    assert "sound" not in page.evaluate("calls")


@on_both_hosts
def test_the_game_ends_in_a_ceremony_that_can_be_skipped(new_page):
    page = new_page(PHONE, motion=True)
    sit_down(page, [BOT, ALA], OPENING | {"turn": 1, "end_triggered": True})
    pick(page, "scout", "mars")
    expect(page.locator("#ceremony .turned.up").first).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#ceremony")).to_be_hidden()
    expect(page.locator(".ranking li")).to_have_count(2)


@pytest.mark.parametrize(
    ("new_page", "size", "language"),
    [("server", DESKTOP, "en"), ("server", PHONE, "pl"), ("pocket", PHONE, "pl")],
    indirect=["new_page"],
    ids=["desk", "phone", "pocket"],
)
def test_every_dialog_is_one_tap_away_and_sound(new_page, size, language):
    page = new_page(size, language)
    sit_down(page, LONG_NAMES, CROWDED)
    for dialog in ("dialog-aid", "dialog-banished", "dialog-score", "dialog-players", "menu"):
        press(page, f'[data-dialog="{dialog}"]:visible')
        page.wait_for_selector(f"#{dialog} .fetched > *")
        assert_sound(page)
        page.keyboard.press("Escape")
