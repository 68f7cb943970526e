import random
from collections import Counter
from dataclasses import replace

import pytest

from redrising import Game
from redrising.app.puzzles import model
from redrising.app.puzzles.solutions import explained
from redrising.app.tables.model.goals import Quest, QuestState
from redrising.game.bots.exact import ExactBot, Solver, Unsolvable
from redrising.game.puzzles import THEMES, puzzles
from redrising.hosts.lab.puzzles.culling import is_dull, misleads
from redrising.hosts.lab.puzzles.lines import state_of
from redrising.hosts.lab.puzzles.mining import puzzles_from_game
from redrising.hosts.lab.puzzles.proof import is_sound

ALL = list(puzzles().values())
ONE_TURN = [it for it in ALL if "two_turns" not in it.themes]
SAMPLE = random.Random(1).sample(ONE_TURN, 20)
LAST = {"turn": 1, "end_triggered": True, "deck": [], "exact_deck": True}


def test_there_are_a_thousand_with_every_theme_and_a_wide_range_of_difficulty():
    assert len(ALL) >= 1000
    assert set(Counter(theme for it in ALL for theme in it.themes)) == set(THEMES)
    assert max(it.difficulty for it in ALL) - min(it.difficulty for it in ALL) >= 800


@pytest.mark.parametrize("puzzle", SAMPLE, ids=lambda it: it.id)
def test_a_puzzle_is_sound_and_its_solution_is_told_whole(puzzle):
    assert is_sound(puzzle)
    told = [answer for play in explained(puzzle, ("A", "B")) for answer in play.answers]
    assert tuple(told) == puzzle.solution


def test_the_proof_refuses_a_puzzle_that_any_play_wins_or_that_none_does():
    puzzle = SAMPLE[0]
    for seat in (0, 1):
        players = [dict(it) for it in puzzle.position["players"]]
        players[seat]["helium"] += 60
        assert not is_sound(puzzle._replace(position=puzzle.position | {"players": players}))


def test_mining_finds_sound_puzzles():
    found = next(filter(None, (puzzles_from_game(1, number) for number in range(5))))
    assert all(is_sound(it) and it.themes and it.difficulty for it in found)


def test_a_table_on_which_the_die_may_roll_is_no_puzzle():
    players = [{"hand": ["lorn"]}, {"hand": ["eo"], "house": "minerva"}]
    state = state_of({"players": players, "locations": {"luna": ["aja"]}, **LAST})
    with pytest.raises(Unsolvable):
        Solver(1, steps=10_000).margin(state)


def test_the_exact_rival_takes_a_point_from_the_other_where_greed_would_lose():
    me = {"hand": ["lorn", "aja"], "helium": 5}
    rival = {"hand": ["cassius", "darrow", "mustang"]}
    table = {"players": [rival, me], "locations": {"mars": ["quicksilver"], "luna": ["sefi"]}}
    game = Game.from_position(table | LAST, seed=0).with_open_hands()
    assert game.view(1).players[0].known == ("cassius", "darrow", "mustang")
    state = state_of(table | LAST)
    can_win = not Solver(0).wins(state)
    while decision := game.decision:
        game.apply(ExactBot().choose(game.view(decision.seat)))
    assert can_win and game.result["winners"] == [1]


def count_as_things_stand(rival, banished):
    table = {"players": [rival, {"hand": ["lorn"]}], "banished": banished}
    view = Game.from_position(table | LAST, seed=0).with_open_hands().view(1)
    return QuestState.of(Quest("puzzles", "any", open_hands=True), view, None, False).if_ended


def test_the_count_to_beat_includes_the_rivals_ending_and_is_never_a_guess():
    assert count_as_things_stand({"hand": ["surgeon"]}, ["aja", "nero"]) == (35, 30)
    assert count_as_things_stand({"hand": ["aja", "nero"], "house": "ceres"}, []) == (35, 25)
    assert count_as_things_stand({"hand": ["psychologist"]}, ["aja", "nero"]) is None


def test_no_puzzle_is_a_plain_swap_of_the_poorest_card_or_promises_a_draw():
    assert misleads(["lorn", "hypnotist"]) and not misleads(["auctioneer", "surgeon"])
    assert not any(misleads(it.position["players"][it.seat]["hand"]) or is_dull(it) for it in ALL)
    table = {"players": [{"hand": ["eo"]}, {"hand": ["lorn", "darrow"]}], **LAST}
    plain = SAMPLE[0]._replace(position=table, themes=("fleet",))
    assert [is_dull(plain._replace(solution=(it,))) for it in ("darrow", "lorn")] == [True, False]


def test_the_rating_follows_first_tries_and_the_next_puzzle_is_new_and_near_it():
    names = [it.id for it in SAMPLE]
    strong, weak = (model.rating_after((name, won) for name in names) for won in (True, False))
    assert weak < model.FIRST_RATING < strong
    assert model.rating_after([("gone", True)]) == model.FIRST_RATING
    following = model.next_puzzle(1400, names, "denial", random.Random(1))
    assert following.id not in names and "denial" in following.themes
    assert abs(following.difficulty - 1400) < 100


def test_the_puzzle_of_the_day_changes_at_midnight_utc():
    midnight = 20_820 * 24 * 3600
    today = model.puzzle_of_the_day
    assert today(midnight - 1) != today(midnight) == today(midnight + 86_399)


def test_the_count_shows_while_the_rival_is_to_move():
    puzzle = next(it for it in ALL if "two_turns" in it.themes)
    game, answers = puzzle.game(), iter(puzzle.solution)
    while game.decision.seat == puzzle.seat:
        game.apply(next(answers))
    view = replace(game.view(puzzle.seat), pending=())  # as a table gives it to those not asked
    assert QuestState.of(Quest("puzzles", puzzle.id, open_hands=True), view, None, False).if_ended
