"""Trials of a real server: each starts its own, on loopback, and stops by itself. Linux only."""
