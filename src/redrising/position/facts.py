"""The short facts that can stand in for a whole board or banished pile."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from redrising.cards.catalogue import CARDS, VALUE_OF, matching
from redrising.cards.match import Match
from redrising.cards.points import OnBoard, Per
from redrising.cards.terms import COLOURS

BANISHED_COUNT = "banished_count"
BANISHED_AT_START = "banished_at_start"
HIGHEST_TOP = "highest_top"
BARE_LOCATION = "bare_location"

Place = Literal["board", "banished"]


@dataclass(frozen=True, slots=True)
class Fact:
    key: str
    place: Place
    at_most: int
    colours: tuple[str, ...] = ()  # when the fact is a count of these colours
    cards: frozenset[str] = frozenset()  # the cards that it counts

    @property
    def yes_or_no(self) -> bool:
        return self.key == BARE_LOCATION

    def stated(self, facts: Mapping[str, int]) -> int | None:
        """The fact's value as stated, outright or colour by colour."""
        if self.key in facts:
            return facts[self.key]
        parts = [f"{self.place}_{colour}" for colour in self.colours]
        if parts and all(part in facts for part in parts):
            return sum(facts[part] for part in parts)
        return None

    def seen(
        self, stacks: Sequence[Sequence[str]], face_down: Collection[str], banished: Collection[str]
    ) -> int:
        """The fact's value on a table whose cards are all listed."""
        cards = self.cards
        if self.place == "banished":
            return len(cards.intersection(banished)) if self.colours else len(banished)
        if cards:
            return len([c for stack in stacks for c in stack if c in cards and c not in face_down])
        tops = [VALUE_OF[stack[-1]] for stack in stacks if stack and stack[-1] not in face_down]
        return max(tops, default=0) if self.key == HIGHEST_TOP else int(len(tops) < len(stacks))


def count_of(place: Place, match: Match) -> Fact:
    """The fact that says how many matching cards lie in that place."""
    if match != Match(match.colours):
        raise TypeError(f"cards outside the hand are counted by colour only, not by {match}")
    cards = matching(match)
    key = "_".join((place, *(match.colours or ("count",))))
    return Fact(key, place, len(cards), match.colours, cards)


def _all_facts() -> list[Fact]:
    places: tuple[Place, ...] = ("board", "banished")
    return [
        *(count_of(place, Match((colour,))) for place in places for colour in COLOURS),
        *(
            count_of("board", line.count.match)
            for card in CARDS.values()
            for line in card.points
            if isinstance(line, Per) and isinstance(line.count, OnBoard)
        ),
        Fact(HIGHEST_TOP, "board", max(VALUE_OF.values())),
        Fact(BARE_LOCATION, "board", 1),
        count_of("banished", Match()),
        Fact(BANISHED_AT_START, "banished", len(CARDS)),
    ]


FACTS: dict[str, Fact] = {fact.key: fact for fact in _all_facts()}
