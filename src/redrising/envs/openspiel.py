"""Importing this registers the game with OpenSpiel, as `python_red_rising`."""

import redrising.hosts.lab.openspiel.game  # noqa: F401
