"""The game as a Gymnasium environment: one agent learns, and named bots play the other seats."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from redrising.errors import IllegalMove
from redrising.game.bots.choosing import stable_hash
from redrising.game.engine.game import Game
from redrising.game.engine.view import View
from redrising.hosts.lab.envs import shared
from redrising.hosts.lab.guarded import GuardedBot
from redrising.hosts.lab.naming import BotSource, recipe, split_names
from redrising.hosts.lab.observation import ACTIONS, Vector, action_mask, encode_table
from redrising.hosts.lab.outcomes import DECISION_LIMIT, is_over, result_of, reward_named

Observation = dict[str, Any]


class SoloEnv(gymnasium.Env[Observation, Any]):
    """The one reward comes at the end. The agent's seat and House change from deal to deal."""

    metadata = {"render_modes": shared.RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        opponents: BotSource | Iterable[BotSource] = "greedy",
        reward: str = "win",
        variant: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if isinstance(opponents, str):
            opponents = split_names(opponents)
        self._opponents = list(map(recipe, [opponents] if callable(opponents) else opponents))
        self._reward = reward_named(reward)
        self._variant = variant
        self.render_mode = shared.checked_render_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = shared.observation_space()
        self.state_space = shared.vector_space()
        self._deal(0, None)  # refuses too many opponents, and one that cannot be made

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options["houses"]` has a House, or None, for the agent and then for each opponent."""
        super().reset(seed=seed)
        deal = int(self.np_random.integers(2**63)) if seed is None else seed
        self._deal(deal, shared.chosen_houses(options))
        self._let_opponents_play()
        return shared.observe(self.view()), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action outside the mask changes nothing: Gymnasium's own tools send such actions."""
        game, option = self._game, shared.option_of(action)
        if game.decision is None or self._is_over():
            raise IllegalMove("engine.game_over")
        self._steps += 1
        info: dict[str, Any] = {"illegal": option not in game.decision.options}
        if not info["illegal"]:
            game.apply(option)
            self._let_opponents_play()
        if self.render_mode == "human":
            self.render()
        reward, over = 0.0, self._is_over()
        if over:
            result = result_of(game)
            reward = self._reward(result, self._seat)
            info["score"] = result["players"][self._seat]["total"]
        ended = game.result is not None
        return shared.observe(self.view()), reward, ended, over and not ended, info

    def view(self) -> View:
        """The agent's view, as a bot takes it."""
        return self._game.view(self._seat)

    def action_masks(self) -> NDArray[np.bool_]:
        return action_mask(self.view()).astype(bool)

    def state(self) -> Vector:
        """The whole table, hidden cards included, from the agent's seat."""
        return encode_table(self._game, self._seat)

    def render(self) -> Any:
        names = ["agent", *(opponent.name for opponent in self._opponents)]
        seated = [names[given] for given in self._game.seating]
        return shared.render(self._game, seated, self.render_mode)

    def _deal(self, seed: int, houses: list[str | None] | None) -> None:
        game = Game.new(1 + len(self._opponents), seed, houses=houses, variant=self._variant)
        self._bots = {
            seat: GuardedBot(self._opponents[given - 1], stable_hash("bot", seed, seat))
            for seat, given in enumerate(game.seating)
            if given
        }
        self._game, self._seat, self._steps = game, game.seating.index(0), 0

    def _let_opponents_play(self) -> None:
        game = self._game
        while (asked := game.decision) and asked.seat != self._seat and not self._is_over():
            self._steps += 1
            game.apply(self._bots[asked.seat].choose(game.view(asked.seat)))

    def _is_over(self) -> bool:
        return is_over(self._game) or self._steps >= DECISION_LIMIT


gymnasium.register("RedRisingSolo-v0", entry_point=f"{__name__}:SoloEnv")
