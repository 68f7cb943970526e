"""The cards, for programs: `from redrising.cards.catalogue import CARDS`."""
