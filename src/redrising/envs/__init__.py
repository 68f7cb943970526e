"""PettingZoo environments: `from redrising.envs import red_rising_v0`. See docs/bots.md."""

from redrising.extras import require_extra

require_extra("env", "pettingzoo")
