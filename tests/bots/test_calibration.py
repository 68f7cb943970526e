import numpy as np
import pytest

from redrising import Game, coach
from redrising.game.bots.calibration import true_chance_of_play, true_chances, unseen_by_seat


def test_only_cards_that_the_viewer_does_not_know_count_as_unseen():
    players = [{"hand": ["eo", "aja"]}, {"hand": ["lorn"]}, {"hand": ["sefi", "nero", "trigg"]}]
    game = Game.from_position({"players": players, "round": 12}, seed=1)
    assert unseen_by_seat(game.view(0)) == [0, 1, 3]
    assert unseen_by_seat(game.view(None)) == [2, 1, 3]
    assert unseen_by_seat(game.with_open_hands().view(0)) == [0, 0, 0]
    early = Game.from_position({"players": players, "round": 5}, seed=1)
    assert unseen_by_seat(early.view(0)) == [0, 0.5, 1.5]


def test_unseen_cards_raise_their_holders_chance_and_a_row_still_adds_up_to_one():
    even = np.full((2, 4), 0.25)
    hidden, shown = true_chances(even, np.array([[0, 5, 5, 5], [0, 0, 0, 0]]))
    assert hidden[0] < 0.25 < hidden[1] and hidden.sum() == pytest.approx(1)
    assert shown == pytest.approx(0.25)


@pytest.mark.parametrize("players", range(2, 7))
def test_a_plays_chance_keeps_its_order_and_a_certain_one_stays_certain(players):
    view = Game.new(players, seed=1).view(0)
    shown = [true_chance_of_play(it, view) for it in (0, 0.1, 1 / players, 0.9, 1)]
    assert shown == sorted(shown) and (shown[0], shown[-1]) == (0, 1)
    assert shown[2] < 1 / players


def test_at_the_deal_six_seats_own_chances_add_up_to_about_one():
    games = [Game.new(6, seed) for seed in range(150)]
    chances = coach.evaluate([game.view(seat) for game in games for seat in range(6)])
    own = sum(each[number % 6] for number, each in enumerate(chances))
    assert own / len(games) == pytest.approx(1, abs=0.05)
