"""Which facts about the rest of the table the hands ask for, and which of them are missing."""

from dataclasses import dataclass

from redrising.game.cards.catalogue import CARDS
from redrising.game.position.facts import FACTS, Fact, facts_of
from redrising.game.position.model import PlayerPosition, Position
from redrising.game.scoring.result import FLIPPER
from redrising.game.scoring.surroundings import stated_facts

FLIP = "hacker"  # stands among the missing facts for the card that Hacker flipped

FACTS_OF_LINES = {
    card_id: [[fact.key for fact in facts_of(line)] for line in card.points]
    for card_id, card in CARDS.items()
}


@dataclass(frozen=True, slots=True)
class Need:
    fact: Fact
    value: int | None  # None while it is missing
    askers: tuple[tuple[int, str], ...]  # the seats and cards that ask for it


def needed_facts(position: Position) -> list[Need]:
    """The facts that these hands ask for, known or not: those about the board first."""
    askers: dict[str, list[tuple[int, str]]] = {}
    for seat, player in enumerate(position.players):
        for card in player.hand:
            for key in dict.fromkeys(key for keys in FACTS_OF_LINES[card] for key in keys):
                askers.setdefault(key, []).append((seat, card))
    stated = stated_facts(position)
    needs = []
    for key, asking in askers.items():
        fact, value = FACTS[key], stated.get(key)
        if value is None and is_listed(position, key):
            value = fact.seen(position.stacks, position.face_down, position.banished)
        needs.append(Need(fact, value, tuple(asking)))
    return sorted(needs, key=lambda need: need.fact.place != "board")


def is_listed(position: Position, key: str) -> bool:
    """Whether the position lists the cards that this fact is about."""
    return position.board_listed if FACTS[key].place == "board" else position.banished_listed


def lacks_flip(player: PlayerPosition) -> bool:
    return FLIPPER in player.hand and player.hacker is None and not player.no_flip
