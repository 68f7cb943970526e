"""Gives the steps of `cards.steps` their meaning."""
