"""The game as a PettingZoo AEC environment. A change to its actions or observations is a v1."""

import random
from typing import Any, ClassVar

from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from redrising.game.engine.game import Game
from redrising.game.engine.view import View
from redrising.hosts.lab.envs import shared
from redrising.hosts.lab.observation import ACTIONS, Vector, encode_table
from redrising.hosts.lab.outcomes import is_over, result_of, reward_named


class RedRisingEnv(AECEnv):  # type: ignore[misc]
    """`player_N` has seat N, unless Houses are chosen. The one reward comes at the end."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "red_rising_v0",
        "render_modes": shared.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 4,
        variant: bool = False,
        render_mode: str | None = None,
        reward: str = "win",
    ) -> None:
        super().__init__()
        self.render_mode = shared.checked_render_mode(render_mode)
        self._reward = reward_named(reward)
        self._variant = variant
        self._seeds = random.Random()
        self._game = Game.new(players=players, variant=variant)  # refuses a wrong player count
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {a: spaces.Discrete(len(ACTIONS)) for a in self.possible_agents}
        self.observation_spaces = {a: shared.observation_space() for a in self.possible_agents}
        self.state_space = shared.vector_space()
        self._seated = list(self.possible_agents)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals `Game.new`'s game of that seed, and fixes the unseeded deals after it.

        `options["houses"]` has a House, or None, for each agent. The table then turns so that
        Apollo, or else a random agent, plays first.
        """
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(seed := int(seed))
        agents, houses = self.possible_agents, shared.chosen_houses(options)
        self._game = Game.new(len(agents), seed, houses=houses, variant=self._variant)
        self._seated = [agents[given] for given in self._game.seating] if houses else list(agents)
        self.agents = list(agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def view(self, agent: str) -> View:
        """The agent's view, as a bot takes it."""
        return self._game.view(self._seated.index(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        return shared.observe(self.view(agent))

    def state(self) -> Vector:
        """The whole table, hidden cards included, from `player_0`'s seat."""
        return encode_table(self._game, self._seated.index(self.possible_agents[0]))

    def step(self, action: int | None) -> None:
        """An action outside the mask raises `IllegalMove` and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._game.apply(shared.option_of(action))
        self._move_on()
        if self.render_mode == "human":
            self.render()

    def _move_on(self) -> None:
        game = self._game
        if game.decision is not None and not is_over(game):
            self.agent_selection: str = self._seated[game.decision.seat]
            return
        result = result_of(game)
        ended = self.truncations if game.result is None else self.terminations
        for seat, agent in enumerate(self._seated):
            ended[agent] = True
            self.rewards[agent] = self._reward(result, seat)
            self.infos[agent] = {"score": result["players"][seat]["total"]}
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        return shared.render(self._game, self._seated, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


raw_env = RedRisingEnv


def env(
    players: int = 4, variant: bool = False, render_mode: str | None = None, reward: str = "win"
) -> Any:
    return OrderEnforcingWrapper(RedRisingEnv(players, variant, render_mode, reward))
