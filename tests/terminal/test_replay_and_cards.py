import random
from pathlib import Path

import pytest

from redrising import Game
from redrising.game.cards.catalogue import CARDS
from redrising.game.records import Record, RecordedGame

FILE = Path("game.json")


@pytest.fixture
def record():
    recorded, chooser = RecordedGame(Game.new(["Ala", "Olek"], seed=2)), random.Random(2)
    while decision := recorded.game.decision:
        recorded.apply(chooser.choice(decision.options))
    FILE.write_text(recorded.record.dumps())
    return recorded.record


def test_a_replay_prints_every_turn_with_open_hands_and_the_result(run, record):
    status, output = run("replay", FILE)
    opening = " ".join(output.partition("Round 1: ")[0].split())
    hands = [player["hand"] for player in record.turns[0].game().position()["players"]]
    assert status == 0
    assert all(CARDS[card].name in opening for hand in hands for card in hand)
    assert output.count(" plays") == sum(e.kind == "turn" for t in record.turns for e in t.events())
    assert "draws a card" not in output
    assert f"with {max(p['total'] for p in record.result['players'])} VP" in output


def test_a_replay_steps_forward_back_and_to_any_turn(run, record):
    _, output = run("replay", FILE, "--step", typed=["", "p", "5", "card eo", "q", ""])
    steps = [line.split()[1] for line in output.splitlines() if line.startswith("Step ")]
    assert steps == ["1", "2", "1", "5", "5"]
    assert "per other Red" in output


def test_a_record_scored_by_older_rules_keeps_its_result(run, record):
    first = record.result["players"][0]
    first["bonus"] += 987 - first["total"]
    first["total"] = 987
    record.result["winners"] = [0]
    FILE.write_text(record.dumps())
    _, output = run("replay", FILE, "--from", len(record.turns))
    assert "987" in output
    assert "earlier version" in output


def test_an_unfinished_record_says_so(run, record):
    FILE.write_text(Record(record.turns[:3]).dumps())
    assert "not finished" in run("replay", FILE)[1]


@pytest.mark.parametrize("content", [b"", b"{}", b"\xff\xfe\x00", b"[" * 100_000], ids=len)
def test_a_file_that_is_no_record_is_refused_by_name(run, content):
    FILE.write_bytes(content)
    status, output = run("replay", FILE)
    assert status == 2
    assert output.startswith("game.json: ")


def test_a_step_that_the_game_lacks_is_refused(run, record):
    assert run("replay", FILE, "--from", 0)[0] == 2


@pytest.mark.parametrize(("language", "count"), [("en", "112 cards"), ("pl", "112 kart")])
def test_cards_lists_all_112_within_80_columns(run, language, count):
    status, output = run("cards", "--lang", language)
    lines = output.splitlines()
    assert status == 0
    assert {card.name for card in CARDS.values()} <= {line[:19].strip() for line in lines}
    assert lines[-1] == count
    assert max(map(len, lines)) <= 80


def test_one_card_comes_with_its_rulings_and_the_cards_that_name_it(run):
    output = " ".join(run("cards", "judge")[1].split())
    assert "Raises Lawyer" in output
    assert "stay in hand when they block" in output


def test_a_misspelt_card_gets_a_suggestion(run):
    assert run("cards", "darow") == (2, 'No card matches "darow". Did you mean Darrow?\n')
