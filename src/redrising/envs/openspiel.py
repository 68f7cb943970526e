"""Importing this registers the game with OpenSpiel, as `python_red_rising`."""

from redrising.hosts.lab.openspiel.ismcts import ISMCTS

__all__ = ["ISMCTS"]
