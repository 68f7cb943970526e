"""Every run here has games of two alone: JAX compiles once for each number of players."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from redrising.game.bots.expert.network import predict
from redrising.game.bots.expert.weights import (
    LARGER_TABLE_WEIGHTS,
    TWO_PLAYER_WEIGHTS,
    WEIGHTS,
    load_weights,
    save_weights,
    widened,
)
from redrising.hosts.lab.arena.workers import BatchRunner
from redrising.hosts.lab.training import command, idle_units
from redrising.hosts.lab.training.archive import Archive
from redrising.hosts.lab.training.examples import TRACE, Examples, lambda_returns
from redrising.hosts.lab.training.fitting import Prior, fit
from redrising.hosts.lab.training.run import Run
from redrising.hosts.lab.training.selfplay import Task, play
from tests.arena.test_cluster import dask  # noqa: F401

SAMPLE = Path(__file__).parents[1] / "data" / "formats" / "training-2"


def run(folder, *options):
    return command.main([str(folder), "--games", "1", *options])


@pytest.fixture(scope="module")
def whole_run(tmp_path_factory):
    archive = Archive(tmp_path_factory.mktemp("whole"))
    with BatchRunner(1) as workers:
        assert [step.generation for step in Run(archive, 1).train(workers, 3)] == [0, 1, 2]
    return archive


def assert_same_network(path, other):
    np.testing.assert_equal(load_weights(path), load_weights(other))


def test_a_run_that_was_stopped_goes_on_to_the_same_network(whole_run, tmp_path, capsys):
    assert run(tmp_path, "--generations", "1", "--jobs", "1") == 0
    capsys.readouterr()
    assert run(tmp_path, "--generations", "3", "--jobs", "1", "--out", str(tmp_path / "w")) == 0
    printed = capsys.readouterr().out
    assert "generation 1" in printed
    assert "generation 0" not in printed
    assert_same_network(Archive(tmp_path).network_path(2), whole_run.network_path(2))
    assert_same_network(tmp_path / "w", tmp_path / "weights.npz")


def test_a_run_goes_on_from_the_packages_weights_or_from_those_named(whole_run, tmp_path):
    assert_same_network(whole_run.network_path(-1), LARGER_TABLE_WEIGHTS)
    Run(two := Archive(tmp_path / "two"), 1, players=[2])
    assert_same_network(two.network_path(-1), TWO_PLAYER_WEIGHTS)
    assert (
        run(tmp_path, "--generations", "1", "--jobs", "1", "--start", str(TWO_PLAYER_WEIGHTS)) == 0
    )
    start, result = load_weights(TWO_PLAYER_WEIGHTS), load_weights(tmp_path / "weights.npz")
    assert 0 < np.abs(result["keep"] - start["keep"]).max() < 0.01


def test_a_run_of_the_first_release_is_kept_and_a_new_one_begins_inside_it(whole_run, tmp_path):
    np.savez(tmp_path / "games-000.npz", format=1)
    np.savez(tmp_path / "network-000.npz", format=1)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert run(tmp_path, "--generations", "1", "--jobs", "1") == 0
    assert {path: path.read_bytes() for path in before} == before
    assert_same_network(tmp_path / "format-2" / "weights.npz", whole_run.network_path(0))


def test_a_run_with_networks_of_format_2_goes_on_from_its_last(whole_run, tmp_path):
    old = dict(np.load(SAMPLE / "weights.npz"))
    np.savez(tmp_path / "network-000.npz", **old | {"spread_power": np.float32(2)})
    shutil.copy(whole_run.games_path(0), tmp_path)
    assert run(tmp_path, "--generations", "2", "--jobs", "1") == 0
    result = load_weights(tmp_path / "weights.npz")
    assert result["spread_power"] == pytest.approx(2, abs=0.01)
    assert result["from_slots"].any()


def test_a_runs_result_is_the_mean_of_its_last_networks(tmp_path, whole_run):
    weights = load_weights(whole_run.network_path(0))
    for generation in range(12):
        numbered = weights | {"spread": np.full(3, float(generation))}
        save_weights(Archive(tmp_path).network_path(generation), numbered)
        shutil.copy(whole_run.games_path(0), Archive(tmp_path).games_path(generation))
    for generations, mean in ((1, 0), (3, 1.5), (6, 4), (12, 9.5)):
        assert run(tmp_path, "--generations", str(generations), "--jobs", "1") == 0
        assert load_weights(tmp_path / "weights.npz")["spread"][0] == mean


def test_a_cluster_plays_the_same_games(whole_run, tmp_path, dask):  # noqa: F811
    dask.add_worker()
    assert run(tmp_path, "--generations", "1", "--scheduler", dask.address) == 0
    assert_same_network(Archive(tmp_path).network_path(0), whole_run.network_path(0))


def test_fitting_brings_the_forecasts_nearer_to_their_targets_unless_the_prior_holds(whole_run):
    start, (games,) = load_weights(whole_run.network_path(0)), whole_run.games(0)
    before = predict(start, games.open).outcome
    targets = lambda_returns(before, games.luck, games.final, games.last, TRACE)

    def error(weights):
        return np.abs(predict(weights, games.open).outcome - targets).mean()

    data = [Examples([games], 384, seed=0)] * 100
    free, held = (fit(start, Prior(start, pull), data, 0.001, 0) for pull in (0.0, 1e6))
    assert error(free) < error(start) / 2 < error(held)


def test_a_past_network_takes_one_seat_and_its_errors_are_not_counted_as_luck():
    weights = load_weights(WEIGHTS)
    wayward = weights | {"out": -5 * weights["out"]}
    games = play(Task(weights, 2, [1, 2], past=wayward))
    (first, second), turns = games.final[games.last > 0], games.last == 0
    assert first[0] < first[1]
    assert second[1] < second[0]
    assert np.median(np.abs(games.luck[turns])) < 0.01


@pytest.mark.parametrize("options", [["--games", "0"], ["--jobs", "0"]])
def test_a_bad_option_is_explained(options, tmp_path, capsys):
    assert run(tmp_path, *options) == 2
    assert options[0] in capsys.readouterr().err


def test_a_damaged_file_in_the_folder_is_named(tmp_path, capsys):
    (tmp_path / "network-000.npz").write_text("not a network")
    assert run(tmp_path, "--jobs", "1") == 2
    assert "network-000.npz" in capsys.readouterr().err


def test_a_return_blends_forecasts_with_returns_leaves_luck_out_and_stops_at_a_games_end():
    def totals(*first_seats):
        return np.column_stack([first_seats, np.zeros((5, 2))])

    luck, final, last = totals(0, 2, 50, 0, 50), totals(8, 8, 8, -4, -4), np.array([0, 0, 1, 0, 1])
    returns = lambda_returns(totals(100, 2, 4, 100, 0), luck, final, last, trace=0.25)
    assert returns[:, 0].tolist() == [3, 4, 8, -2, -4]


def test_idle_units_are_dropped_but_only_on_the_evidence_of_enough_tables(whole_run, monkeypatch):
    weights, played = load_weights(WEIGHTS), whole_run.games(0)
    wider = widened(weights, {"first": 140, "third": 4}, seed=0)
    assert idle_units.without_idle_units(wider, played) is wider
    monkeypatch.setattr(idle_units, "ENOUGH_TABLES", 10)
    lean = idle_units.without_idle_units(wider, played)
    assert lean["first"].shape[1] < weights["first"].shape[1] and not lean["third"].size
    before, after = (predict(each, played[0].viewed).outcome for each in (weights, lean))
    assert np.abs(np.diff(after - before)[:, 0]).mean() < 1
