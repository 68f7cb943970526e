from benchmarks.server import players
from benchmarks.server.stage import run


def test_the_players_trial_reads_the_games_that_it_stored():
    findings = run(players.trial(300, 20, postgres=False, rounds=1, seconds=0.2, samples=2))
    assert findings["games and players stored"] == (300, 20)
    assert findings["games of the keenest player"] == 3
