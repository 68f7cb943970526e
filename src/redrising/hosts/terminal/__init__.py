"""The game in a terminal: playing, replaying and looking cards up."""
