"""The laboratory: many games between bots, environments for learning, and training."""
