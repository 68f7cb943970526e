"""The PettingZoo environment."""

from redrising.hosts.lab.envs.red_rising_v0 import env, raw_env
from redrising.hosts.lab.observation import ACTIONS, encode, sections

__all__ = ["ACTIONS", "encode", "env", "raw_env", "sections"]
