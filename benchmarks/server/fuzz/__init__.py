"""Malformed requests, socket messages and uploaded records: no 5xx, and no changed game."""
