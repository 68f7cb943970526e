"""What carries the game to people and programs: transport, storage and clocks."""
