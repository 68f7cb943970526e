"""The 112 cards and the vocabulary that they are declared in."""
