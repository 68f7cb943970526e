"""Tables at the edge of what a position allows."""

import math

import pytest

from redrising import Game, bots
from redrising.game.bots.analysis import best_plays, win_chance
from redrising.game.cards.catalogue import CARDS
from redrising.game.position.reader import MAX_COUNTER, MAX_HAND
from tests.bots.tables import play_turn

THINKERS = ["novice", "greedy", "expert"]
IDS = list(CARDS)
EXTREMES = {
    "rich": {"players": [{"hand": ["ceo"], "helium": MAX_COUNTER}, {"hand": ["eo"]}]},
    "poor": {"players": [{"hand": ["ceo"]}, {"helium": MAX_COUNTER}, {"helium": 11_000}]},
    "late": {"players": [{"hand": ["ceo"]}, {"hand": ["eo"]}], "round": MAX_COUNTER},
    "full hands": {"players": [{"hand": IDS[:MAX_HAND]}, {"hand": IDS[-MAX_HAND:]}]},
    "one stack": {"players": [{"hand": IDS[:1]}, {}], "locations": {"mars": IDS[1:]}},
    "all banished": {"players": [{}, {}], "banished": IDS},
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("position", EXTREMES.values(), ids=list(EXTREMES))
def test_the_bots_and_the_coach_answer_on_an_extreme_table(position):
    view = Game.from_position(position, seed=1).view(0)
    for name in THINKERS:
        assert bots.make(name).choose(view) in view.decision.options
    assert all(math.isfinite(play.value) for play in best_plays(view))
    assert 0 <= win_chance(view) <= 1


def test_a_million_helium_is_seen_to_decide_the_game():
    rich, poor = (Game.from_position(EXTREMES[case], seed=1).view(0) for case in ("rich", "poor"))
    assert win_chance(poor) < 0.01 < 0.99 < win_chance(rich)


@pytest.mark.parametrize("name", THINKERS)
@pytest.mark.parametrize("hands", ["judge,", "musician,,", "harmony,developer"])
def test_a_game_ends_with_nearly_every_card_banished(name, hands):
    players = [{"hand": hand.split()} for hand in hands.split(",")]
    banished = [card for card in CARDS if card not in hands.split(",")]
    game = Game.from_position({"players": players, "banished": banished, "round": 30}, seed=1)
    while game.decision and game.round < 300:
        play_turn(game, bots.make(name))
    assert game.result
