"""Which cards a phrase such as "Victra, The Howlers or a Red" means."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Match:
    """A card of any of `colours` or `names` (any card at all if both are empty), less exceptions.

    A face-down card has no colour, name or value: it matches only when nothing is asked for.
    """

    colours: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    not_colour: str | None = None
    not_names: tuple[str, ...] = ()
    parity: int | None = None  # of the value: 0 even, 1 odd
    or_else: "Match | None" = None  # more cards, which the fields above do not limit

    def __or__(self, other: "Match") -> "Match":
        if self._is_list and other._is_list:
            colours, names = self.colours + other.colours, self.names + other.names
            return Match(tuple(dict.fromkeys(colours)), tuple(dict.fromkeys(names)))
        return replace(self, or_else=self.or_else | other if self.or_else else other)

    def except_for(self, name: str) -> "Match":
        or_else = self.or_else.except_for(name) if self.or_else else None
        return replace(self, not_names=(*self.not_names, name), or_else=or_else)

    def fits(self, name: str, colour: str, value: int) -> bool:
        return (
            (not self.lists_any or colour in self.colours or name in self.names)
            and colour != self.not_colour
            and name not in self.not_names
            and self.parity in (None, value % 2)
        ) or (self.or_else is not None and self.or_else.fits(name, colour, value))

    @property
    def fits_face_down(self) -> bool:
        asks_nothing = not self.lists_any and self.parity is None
        return asks_nothing or (self.or_else is not None and self.or_else.fits_face_down)

    @property
    def lists_any(self) -> bool:
        return bool(self.colours or self.names)

    @property
    def by_colour_alone(self) -> bool:
        return self == Match(self.colours)

    @property
    def _is_list(self) -> bool:
        return self.lists_any and self == Match(self.colours, self.names)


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
