"""The game as a PettingZoo AEC environment. A change to its actions or observations is a v1."""

import random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from redrising.errors import IllegalMove, RedRisingError
from redrising.game.engine.decision import VOCABULARY
from redrising.game.engine.game import Game
from redrising.game.engine.view import View
from redrising.hosts.lab.envs.observation import SIZE, encode, sections
from redrising.hosts.lab.outcomes import ROUND_LIMIT

__all__ = ["ACTIONS", "env", "raw_env", "sections"]

ACTIONS = VOCABULARY  # action number -> the engine's option
_NUMBER = {option: number for number, option in enumerate(ACTIONS)}


class RedRisingEnv(AECEnv):  # type: ignore[misc]
    """`player_N` has seat N. The one reward comes at the end: the agent's share of the win."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "red_rising_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, players: int = 4, variant: bool = False, render_mode: str | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise RedRisingError("simulate.error.render_mode", mode=repr(render_mode))
        self.render_mode = render_mode
        self._variant = variant
        self._seeds = random.Random()
        self._game = Game.new(players=players, variant=variant)  # refuses a wrong player count
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {a: spaces.Discrete(len(ACTIONS)) for a in self.possible_agents}
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals `Game.new`'s game of that seed, and fixes the unseeded deals after it."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(seed := int(seed))
        self.agents = list(self.possible_agents)
        self._game = Game.new(players=len(self.agents), seed=seed, variant=self._variant)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def view(self, agent: str) -> View:
        """The agent's view, as a bot takes it."""
        return self._game.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        mask = np.zeros(len(ACTIONS), np.int8)
        if view.decision is not None:
            mask[[_NUMBER[option] for option in view.decision.options]] = 1
        return {"observation": encode(view), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An action outside the mask raises `IllegalMove` and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not self.action_space(self.agent_selection).contains(action):
            raise IllegalMove("simulate.error.action", action=repr(action), last=len(ACTIONS) - 1)
        self._game.apply(ACTIONS[int(action)])
        self._move_on()
        if self.render_mode == "human":
            self.render()

    def _move_on(self) -> None:
        game = self._game
        if game.decision is not None and game.round <= ROUND_LIMIT:
            self.agent_selection: str = self.possible_agents[game.decision.seat]
            return
        result = game.result or game.standing()
        ended = self.truncations if game.result is None else self.terminations
        for seat, agent in enumerate(self.agents):
            ended[agent] = True
            self.rewards[agent] = (seat in result["winners"]) / len(result["winners"])
            self.infos[agent] = {"score": result["players"][seat]["total"]}
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        if self.render_mode is None:
            return None
        picture = _picture(self._game.view(None))
        if self.render_mode == "ansi":
            return picture
        print(picture)
        return None

    def close(self) -> None:
        """There is nothing to release."""


def _observation_space() -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
    )


def _picture(view: View) -> str:
    """In the engine's own words, which are those of the actions."""
    lines = [f"round {view.round}, deck {view.deck_size}, banished {len(view.banished)}"]
    for location, stack in view.locations.items():
        lines.append(f"{location:>9}: {' '.join(card or '?' for card in stack)}")
    for seat, player in enumerate(view.players):
        lines.append(
            f"{'>' if seat == view.waiting_for else ' '}player_{seat}: {player.house}, "
            f"cards {player.hand_size}, helium {player.helium}, fleet {player.fleet}, "
            f"influence {player.influence}{', sovereign' * (seat == view.sovereign)}"
        )
    return "\n".join(lines)


raw_env = RedRisingEnv


def env(players: int = 4, variant: bool = False, render_mode: str | None = None) -> Any:
    return OrderEnforcingWrapper(RedRisingEnv(players, variant, render_mode))
