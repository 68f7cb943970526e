"""Where the training of `expert-1` started from, as a bot for `simulate`."""

from redrising.hosts.lab.training.start import HandMade

__all__ = ["HandMade"]
