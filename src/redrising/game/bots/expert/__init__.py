"""`expert`, the bot of the master level: a network that foresees the final totals, and a search."""
