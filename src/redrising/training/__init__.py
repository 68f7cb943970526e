"""Trains the expert by self-play: `python -m redrising.training`. See docs/expert.md."""
