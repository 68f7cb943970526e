import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from redrising import Game, IllegalMove, RedRisingError
from redrising.arena import BotFailed
from redrising.envs import red_rising_v0, solo_v0
from redrising.envs.red_rising_v0 import ACTIONS, encode, sections
from tests.arena.guests import HERE, Seeded


def finish(env):
    rewards, over = [], False
    while not over:
        _, reward, terminated, truncated, info = env.step(np.flatnonzero(env.action_masks())[0])
        rewards.append(reward)
        over = terminated or truncated
    assert not any(rewards[:-1])
    return rewards[-1], terminated, info


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("opponents", ["novice", [Seeded, "random", f"{HERE}:Seeded"]])
def test_it_passes_gymnasiums_own_check(opponents):
    check_env(gymnasium.make("RedRisingSolo-v0", opponents=opponents).unwrapped)


@pytest.mark.parametrize("seed", range(3))
def test_the_reward_is_the_win_or_the_margin_of_the_agents_seat(seed):
    ends = {}
    for reward in ("win", "margin"):
        env = solo_v0.env("random,random", reward=reward)
        env.reset(seed=seed)
        ends[reward], terminated, info = finish(env)
    view = env.view()
    totals = [player["total"] for player in Game.from_view(view).result["players"]]
    assert terminated and info["score"] == totals.pop(view.seat)
    assert ends == {"margin": info["score"] - max(totals), "win": info["score"] > max(totals)}
    with pytest.raises(IllegalMove):
        env.step(0)


def test_an_action_outside_the_mask_changes_nothing_and_cannot_go_on_for_ever(monkeypatch):
    monkeypatch.setattr("redrising.hosts.lab.envs.solo_v0.DECISION_LIMIT", 2)
    env = solo_v0.env("random")
    env.reset(seed=1, options={"houses": ["apollo", None]})
    view = env.view()
    assert env.step(ACTIONS.index("yes"))[1:] == (0, False, False, {"illegal": True})
    assert env.view() == view
    assert env.step(ACTIONS.index("yes"))[2:4] == (False, True)


def test_each_agent_gets_its_chosen_house_and_apollo_plays_first():
    solo, both = solo_v0.env("random"), red_rising_v0.env(players=2)
    for env in (solo, both):
        env.reset(seed=1, options={"houses": ["mars", "apollo"]})
    assert both.agent_selection == "player_1"
    for view in (solo.view(), both.unwrapped.view("player_0")):
        assert (view.seat, view.players[1].house) == (1, "mars")
    both.reset(seed=1)
    assert (both.agent_selection, both.unwrapped.view("player_0").seat) == ("player_0", 0)


def test_the_state_places_every_card_once_and_the_observation_does_not():
    piles = ("hands", "depth_on_location", "depth_in_deck", "banished")
    solo, env = solo_v0.env("random"), red_rising_v0.env(players=3)
    for each in (solo, env):
        each.reset(seed=2)
        parts = sections(each.state())
        assert each.state_space.contains(each.state())
        assert set(sum((parts[pile].reshape(-1, 112) > 0).sum(0) for pile in piles)) == {1}
    assert not sections(encode(solo.view()))["hands"][1].any()


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda: solo_v0.env(reward="points"), "win, margin"),
        (lambda: solo_v0.env(["random"] * 6), "7"),
        (lambda: encode(Game.new(2).view(None)), "spectator"),
        (lambda: solo_v0.env("gredy"), "gredy"),
        (lambda: solo_v0.env("random").reset(options={"houses": "mars"}), "is a list"),
        (lambda: red_rising_v0.env().reset(options={"houses": ["mars"]}), "4"),
    ],
)
def test_bad_settings_are_explained(make, named):
    with pytest.raises(RedRisingError, match=named):
        make()


def test_an_opponent_that_cannot_be_made_fails_before_training_starts():
    with pytest.raises(BotFailed, match="depth"):
        solo_v0.env(f"{HERE}:NeedsAnArgument")
