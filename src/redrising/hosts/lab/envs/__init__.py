"""Environments for learning."""

from redrising.extras import require_extra

require_extra("env", "pettingzoo")
