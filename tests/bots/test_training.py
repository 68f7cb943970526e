import numpy as np
import pytest

from redrising.game.bots.value.network import Network, activations
from redrising.hosts.lab.arena.workers import Workers
from redrising.hosts.lab.training import __main__ as command
from redrising.hosts.lab.training.archive import Archive
from redrising.hosts.lab.training.descent import gradients, new_layers
from redrising.hosts.lab.training.fitting import fit, foresee
from redrising.hosts.lab.training.run import train
from redrising.hosts.lab.training.samples import Samples, lambda_returns, samples_of
from tests.arena.test_cluster import dask  # noqa: F401


def run(folder, *options):
    return command.main([str(folder), "--games", "1", *options])


@pytest.fixture(scope="module")
def whole_run(tmp_path_factory):
    archive = Archive(tmp_path_factory.mktemp("whole"))
    with Workers(1) as workers:
        assert [step.generation for step in train(archive, workers, 2, 1)] == [0, 1]
    return archive


def assert_same_network(path, other):
    first, second = Network.load(path), Network.load(other)
    assert first.layers.keys() == second.layers.keys() != set()
    for name, layer in first.layers.items():
        np.testing.assert_array_equal(layer, second.layers[name])
    np.testing.assert_array_equal(first.shortcut, second.shortcut)


def test_a_run_that_was_stopped_goes_on_to_the_same_network(whole_run, tmp_path, capsys):
    assert run(tmp_path, "--generations", "1", "--jobs", "1") == 0
    capsys.readouterr()
    assert run(tmp_path, "--generations", "2", "--jobs", "1", "--out", str(tmp_path / "w")) == 0
    printed = capsys.readouterr().out
    assert "generation 1" in printed
    assert "generation 0" not in printed
    assert_same_network(tmp_path / "w", whole_run.network_path(1))


def test_a_cluster_plays_the_same_games(whole_run, tmp_path, dask):  # noqa: F811
    dask.add_worker()
    assert run(tmp_path, "--generations", "1", "--scheduler", dask.address) == 0
    assert_same_network(Archive(tmp_path).network_path(0), whole_run.network_path(0))


def test_fitting_brings_the_forecasts_nearer_to_what_happened(whole_run):
    samples = samples_of(whole_run.games(0))
    network = fit(Network.hand_made(), samples, epochs=150, seed=0)
    before = np.abs(samples.hand_made - samples.final_lead).mean()
    assert np.abs(foresee(network.layers, samples)[:, 0] - samples.final_lead).mean() < before / 2


@pytest.mark.parametrize("options", [["--games", "0"], ["--jobs", "0"]])
def test_a_bad_option_is_explained(options, tmp_path, capsys):
    assert run(tmp_path, *options) == 2
    assert options[0] in capsys.readouterr().err


def test_a_damaged_file_in_the_folder_is_named(tmp_path, capsys):
    (tmp_path / "network-000.npz").write_text("not a network")
    assert run(tmp_path, "--jobs", "1") == 2
    assert "network-000.npz" in capsys.readouterr().err


def test_a_return_blends_the_next_forecast_with_the_next_return_and_stops_at_a_games_end():
    samples = Samples(*[None] * len(Samples._fields))._replace(
        final_lead=np.array([8.0, 8, 8, -4, -4]),
        rounds_left=np.zeros(5),
        last=np.array([False, False, True, False, True]),
    )
    foreseen = np.column_stack([[100.0, 2, 4, 100, 0], np.zeros(5)])
    assert lambda_returns(samples, foreseen, 0.5)[:, 0].tolist() == [4, 6, 8, -2, -4]


def test_the_gradients_are_the_slopes_of_the_error():
    random = np.random.default_rng(0)
    shapes = new_layers(5, 7, random)
    layers = {name: random.normal(0, 0.3, array.shape) for name, array in shapes.items()}
    numbers, cards, targets = (random.normal(size=(9, width)) for width in (5, 7, 2))

    def error(layers):
        missed = activations(layers, numbers, cards)[-1] - targets
        return (missed**2 @ [1.0, 0.3]).mean() / 2

    for name, slope in gradients(layers, numbers, cards, targets).items():
        nudge = random.normal(0, 1e-7, slope.shape)
        change = error(layers | {name: layers[name] + nudge}) - error(layers)
        assert change == pytest.approx((slope * nudge).sum(), rel=1e-3)
