"""What may be said at a table. Apart from `talk`, so that every page need not load the engine."""

from typing import Literal, get_args

Phrase = Literal["hello", "good_luck", "well_played", "oops", "moment", "thanks", "good_game"]

PHRASES: tuple[Phrase, ...] = get_args(Phrase)
MAX_TEXT_LENGTH = 200
