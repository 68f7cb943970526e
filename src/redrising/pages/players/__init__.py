"""The player's own pages."""
