"""Seeded random games, and what must hold at each of their decisions."""

import random
from collections import Counter

from redrising import Game
from redrising.game.cards.catalogue import CARDS
from redrising.game.engine.decision import KINDS, VOCABULARY

WORDS = frozenset(VOCABULARY)
ALWAYS_ASKED = ("turn", "deploy", "gain")
# Cards that hide, show or mix other cards; a table of these tries the seats' memories hard.
SECRETIVE = (
    *("tactus", "roque", "firewall-expert", "group-counselor", "mickey-the-carver", "arlus", "eo"),
    *("online-gambler", "hypnotist", "hacker", "codebreaker", "4d-painter", "mustang", "banker"),
    *("judge", "justice", "the-howlers", "sevro", "dancer", "politician", "psychologist", "aja"),
    *("darrow", "loan-shark", "calliope", "the-jackal", "deanna", "dr-virany", "lysander"),
)


def new_game(seed):
    return Game.new(players=2 + seed % 5, seed=seed, variant=seed % 7 == 0)


def secretive_game(seed):
    """A small deck, so that the same few cards meet again and again, and the deck runs out."""
    cards = random.Random(seed).sample(SECRETIVE, len(SECRETIVE))
    houses = ("ceres", "minerva", "apollo", None)[: 2 + seed % 3]
    players = [
        {"house": house, "hand": [cards.pop() for _ in range(4)], "helium": 4, "fleet": 3}
        for house in houses
    ]
    return Game.from_position({"players": players, "deck": cards, "exact_deck": True}, seed=seed)


def decisions(game, seed, limit=5000):
    """Yields at every decision, then answers it at random."""
    choose = random.Random(seed).choice
    for _ in range(limit):
        if game.decision is None:
            return
        yield game.decision
        game.apply(choose(game.decision.options))


def play_out(game, seed):
    for _ in decisions(game, seed):
        pass
    assert game.decision is None, "the game stalled"
    return game


def cards_in(position):
    piles = [position.get("deck", ()), position.get("banished", ())]
    piles += [player.get("hand", ()) for player in position["players"]]
    piles += position.get("locations", {}).values()
    return Counter(c if isinstance(c, str) else c["card"] for pile in piles for c in pile)


def check_table(game):
    position = game.position()
    assert cards_in(position) == Counter(list(CARDS))
    players = position["players"]
    assert sum(player.get("sovereign", False) for player in players) <= 1
    for player in players:
        assert player.get("helium", 0) >= 0
        assert 0 <= player.get("fleet", 0) <= 10
        assert 0 <= player.get("influence", 0) <= 10


def check_decision(decision):
    assert decision.kind in KINDS
    assert isinstance(decision.options, tuple)
    assert len(set(decision.options)) == len(decision.options)
    assert len(decision.options) >= (1 if decision.kind in ALWAYS_ASKED else 2)
    assert WORDS.issuperset(decision.options)
