"""Writes the site. This part runs on the publisher's computer."""
