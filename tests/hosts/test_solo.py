"""Puzzles, the campaign and reviews' accuracy, on either host."""

import re

from redrising.app.campaign.model import challenge_named
from redrising.app.tables.model.commands import Resign
from redrising.app.tables.model.types import FixedDeal, SeatPlan, TablePlan
from redrising.game.puzzles import puzzles
from redrising.hosts.lab.puzzles.lines import obvious_card, state_of
from tests.pocket.samples import answer, figures

PLAIN = [it for it in puzzles().values() if len(it.solution) == 3][:2]


def begin(visitor, path):
    return visitor.post(path).location.rpartition("/")[2]


def play_out(visitor, game, *first):
    first = list(first)
    visitor.wait_to_be_asked(game)
    while asked := visitor.table(game).decision:
        usual = "scout" if "scout" in asked.options else asked.options[0]
        answer(visitor, game, first.pop(0) if first else usual)
        visitor.wait_to_be_asked(game)


def rating(visitor):
    return int(re.search(r'id="puzzle-rating">(\d+)', visitor.get("/puzzles").body)[1])


def sure_win(visitor, level="easy", **deal):
    """A finished game of one turn, in which the visitor ends with three Reds."""
    me = {"hand": ["eo", "deanna", "dancer"], "helium": 5}
    last = {"players": [{"hand": ["lorn"]}, me], "turn": 1, "end_triggered": True}
    seats = [SeatPlan("bot", level=level), SeatPlan("here", "Ala")]
    fixed = FixedDeal(1, last | {"deck": ["aja"]}, **deal)
    game = visitor.open_table(TablePlan(seats, fixed=fixed))
    play_out(visitor, game, "scout", "mars")
    return game


def test_a_puzzle_solved_at_once_raises_the_rating_and_outlasts_its_table(visitor):
    puzzle, before = PLAIN[0], rating(visitor)
    game = begin(visitor, f"/puzzles/{puzzle.id}")
    assert begin(visitor, f"/puzzles/{puzzle.id}") == game
    page = visitor.get(f"/t/{game}").body
    assert all(f'data-card="{it}"' in page for it in puzzle.position["players"][0]["hand"])
    play_out(visitor, game, *puzzle.solution)
    assert "Solved!" in visitor.get(f"/t/{game}").body
    assert begin(visitor, "/puzzles/next") != game
    assert visitor.get(f"/t/{game}").status == 404
    assert rating(visitor) > before
    assert "Solved: 1 of" in visitor.get("/puzzles").body
    assert figures(visitor) == {}


def test_a_wrong_try_shows_its_count_and_a_second_try_earns_no_rating(visitor):
    puzzle, before = PLAIN[0], rating(visitor)
    game = begin(visitor, f"/puzzles/{puzzle.id}")
    play_out(visitor, game, obvious_card(state_of(puzzle.position)))
    assert "That does not win." in visitor.get(f"/t/{game}/end").body
    assert (failed := rating(visitor)) < before
    play_out(visitor, begin(visitor, f"/puzzles/{puzzle.id}"), *puzzle.solution)
    assert rating(visitor) == failed
    assert "Solved: 1 of" in visitor.get("/puzzles").body


def test_help_beyond_the_theme_spends_the_first_try(visitor):
    puzzle, before = PLAIN[1], rating(visitor)
    path, card = f"/puzzles/{puzzle.id}/help", f'data-card="{puzzle.solution[0]}"'
    assert card not in visitor.get(path).body and rating(visitor) == before
    visitor.post(path)
    assert card in visitor.get(path).body and rating(visitor) < before
    assert visitor.get("/puzzles/nonsense").status == 404


def test_a_challenge_shows_its_goals_and_resigning_wins_nothing(visitor, plain_bots):
    game = begin(visitor, "/campaign/red-1")
    assert re.search(r"Hold 3 .*Reds.*\(now [3-6]\)", visitor.get(f"/t/{game}").body, re.S)
    assert begin(visitor, "/campaign/red-1") == game
    visitor.obey(game, Resign(seat=0))
    assert "Stars come only with a win." in visitor.get(f"/t/{game}/end").body
    assert begin(visitor, "/campaign/red-1") != game
    assert visitor.post("/campaign/pink-1").status == 409


def test_stars_stay_when_their_game_is_deleted_and_open_the_next_chapter(visitor):
    for key, stars in (("red-1", 2), ("red-2", 1)):
        game = sure_win(visitor, quest=challenge_named(key).quest)
        assert f"Stars: {stars} of 3" in visitor.get(f"/t/{game}/end").body
        visitor.post(f"/t/{game}/delete")
    assert "★ 3<" in visitor.get("/campaign").body
    assert visitor.get("/campaign/next").location.endswith("/campaign/red-3")
    assert "Win two challenges" not in visitor.get("/campaign/pink-1").body


def test_three_wins_bring_the_offer_of_the_next_level_which_is_then_mine(visitor, plain_bots):
    offered = [
        'value="keen"' in visitor.get(f"/t/{sure_win(visitor, 'medium')}/end").body
        for _ in range(3)
    ]
    assert offered == [False, False, True]
    game = visitor.post("/quick", {"level": "mine"}).location.rpartition("/")[2]
    assert {seat.bot for seat in visitor.table(game).seating.seats} == {None, "keen"}


def test_only_a_review_of_ones_own_seat_puts_its_accuracy_on_ones_page(visitor):
    game = sure_win(visitor)
    visitor.get(f"/t/{game}/review?seat=0")
    assert "Accuracy" not in visitor.get("/me").body
    shown = re.search(r'class="accuracy"><b>(\d+)', visitor.get(f"/t/{game}/review?seat=1").body)
    assert f"Accuracy: {shown[1]}<" in visitor.get("/me").body


def test_passing_a_puzzle_over_never_brings_the_same_one(visitor):
    tables = [begin(visitor, "/puzzles/next") for _ in range(30)]
    assert len(set(tables)) == len(tables)
