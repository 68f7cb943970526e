"""How the stronger bots value a table: what a seat sees, its features, and the network."""
