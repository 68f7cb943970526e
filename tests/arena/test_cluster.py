"""A real scheduler and real workers, each a process of its own on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import numpy as np
import pytest

from redrising.hosts.cli.main import main
from redrising.hosts.lab.arena import cluster
from tests.arena.guests import SIMULATE, wait_for_lines

# Slow enough to be killed in mid-game; it marks the processes that play it.
BOT = """
import os, pathlib, random, time

class Bot:
    def __init__(self):
        if folder := os.environ.get("MARK_IN"):
            pathlib.Path(folder, f"played-{os.getppid()}").touch()
            time.sleep(0.05)

    def choose(self, view):
        return random.choice(view.decision.options)
"""


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        file = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file)
        while not file.exists() or not file.read_text().rstrip().endswith("}"):
            assert self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def start(self, program, *options, has_redrising=False):
        """Without `-S`, Python would find the project through its path file."""
        local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        python = [sys.executable] if has_redrising else [sys.executable, "-S"]
        command = [*python, "-m", f"distributed.cli.dask_{program}", *local, *options]
        libraries = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
        self.processes.append(subprocess.Popen(command, cwd=self.folder, env=libraries))
        return self.processes[-1]

    def add_worker(self, has_redrising=True):
        options = (self.address, "--nthreads", "1", "--no-nanny")
        return self.start("worker", *options, has_redrising=has_redrising)


@pytest.fixture
def dask(tmp_path_factory):
    running = Cluster(tmp_path_factory.mktemp("cluster"))
    yield running
    for process in running.processes:
        process.kill()
        process.wait()


def start_run(dask, options):
    command = [*SIMULATE, "--scheduler", dask.address, *options.split()]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(
    dask, simulate_here, monkeypatch
):
    Path("only_here.py").write_text(BOT)  # the workers run in another folder
    options = "--bots only_here:Bot,random,random --games 120 --seed 9 --json"
    local = json.loads(simulate_here(f"{options} --out local.jsonl")[1])
    monkeypatch.setenv("MARK_IN", str(dask.folder))
    workers = [dask.add_worker(), dask.add_worker()]
    with cluster.distributed.Client(dask.address) as client:
        client.wait_for_workers(2)

    run = start_run(dask, f"{options} --out cluster.jsonl")
    wait_for_lines(Path("cluster.jsonl"), 10, run)
    while not all((dask.folder / f"played-{worker.pid}").exists() for worker in workers):
        assert run.poll() is None
        time.sleep(0.02)
    workers[0].kill()
    assert Path("cluster.jsonl").read_text().count("\n") < 100
    output, errors = run.communicate(timeout=200)

    assert run.returncode == 0, errors
    assert json.loads(output) | {"seconds": 0} == local | {"seconds": 0}
    assert Path("cluster.jsonl").read_text() == Path("local.jsonl").read_text()

    # Changed cards hold for their own run alone; records and arrays need no shared folder.
    for number, flags in enumerate(("--set eo=out,nanny.value=60", "--records {out}-games")):
        for out, where in (("here", ""), ("there", f"--scheduler {dask.address}")):
            flagged = f"{flags.format(out=out)} {where} --out {out}-{number}.jsonl"
            assert simulate_here(f"--bots random,random --games 4 {flagged}")[0] == 0
        assert Path(f"here-{number}.jsonl").read_text() == Path(f"there-{number}.jsonl").read_text()
    assert main(["arrays", "there-games", "--out", "data", "--scheduler", dask.address]) == 0
    assert set(np.load("data/part-00000.npz")["game"]) == {0, 1, 2, 3}

    # A bot that crashes its process is reported, and the remaining worker lives on.
    Path("crashing.py").write_text(BOT.replace("return random", "os._exit(1); return random"))
    status, _, errors = simulate_here(f"--bots crashing:Bot,random --scheduler {dask.address}")
    assert (status, workers[1].poll()) == (2, None)
    assert "--bots crashing:Bot,random --games 1 --seed 0" in errors


def test_a_cluster_that_is_empty_out_of_date_or_gone_is_explained_and_ctrl_c_is_clean(
    dask, simulate_here, monkeypatch
):
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0.2)
    status, _, errors = simulate_here(f"--bots random,random --scheduler {dask.address}")
    assert status == 2
    assert f"dask worker {dask.address}" in errors

    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 60)
    bare = dask.add_worker(has_redrising=False)
    errors = simulate_here(f"--bots random,random --scheduler {dask.address}")[2]
    assert "lacks a module (No module named 'redrising')" in errors
    assert bare.poll() is None
    bare.kill()

    dask.add_worker()
    monkeypatch.setattr(cluster, "_RELEASE", "0.9")
    assert "another release" in simulate_here(f"--bots random,random --scheduler {dask.address}")[2]

    run = start_run(dask, "--bots random,random --games 1000000 --out stopped.jsonl")
    wait_for_lines(Path("stopped.jsonl"), 10, run)
    run.send_signal(signal.SIGINT)
    _, errors = run.communicate(timeout=100)
    assert (run.returncode, "Traceback" in errors) == (130, False), errors

    run = start_run(dask, "--bots random,random --games 1000000 --out games.jsonl")
    wait_for_lines(Path("games.jsonl"), 10, run)
    dask.scheduler.kill()
    _, errors = run.communicate(timeout=100)
    assert run.returncode == 2
    assert "was lost" in errors
    assert "Traceback" not in errors, errors


def test_an_address_where_nothing_listens_is_explained(simulate_here, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        status, _, errors = simulate_here(f"--bots random,random --scheduler {address}")
    assert status == 2
    assert f"No Dask scheduler answers at {address}" in errors
