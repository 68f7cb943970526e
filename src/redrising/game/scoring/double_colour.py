"""Our ruling on a Gray with a second colour. Change `RULING`, and the scorer follows.

Its wording for players is in `locales/*/rulings.toml`, and must be changed with it.
"""

from typing import NamedTuple


class DoubleColour(NamedTuple):
    # A "per" line that lists both of the Gray's colours counts it twice (Mess Hall Cook).
    counts_twice: bool
    # The added colour also counts where it costs points: a "no", a "nothing but", 4D Painter.
    can_hurt: bool


RULING = DoubleColour(counts_twice=True, can_hurt=True)
