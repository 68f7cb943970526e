import zlib
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from redrising import Game, IllegalMove, RedRisingError, bots
from redrising.envs import red_rising_v0
from redrising.envs.red_rising_v0 import ACTIONS, sections
from redrising.game.cards.catalogue import CARDS
from redrising.hosts.lab.observation import SHAPES, encode


@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")  # it has a mask
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # once the game is over
@pytest.mark.parametrize("players", [2, 4, 6])
def test_it_passes_pettingzoos_own_tests(players):
    api_test(red_rising_v0.env(players=players), num_cycles=1000)
    seed_test(partial(red_rising_v0.env, players=players), num_cycles=500)


def test_it_renders_the_table_without_the_hands():
    render_test(red_rising_v0.env)
    env = red_rising_v0.env(render_mode="ansi")
    env.reset(seed=1)
    view, words = env.unwrapped.view("player_0"), env.render().split()
    assert view.locations["luna"][-1] in words
    assert not set(view.hand) & set(words)


def test_version_0_keeps_its_actions_and_its_layout():
    assert (len(ACTIONS), zlib.crc32(repr((ACTIONS, SHAPES)).encode())) == (597, 3467450981)


def test_an_episode_is_the_engines_game_and_the_winner_gets_the_reward():
    env, game, bot = red_rising_v0.env(players=3), Game.new(3, seed=7), bots.make("random")
    env.reset(seed=7)
    rewards = {}
    for agent in env.agent_iter():
        observation, reward, over, _, info = env.last()
        if over:
            rewards[agent] = (reward, info["score"])
            env.step(None)
            continue
        assert (agent, reward) == (f"player_{game.decision.seat}", 0)
        allowed = {ACTIONS[action] for action in np.flatnonzero(observation["action_mask"])}
        assert allowed == set(game.decision.options)
        option = bot.choose(env.unwrapped.view(agent))
        game.apply(option)
        env.step(ACTIONS.index(option))
    assert rewards == {
        f"player_{seat}": (float(seat in game.result["winners"]), score["total"])
        for seat, score in enumerate(game.result["players"])
    }


def test_an_endless_game_is_truncated(monkeypatch):
    monkeypatch.setattr("redrising.hosts.lab.outcomes.ROUND_LIMIT", 1)
    env = red_rising_v0.env(players=2)
    env.reset(seed=1)
    while not env.last()[3]:
        env.step(env.last()[0]["action_mask"].argmax())
    assert not any(env.terminations.values())
    assert sum(env.rewards.values()) == 1


def test_an_observation_shows_the_table_from_the_viewer_and_no_hidden_card():
    def observed(hidden_hand, hidden_card):
        table = {
            "players": [{"hand": [hidden_hand], "fleet": 3}, {"hand": ["eo"], "helium": 99}],
            "locations": {"mars": ["aja", "lorn", {"card": hidden_card, "face_down": True}]},
        }
        return encode(Game.from_position(table).view(1))

    parts, cards = sections(observed("darrow", "sefi")), list(CARDS)
    assert np.argwhere(parts["hands"]).tolist() == [[0, cards.index("eo")]]
    assert (parts["players"][0, 2], parts["players"][1, 3]) == pytest.approx((1, 0.3))
    assert parts["depth_on_location"][1, cards.index("lorn")] == 0.5
    assert np.array_equal(observed("darrow", "sefi"), observed("nero", "trigg"))


@pytest.mark.parametrize("action", [ACTIONS.index("yes"), -1, len(ACTIONS), None, "scout", 1.5])
def test_an_illegal_action_raises_and_changes_nothing(action):
    env = red_rising_v0.env()
    env.reset(seed=1)
    before = env.unwrapped.view("player_0")
    with pytest.raises(IllegalMove):
        env.step(action)
    assert env.unwrapped.view("player_0") == before


def test_a_seed_fixes_the_episodes_after_it():
    def hands():
        env = red_rising_v0.env()
        for seed in (np.int64(3), None, None):
            env.reset(seed=seed)
            yield env.unwrapped.view("player_0").hand

    assert list(hands()) == list(hands())
    assert len(set(hands())) == 3


@pytest.mark.parametrize("arguments", [{"players": 1}, {"players": 7}, {"render_mode": "rgb"}])
def test_a_wrong_set_up_is_refused(arguments):
    with pytest.raises(RedRisingError):
        red_rising_v0.env(**arguments)
