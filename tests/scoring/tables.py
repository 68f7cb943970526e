"""Small tables for the scorer's tests."""

import json
from pathlib import Path

from redrising import score
from redrising.game.cards.catalogue import CARDS, COLOUR_OF
from redrising.game.cards.terms import LOCATIONS

GRAYS = [card for card in CARDS if COLOUR_OF[card] == "gray"]
ORANGES = [card for card in CARDS if COLOUR_OF[card] == "orange"]
PLAIN = [card for card in CARDS if card not in GRAYS + ORANGES]

_EXAMPLES = Path(__file__).parents[1] / "data" / "scored-tables.jsonl"
EXAMPLES = [json.loads(line) for line in _EXAMPLES.read_text(encoding="utf-8").splitlines()]
_TABLE_KEYS = ("locations", "banished", "banished_at_start", "facts")


def table(hand, rival=None, **given):
    """Two players. `hand` is card ids parted by spaces; the other keys go where they belong."""
    on_table = {key: given.pop(key) for key in _TABLE_KEYS if key in given}
    return {"players": [{"hand": hand.split(), **given}, rival or {}], **on_table}


def scored(hand, **given):
    return score(table(hand, **given))["players"][0]


def bonuses(hand, **given):
    return {card["id"]: card["bonus"] for card in scored(hand, **given)["cards"]}


def choices(hand, **given):
    return {card["id"]: card["as"] for card in scored(hand, **given)["cards"] if card["as"]}


def random_table(rng, hand):
    """A random table of two to four, where seat 0 holds `hand`."""
    rest = [card for card in CARDS if card not in hand]
    rng.shuffle(rest)
    players = [
        {track: rng.randint(0, 10) for track in ("helium", "fleet", "influence")}
        for _ in range(rng.randint(2, 4))
    ]
    players[0]["hand"] = list(hand)
    rng.choice(players)["sovereign"] = True

    def lay():
        return {"card": rest.pop(), "face_down": True} if rng.random() < 0.1 else rest.pop()

    return {
        "players": players,
        "locations": {name: [lay() for _ in range(rng.randint(0, 5))] for name in LOCATIONS},
        "banished": [rest.pop() for _ in range(rng.randint(0, 12))],
    }
