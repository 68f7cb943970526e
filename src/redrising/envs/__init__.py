"""Environments for learning: `from redrising.envs import red_rising_v0`. See docs/learning.md."""
