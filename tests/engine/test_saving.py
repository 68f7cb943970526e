import copy
import json
import random

import pytest

from redrising import Game, InvalidPosition, InvalidSave
from redrising.game.records import MAX_RECORD_BYTES, Record, RecordedGame
from tests.engine.random_play import new_game

JUNK = (None, -1, 99, 1.5, True, "", "darrow", "mars", [], [[]], ["darrow"], {}, {"a": 1}, 10**30)


def recorded(seed, answers=10_000):
    played, choose = RecordedGame(new_game(seed)), random.Random(seed).choice
    for _ in range(answers):
        if played.game.decision is None:
            break
        played.apply(choose(played.game.decision.options))
    return played


def damage(data, rng):
    """Replaces or removes one value, at a random depth."""
    while True:
        key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
        if not (isinstance(data[key], dict | list) and data[key] and rng.random() < 0.8):
            break
        data = data[key]
    if rng.random() < 0.2:
        del data[key]
    else:
        data[key] = rng.choice(JUNK)


@pytest.mark.parametrize("answers", [0, 1, 2, 37, 120, 10_000])
@pytest.mark.parametrize("seed", range(3))
def test_a_record_resumes_at_the_very_decision_with_its_whole_history(seed, answers):
    played = recorded(seed, answers)
    resumed = RecordedGame.resume(Record.loads(played.record.dumps()))
    assert resumed.game.snapshot() == played.game.snapshot()
    assert resumed.game.events == played.game.events
    assert resumed.record.dumps() == played.record.dumps()


def test_each_turn_of_a_record_holds_its_own_events():
    played = recorded(0)
    turns = played.record.turns
    assert [event for turn in turns for event in turn.events()] == list(played.game.events)
    assert {turn.events()[0].kind for turn in turns} <= {"turn", "scoring", "game_over"}
    assert turns[-1].game().result == played.record.result == played.game.result


def test_a_turn_whose_answers_are_no_longer_legal_starts_again():
    played = recorded(0, answers=1)
    played.record.turns[-1].answers.append("no-longer-legal")
    resumed = RecordedGame.resume(played.record)
    assert resumed.restarted
    assert resumed.game.snapshot() == new_game(0).snapshot()
    assert resumed.record.turns[-1].answers == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_again_by_an_editor_still_opens(encoding):
    record = recorded(0, 30).record
    text = json.dumps(json.loads(record.dumps()), indent=1).replace("\n", "\r\n")
    assert Record.loads(text.encode(encoding)).dumps() == record.dumps()


def test_a_damaged_record_opens_or_is_refused_clearly():
    whole, rng, refused = json.loads(recorded(0).record.dumps()), random.Random(1), 0
    whole["turns"] = whole["turns"][-3:]
    for _ in range(1500):
        data = copy.deepcopy(whole)
        damage(data, rng)
        try:
            record = Record.loads(json.dumps(data))
        except InvalidSave as error:
            refused += error.message("pl") != str(error)
            continue
        for index in range(len(record.turns)):
            game = record.game_at(index)
            assert game.view(0).players
            assert game.standing()["winners"]
        assert RecordedGame.resume(record).game.position()
    assert refused > 1000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a game record"),
        ("[" * 100_000, "not a game record"),
        (b"\xff\x00\x01", "not a game record"),
        ('{"players": []}', "not a game record"),
        ('{"kind": "redrising-record", "format": 99}', "newer release"),
        (" " * (MAX_RECORD_BYTES + 1), "8 MB"),
    ],
    ids=range(6),
)
def test_what_is_no_record_is_refused_with_the_cause(text, cause):
    with pytest.raises(InvalidSave, match=cause):
        Record.loads(text)


def test_a_save_that_was_changed_cut_or_made_by_a_newer_release_is_refused():
    save = new_game(0).save()
    for text, cause in (
        (save.replace("darrow", "eo"), "damaged"),
        (save[:-9], "not a saved game"),
        (save.replace('"format": 1', '"format": 2', 1), "newer release"),
    ):
        with pytest.raises(InvalidSave, match=cause):
            Game.load(text)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": 1}, "2 to 6"),
        ({"players": 7}, "2 to 6"),
        ({"players": "Ala"}, "2 to 6"),
        ({"players": ["Ala"]}, "2 to 6"),
        ({"houses": ["mars"]}, "number of Houses"),
        ({"houses": ["mars", "mars"]}, "Two players"),
        ({"houses": ["mars", "pluto"]}, "no House"),
        ({"seed": "one"}, "whole number"),
    ],
)
def test_an_impossible_set_up_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(InvalidPosition, match=cause):
        Game.new(**arguments)
