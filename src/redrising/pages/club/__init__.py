"""A club's pages: its season, its roster and its nights."""
