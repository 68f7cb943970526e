import json
import os
import signal
import subprocess

import psutil
import pytest

from tests.arena.guests import SIMULATE, wait_for_lines


@pytest.fixture
def endless_run(tmp_path):
    started = []

    def start(jobs):
        options = f"--bots random,random --games 1000000000 --json --out g.jsonl --jobs {jobs}"
        run = subprocess.Popen(
            [*SIMULATE, *options.split()],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        started.append(run)
        wait_for_lines(tmp_path / "g.jsonl", 20, run)
        return run

    yield start
    for run in started:
        run.kill()


@pytest.mark.parametrize(
    ("jobs", "stop"), [(1, signal.SIGINT), (2, signal.SIGINT), (2, signal.SIGTERM)]
)
def test_ctrl_c_keeps_and_sums_up_the_finished_games(endless_run, tmp_path, jobs, stop):
    run = endless_run(jobs)
    os.killpg(run.pid, stop)  # a terminal signals the whole group
    output, errors = run.communicate(timeout=60)
    games = [json.loads(line) for line in (tmp_path / "g.jsonl").read_text().splitlines()]
    assert run.returncode == 130
    assert [game["game"] for game in games] == list(range(json.loads(output)["games"]))
    assert f"kept: {len(games)} of" in errors
    assert "Traceback" not in errors


def test_workers_do_not_outlive_a_killed_run(endless_run):
    run = endless_run(2)
    workers = psutil.Process(run.pid).children()
    run.kill()
    run.communicate(timeout=60)  # returns once no process holds the run's output
    assert len(workers) >= 2
    left = psutil.wait_procs(workers, timeout=1)[1]
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)
