import zlib

import pytest

from redrising import bots
from redrising.game.bots.greedy import GreedyBot
from tests.bots.exhaustive import best_total_without_chance, total
from tests.bots.tables import decisions, finished, play_turn, table

# Players: the totals of the game with that seed, and a checksum of all that happened in it. Only a
# new rules version may change these; a change to the search that does has changed the yardstick.
GOLDEN = {
    2: ([235, 252], 4016213070),
    3: ([149, 267, 209], 1499187619),
    4: ([381, 244, 468, 288], 4009926657),
    5: ([229, 243, 148, 187, 259], 387150143),
    6: ([196, 228, 167, 268, 202, 133], 3502912827),
}


@pytest.mark.parametrize("players", GOLDEN)
def test_greedy_plays_the_games_that_it_was_released_with(players):
    game = finished(["greedy"] * players, seed=players)
    totals = [player["total"] for player in game.result["players"]]
    moves = [(e.kind, e.seat, e.card, e.target) for e in game.events]
    assert (totals, zlib.crc32(repr(moves).encode())) == GOLDEN[players]


def test_greedy_never_settles_for_less_than_the_best_play_without_chance():
    turns = 0
    for game in decisions(["random"] * 4, seed=11):
        if game.round > 6:
            break
        seat = game.decision.seat
        if game.decision.kind == "turn" and "group-counselor" not in game.decision.options:
            expected = GreedyBot().search(game.view(seat)).best().value
            assert expected >= best_total_without_chance(game, seat)
            turns += 1
    assert turns >= 15


@pytest.mark.parametrize(
    ("hand", "locations", "rest"),
    [
        # Both banished Golds come back for Colonel Valentin to count.
        (["psychologist", "colonel-valentin"], {"luna": ["quicksilver"]}, ["aja", "lorn", "eo"]),
        # Three must go back to the deck before Researcher scores.
        (
            ["group-counselor", "researcher"],
            {"luna": ["morning-star"]},
            ["surgeon", "pelus", "assassin", "dancer", "vlogger", "reporter", "harmony"],
        ),
        # Matteo digs Mustang out from under a card and moves her where she can be gained.
        (["matteo", "cassius", "darrow"], {"mars": ["mustang", "eo"]}, []),
    ],
)
def test_greedy_finds_plays_of_many_steps(hand, locations, rest):
    game = table(hand, locations, banished=rest, exact_deck=True)
    best = best_total_without_chance(game, 0)
    play_turn(game, bots.make("greedy"))
    assert total(game, 0) >= best


def test_as_ceres_greedy_counts_on_the_banish_that_the_token_brings():
    game = table(
        ["pathologist", "quicksilver", "musician"],
        {"luna": ["deanna"], "mars": ["orator"]},
        me={"house": "ceres", "sovereign": True},
        banished=["aja", "eo", "lorn", "sefi"],
        exact_deck=True,
    )
    best = best_total_without_chance(game, 0)
    play_turn(game, bots.make("greedy"))
    assert total(game, 0) >= best


def test_greedy_expects_no_more_from_a_gamble_than_its_odds():
    """A search that saw the flipped card before naming colours would win every time."""
    game = table(["online-gambler"], {})
    game.apply("online-gambler")
    line = GreedyBot().search(game.view(0)).best()
    hits = [len(plays[0].state.hands[0]) for plays in line.worlds]
    assert len(line.answers) == 4
    assert 0 < sum(hits) < len(hits)


def test_greedy_gives_up_the_card_that_it_misses_least():
    game = table(["aja"], {}, opponent={"hand": ["uncle-narol", "holo-designer", "musician"]})
    game.apply("aja")
    game.apply("mars")
    assert game.decision.kind == "discard"
    # Without Holo Designer (35), Musician's values are all even (+32).
    assert bots.make("greedy").choose(game.view(1)) == "holo-designer"


def test_greedy_blocks_an_attack_on_its_hand():
    game = table(["aja"], {}, opponent={"hand": ["judge", "lorn"]})
    game.apply("aja")
    game.apply("mars")
    assert bots.make("greedy").choose(game.view(1)) == "judge"


def test_the_premium_on_the_end_marks_begins_with_the_twentieth_turn():
    def scouts_to(round_):
        game = table([], {}, me={"fleet": 6}, round=round_)
        game.apply("scout")
        return bots.make("greedy").choose(game.view(0))

    assert (scouts_to(19), scouts_to(20)) == ("luna", "jupiter")
