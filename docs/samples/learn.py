"""Trains a linear policy against the random bot, by policy gradient. See docs/learning.md."""

import jax
import jax.numpy as jnp
import numpy as np
import optax

from redrising import Game
from redrising.envs import solo_v0
from redrising.envs.red_rising_v0 import ACTIONS, encode

STEPS, DISCOUNT = 1024, 0.5  # decisions in an update; what the next turn's reward counts for


def points(view):
    return Game.from_view(view, seed=0).standing()["players"][view.seat]["total"]


def logits_of(net, observation, legal):
    return net["weights"][legal] @ observation + net["bias"][legal]


def experience(env, net, chance):
    """Plays whole games. A turn is rewarded with the points it gained, and a win with 10 more."""
    rows, wins = [], []
    while len(rows) < STEPS:
        seen, _ = env.reset()
        turns, rewards, before, over = [[]], [], points(env.view()), False
        while not over:
            legal = np.flatnonzero(seen["action_mask"])
            logits = logits_of(net, seen["observation"], legal)
            action = legal[np.argmax(logits + chance.gumbel(size=len(legal)))]
            turns[-1].append((seen["observation"], seen["action_mask"], action))
            seen, win, ended, stopped, _ = env.step(action)
            over, view = ended or stopped, env.view()
            if over or view.decision.kind == "turn":
                now = points(view)
                rewards.append(now - before + 10 * win)
                before = now
                turns.append([])
        future = 0
        for turn, reward in reversed(list(zip(turns[:-1], rewards, strict=True))):
            future = reward + DISCOUNT * future
            rows += [(*step, future) for step in turn]
        wins.append(win)
    return [np.array(column) for column in zip(*rows[:STEPS], strict=True)], np.mean(wins)


def loss(net, observations, masks, actions, returns):
    logits = jnp.where(masks, observations @ net["weights"].T + net["bias"], -1e9)
    advantages = (returns - returns.mean()) / returns.std()
    return (advantages * optax.softmax_cross_entropy_with_integer_labels(logits, actions)).mean()


def train(updates=150):
    env, chance, adam = solo_v0.env("random"), np.random.default_rng(0), optax.adam(0.02)
    size = len(env.reset(seed=0)[0]["observation"])
    net = {"weights": jnp.zeros((len(ACTIONS), size)), "bias": jnp.zeros(len(ACTIONS))}
    state = adam.init(net)

    @jax.jit
    def improve(net, state, batch):
        change, state = adam.update(jax.grad(loss)(net, *batch), state)
        return optax.apply_updates(net, change), state

    for update in range(updates):
        batch, won = experience(env, jax.device_get(net), chance)
        net, state = improve(net, state, batch)
        print(f"update {update}: won {won:.0%}")
    np.savez("policy.npz", **net)


class Policy:
    """The trained policy as a bot."""

    def __init__(self, file):
        self.net = dict(np.load(file))

    def choose(self, view):
        legal = [ACTIONS.index(option) for option in view.decision.options]
        return ACTIONS[legal[np.argmax(logits_of(self.net, encode(view), legal))]]


if __name__ == "__main__":
    train()
