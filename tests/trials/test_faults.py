"""Short forms of the fault trials. A trial raises `TrialFailed` for any promise that is broken."""

import pytest

from benchmarks.server import failover, faults, kills
from benchmarks.server.stage import run

MOVES = "acknowledged moves, each stored once"


def assert_all_finished(findings, at_least):
    assert findings["games finished"] == findings["games audited"] >= at_least
    assert findings[MOVES] > 10 * at_least


def test_a_server_killed_under_load_loses_and_doubles_no_move():
    findings = run(kills.trial(kills=4, tables=8, level="easy", longest_life=0.2))
    assert_all_finished(findings, 8)
    assert findings["bots' moves"] > 0


def test_games_and_a_real_page_outlive_an_instance_and_then_a_crash_of_postgresql():
    findings = run(failover.trial(tables=4, moves=30, level="easy"))
    assert_all_finished(findings, 5)
    assert findings["bots' moves"] > 0


@pytest.mark.parametrize("fault", ["file-size-limit", "locked-sqlite", "locked-postgres"])
def test_a_database_that_cannot_be_written_refuses_moves_clearly_and_recovers(fault):
    findings = run(faults.TRIALS[fault]())
    assert findings["moves refused with 503 storage_unavailable"] >= findings["games audited"]
    assert_all_finished(findings, 2)


def test_players_do_not_notice_that_bot_workers_are_killed():
    findings = run(faults.killed_workers(kills=2, level="easy"))
    assert findings["deaths noticed"] > 0
    assert_all_finished(findings, 2)


def test_clients_that_never_read_hold_up_nobody_and_are_dropped():
    assert_all_finished(run(faults.deaf_clients()), 1)
