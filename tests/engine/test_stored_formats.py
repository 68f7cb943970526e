"""What a release stored must open in every later one. Never regenerate these samples."""

import gzip
import json
from pathlib import Path

from redrising import RULES_VERSION, Game
from redrising.game.records import Record, RecordedGame
from tests.engine.random_play import check_table, decisions, play_out

SAMPLES = Path(__file__).parents[1] / "data" / "formats"
HIDING = (2, "hide", ("cassius", "gravboot-cobbler"), "firewall-expert", None, "luna", None)


def sample(name):
    return gzip.decompress((SAMPLES / f"{name}.json.gz").read_bytes())


def test_a_save_of_format_1_goes_on_in_mid_ability():
    game = Game.load((SAMPLES / "save-1.json").read_text())
    assert game.decision == HIDING
    assert [player.name for player in game.view(0).players] == ["Żaneta", "Ala", "Olek"]
    check_table(play_out(game, 1))


def test_snapshots_of_format_1_ask_the_same_question_at_every_point_of_every_ability():
    samples = json.loads(sample("snapshots-1"))
    assert len(samples) == 130
    for stored in samples:
        game = Game.restore(stored["snapshot"])
        assert json.loads(json.dumps(game.decision)) == stored["decision"]
        assert list(decisions(game, seed=1, limit=20))


def test_a_finished_record_of_format_1_opens_whole():
    record = Record.loads(sample("record-1"))
    assert [player["total"] for player in record.result["players"]] == [196, 146, 143]
    assert record.seats == [None, "greedy", None]
    assert len(record.turns) == 44
    assert sum(len(turn.events()) for turn in record.turns) == 252


def test_an_unfinished_record_of_format_1_resumes_in_mid_ability():
    resumed = RecordedGame.resume(Record.loads(sample("record-1-unfinished")))
    assert resumed.game.decision == HIDING
    assert not resumed.restarted


def test_a_seed_and_its_answers_give_the_same_game_everywhere():
    assert Game.new(2, seed=1).view(0).hand == (
        "gardener",
        "loan-shark",
        "helga",
        "darrow",
        "dancer",
    )
    for seed, totals in ((0, [139, 154, 154, 224]), (2**127 + 5, [195, 171, 226, 254])):
        result = play_out(Game.new(4, seed=seed), 1).result
        assert [player["total"] for player in result["players"]] == totals


def test_a_save_of_rules_1_at_bankers_empty_offer_goes_on_and_then_plays_the_new_rules():
    game = Game.load((SAMPLES / "save-1-banker.json").read_text())
    assert Game.load(game.save()).decision == game.decision
    assert Game.from_view(game.view(0), seed=1).decision == game.decision
    assert (game.decision.kind, game.decision.source) == ("pay", "banker")
    for answer in ("yes", "jupiter"):
        game.apply(answer)
    assert game.position()["banished"] == ["banker"]
    assert game.snapshot()["rules"] == RULES_VERSION == 2


def test_a_record_of_rules_1_keeps_the_price_that_banker_paid_for_nothing():
    resumed = RecordedGame.resume(Record.loads(sample("record-1-banker")))
    assert resumed.game.decision.kind == "gain"
    assert resumed.game.view(0).players[0].helium == 0
    check_table(play_out(resumed.game, 1))


def test_a_record_of_format_2_keeps_who_played_and_who_resigned():
    record = Record.loads(sample("record-2"))
    assert [record.bot_turns(seat) for seat in (0, 1)] == [1, 0]
    assert record.turns[0].stand_ins == [(0, 0, "medium"), (1, 0, "medium")]
    assert (record.result["resigned"], record.result["winners"]) == ([1], [0])
