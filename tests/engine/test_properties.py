import copy
import json
import pickle
import random

import pytest

from redrising import Game, IllegalMove, score
from tests.engine.random_play import (
    check_decision,
    check_table,
    decisions,
    new_game,
    play_out,
    secretive_game,
)


@pytest.mark.parametrize("seed", range(20))
def test_every_card_is_in_one_place_and_limits_hold_at_every_decision(seed):
    game = new_game(seed)
    for decision in decisions(game, seed):
        check_decision(decision)
        check_table(game)
    check_table(game)
    assert game.decision is None


@pytest.mark.parametrize("seed", range(30))
def test_the_result_is_the_score_of_the_final_position(seed):
    game = play_out(new_game(seed), seed)
    assert game.result == score(json.loads(json.dumps(game.position())))


@pytest.mark.parametrize("start", [new_game, secretive_game])
@pytest.mark.parametrize("seed", range(5))
def test_a_game_copied_or_restored_at_every_decision_goes_on_identically(start, seed):
    game, copied, restored = start(seed), start(seed), start(seed)
    choose = random.Random(seed).choice
    while game.decision is not None and game.round < 25:
        copied = copied.clone()
        restored = Game.restore(json.loads(json.dumps(restored.snapshot())))
        assert copied.decision == restored.decision == game.decision
        answer = choose(game.decision.options)
        entries = game.apply_logged(answer)
        assert copied.apply_logged(answer) == restored.apply_logged(answer) == entries
        assert copied.snapshot() == restored.snapshot() == game.snapshot()
    assert copied.result == restored.result == game.result


@pytest.mark.parametrize(
    "duplicate",
    [
        Game.clone,
        copy.copy,
        copy.deepcopy,
        lambda game: Game.load(game.save()),
        lambda game: pickle.loads(pickle.dumps(game)),
    ],
)
def test_a_duplicate_has_the_same_views_and_future_and_leaves_the_original_alone(duplicate):
    game = new_game(2)
    for number, _ in enumerate(decisions(game, 2)):
        if number % 40:
            continue
        before, twin = game.save(), duplicate(game)
        assert twin.seating == game.seating
        assert all(twin.view(seat) == game.view(seat) for seat in (0, 3, None))
        play_out(twin, number)
        assert game.save() == before
        assert twin.events == play_out(game.clone(), number).events


@pytest.mark.parametrize("seed", range(3))
def test_an_illegal_answer_changes_nothing(seed):
    game = new_game(seed)
    for decision in decisions(game, seed):
        before = game.snapshot(), game.log
        for wrong in ("darrow", "mars", "scout", "yes", "seat:0", "", "Mars", None, 0, ["mars"]):
            if wrong not in decision.options:
                with pytest.raises(IllegalMove):
                    game.apply(wrong)
        assert game.decision == decision
        assert (game.snapshot(), game.log) == before
    with pytest.raises(IllegalMove, match="over"):
        game.apply("scout")
