"""A short form of the fuzz run."""

import pytest

from benchmarks.server.fuzz.messages import commands
from benchmarks.server.fuzz.sources import SOURCES
from benchmarks.server.fuzz.target import open_target
from benchmarks.server.stage import TrialFailed

COUNT = 500


@pytest.fixture(scope="module")
def target():
    with open_target(seed=1) as opened:
        yield opened


@pytest.mark.parametrize("source", SOURCES)
def test_malformed_input_is_refused_and_changes_no_game(target, source):
    send, share = SOURCES[source]
    assert target.endure(send, round(COUNT * share))["refused"] >= COUNT * share


@pytest.mark.parametrize("status", [500, None])
def test_the_run_fails_on_a_server_error_or_a_dropped_connection(target, status):
    with pytest.raises(TrialFailed, match="1 failures"):
        target.endure(lambda target, _: target.judge_status("input", status), 1)


def test_the_run_fails_when_a_game_changes(target):
    def send_a_sound_move(target, _):
        target.owner.post("/moves", **commands(target)["move"])
        target.judge_status("input", 422)

    with pytest.raises(TrialFailed, match="a game changed"):
        target.endure(send_a_sound_move, 1)
