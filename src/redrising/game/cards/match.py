"""Which cards a phrase such as "Victra, The Howlers or a Red" means."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Match:
    """A card of any of `colours` or `names` (any card at all if both are empty), less exceptions.

    A face-down card has no colour, name or value: it matches only when nothing is asked for.
    """

    colours: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    not_colour: str | None = None
    not_name: str | None = None
    parity: int | None = None  # of the value: 0 even, 1 odd

    def __or__(self, other: "Match") -> "Match":
        return Match(self.colours + other.colours, self.names + other.names)

    def except_for(self, name: str) -> "Match":
        return Match(self.colours, self.names, not_name=name)

    @property
    def fits_face_down(self) -> bool:
        return not self.colours and not self.names and self.parity is None


def named(*ids: str) -> Match:
    return Match(names=ids)


ANY = Match()
NON_GOLD = Match(not_colour="gold")
EVEN = Match(parity=0)
ODD = Match(parity=1)

GOLD = Match(("gold",))
SILVER = Match(("silver",))
WHITE = Match(("white",))
COPPER = Match(("copper",))
BLUE = Match(("blue",))
YELLOW = Match(("yellow",))
GREEN = Match(("green",))
VIOLET = Match(("violet",))
ORANGE = Match(("orange",))
GRAY = Match(("gray",))
BROWN = Match(("brown",))
OBSIDIAN = Match(("obsidian",))
PINK = Match(("pink",))
RED = Match(("red",))
