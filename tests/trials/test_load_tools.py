"""The load trials, at a size that shows only that they still run."""

from benchmarks.server import archive, crowd, throughput
from benchmarks.server.stage import run


def test_the_throughput_trial_counts_no_more_moves_than_were_stored():
    findings = run(throughput.trial(postgres=False, tables=3, seconds=1))
    assert 0 < findings["a move's reply"].samples < findings["acknowledged moves, each stored once"]


def test_in_the_crowd_trial_every_move_reaches_its_pages():
    trial = crowd.trial(3, moves=8, bot_tables=1, interval=0.01, touch=True)
    *halves, afterwards = run(trial).values()
    assert [half["a move reaches both pages"].samples for half in halves] == [24, 24]
    assert afterwards["bots' moves"] > 0


def test_the_archive_trial_fills_a_database_with_games_that_open():
    findings = run(archive.trial(games=40, rounds=1, seconds=0.5, postgres=False, tables=2))
    assert findings["finished games stored"] == 40
