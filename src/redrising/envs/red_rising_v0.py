"""The PettingZoo environment."""

from redrising.hosts.lab.envs.red_rising_v0 import ACTIONS, env, raw_env, sections

__all__ = ["ACTIONS", "env", "raw_env", "sections"]
