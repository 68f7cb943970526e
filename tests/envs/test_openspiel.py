import random

import pyspiel
import pytest

import redrising.envs.openspiel  # noqa: F401
from redrising import Game, bots


@pytest.mark.parametrize("parameters", ["", "(players=4,variant=true)"])
def test_it_passes_openspiels_own_test(parameters):
    game = pyspiel.load_game(f"python_red_rising{parameters}")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_a_resampled_state_looks_the_same_to_its_player_alone():
    state, chance = (
        pyspiel.load_game("python_red_rising(players=3)").new_initial_state(),
        random.Random(1),
    )
    others_differ = set()
    while not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))
        if len(state.history()) % 7 or (player := state.current_player()) < 0:
            continue
        world, other = state.resample_from_infostate(player, chance.random), (player + 1) % 3
        assert world.information_state_string(player) == state.information_state_string(player)
        assert world.observation_tensor(player) == state.observation_tensor(player)
        assert world.legal_actions() == state.legal_actions()
        others_differ.add(world.observation_string(other) != state.observation_string(other))
    assert True in others_differ
    assert sum(state.returns()) == 1


def test_ismcts_finds_the_one_winning_move_and_repeats_itself():
    # The last turn of the game: only a step on the Fleet track's top is worth enough.
    players = [{"helium": 7, "fleet": 7}, {"helium": 5, "fleet": 7, "hand": []}]
    game = Game.from_position({"players": players, "turn": 1, "end_triggered": True}, seed=1)
    game.apply("scout")
    view = game.view(1)
    wins = {}
    for option in view.decision.options:
        world = game.clone()
        world.apply(option)
        wins[option] = world.result["winners"] == [1]
    assert sum(wins.values()) == 1, wins
    assert all(wins[bots.make("ismcts(simulations=30)", seed).choose(view)] for seed in range(4))
    opening = Game.new(2, seed=1).view(0)
    choices = [
        [bots.make("ismcts(simulations=3)", s).choose(opening) for s in range(4)] for _ in "12"
    ]
    assert choices[0] == choices[1]
