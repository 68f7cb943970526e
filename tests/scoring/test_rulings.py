"""Our nine rulings on points: what each does to a total, and that the explanation says so."""

import pytest

from redrising.game.position import read_position
from redrising.game.scoring import Surroundings
from redrising.game.scoring.double_colour import DoubleColour
from redrising.game.scoring.explain import explain_seat
from redrising.game.scoring.hand import settle
from redrising.game.scoring.rulebook import rulebook
from tests.scoring.tables import bonuses, choices, table

FACE_DOWN = {"card": "quicksilver", "face_down": True}


def flagged(hand, **given):
    return explain_seat(read_position(table(hand, **given)), 0, rulings=True).rulings


def test_a_wildcard_chooses_once_for_the_whole_hand():
    hand = "trigg holo-designer deanna"
    assert bonuses(hand) == {"trigg": 0, "holo-designer": 28, "deanna": 0}
    assert flagged(hand) == ("wildcards_choose_last",)
    assert flagged("trigg holo-designer") == ()


def test_a_gray_on_the_board_or_banished_is_not_wild():
    given = {"locations": {"mars": ["trigg"]}, "banished": ["bridge"]}
    assert set(bonuses("colonel-valentin", **given).values()) == {0}
    assert bonuses("mickey-the-carver", **given) == {"mickey-the-carver": 0}


def test_a_gray_with_a_second_colour_counts_once_for_each():
    assert bonuses("mess-hall-cook trigg")["mess-hall-cook"] == 10
    assert bonuses("mustang trigg")["mustang"] == 15
    assert flagged("mess-hall-cook trigg") == flagged("mustang trigg") == ("gray_is_both",)


@pytest.mark.parametrize(
    ("card", "colour"),
    [("arlus", "gold"), ("alia-snowsparrow", "red"), ("4d-painter", "violet"), ("harmony", "red")],
)
def test_either_colour_of_a_gray_breaks_a_condition(card, colour):
    assert bonuses(f"{card} trigg", wild={"trigg": colour})[card] == 0
    assert "gray_is_both" in flagged(f"{card} trigg", wild={"trigg": colour})


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        (DoubleColour(counts_twice=True, can_hurt=True), [10, 0, 0]),
        (DoubleColour(counts_twice=False, can_hurt=True), [5, 0, 0]),
        (DoubleColour(counts_twice=True, can_hurt=False), [10, 25, 31]),
    ],
)
def test_the_ruling_on_two_colours_is_one_setting(ruling, expected):
    empty = Surroundings.of(read_position(table("")))
    cases = [("mess-hall-cook", "orange"), ("arlus", "gold"), ("4d-painter", "violet")]
    hands = [settle([c, "trigg"], empty, 0, {"trigg": pin}, rulebook(ruling)) for c, pin in cases]
    assert [hand.bonus_from_hand(hand.rules[0]) for hand in hands] == expected


def test_an_orange_takes_any_name_and_the_new_name_counts_for_everything():
    assert bonuses("cyther the-jackal", wild={"cyther": "darrow"})["the-jackal"] == -30
    assert bonuses("cyther codebreaker", wild={"cyther": None})["codebreaker"] == 0
    assert bonuses("cyther codebreaker")["codebreaker"] == 22
    assert bonuses("cyther codebreaker eo", wild={"cyther": "eo"})["codebreaker"] == 0
    assert flagged("cyther codebreaker") == ("orange_name",)
    assert "orange_name" in flagged("cyther the-jackal", wild={"cyther": "darrow"})
    assert flagged("cyther aja") == ()


def test_an_orange_takes_nothing_of_a_card_but_its_name():
    pinned = bonuses("cyther octavia deanna", wild={"cyther": "artisan-chef"})
    assert pinned == {"cyther": 0, "octavia": -30, "deanna": 0}
    assert bonuses("cyther deanna", wild={"cyther": "eo"})["deanna"] == 0


def test_codebreaker_reads_the_first_character_of_the_printed_name():
    assert bonuses("codebreaker the-pax timony")["codebreaker"] == 0
    assert bonuses("codebreaker the-pax pelus")["codebreaker"] == 22
    assert bonuses("codebreaker 4d-painter fitchner darrow")["codebreaker"] == 22
    assert flagged("codebreaker the-pax seer pelus", rival={"fleet": 1}) == ("initials",)
    assert flagged("codebreaker the-pax") == ()


def test_a_cards_lines_are_independent():
    assert bonuses("lawyer judge seer")["lawyer"] == 34
    assert flagged("lawyer judge seer") == ("independent_lines",)
    assert flagged("lawyer judge") == ()


def test_artisan_chef_cancels_minus_lines_one_by_one_and_only_on_golds():
    hand = "artisan-chef the-jackal darrow sefi"
    assert bonuses(hand, sovereign=True) == {
        "artisan-chef": 5,
        "the-jackal": 30,
        "darrow": 0,
        "sefi": -5,
    }
    assert flagged(hand) == flagged("artisan-chef sefi aja") == ("cancelled_lines",)
    assert flagged("artisan-chef aja") == ()


def test_pathologist_and_researcher_count_the_banished_as_scoring_began():
    given = {"banished": ["aja", "eo", "seer", "ceo", "lorn"], "banished_at_start": 4}
    hand = "pathologist researcher group-counselor"
    assert bonuses(hand, **given) == {"pathologist": 0, "researcher": 17, "group-counselor": -5}
    assert flagged("researcher", **given) == ("banished_count",)
    assert flagged("researcher", banished=["aja"], banished_at_start=2) == ()


def test_most_and_least_ignore_the_neutral_tokens_and_a_tie_at_nothing_is_a_tie():
    assert bonuses("politician", influence=2) == {"politician": 15}
    assert bonuses("diplomat", influence=3) == {"diplomat": 0}
    assert bonuses("administrator", influence=4, rival={"influence": 5}) == {"administrator": 15}
    assert bonuses("vlogger diplomat") == {"vlogger": 23, "diplomat": 19}
    assert flagged("politician", influence=2) == flagged("vlogger") == ("players_only",)
    assert flagged("politician", influence=5) == flagged("vlogger", rival={"fleet": 1}) == ()


def test_developer_takes_the_highest_face_up_top_card():
    locations = {"jupiter": ["octavia", "eo"], "mars": ["aja"], "luna": ["nero", FACE_DOWN]}
    assert bonuses("developer", locations=locations) == {"developer": 15}
    assert bonuses("developer", locations={"luna": [FACE_DOWN]}) == {"developer": 0}
    assert flagged("developer", locations=locations) == ("highest_top",)


def test_a_wildcard_that_gains_nothing_stays_unused():
    assert choices("trigg cyther eo virga", wild={"trigg": None}) == {}
    assert list(choices("trigg bridge danto deanna").values()) == ["red"]
    assert choices("cyther pulse-armorer codebreaker").keys() == {"cyther"}
    assert choices("trigg sevro cyther virga", wild={"cyther": "victra"}) == {"cyther": "victra"}


def test_a_flip_that_outlasts_its_card_rests_on_our_ruling():
    def rulings(*hand):
        position = read_position({"players": [{"hand": list(hand), "hacker": "nero"}]})
        return explain_seat(position, 0, rulings=True).rulings

    assert (rulings("eo"), rulings("hacker")) == (("kept_flip",), ())
