"""Bots that play with a network from a file."""

from pathlib import Path

import numpy as np
import pytest

from redrising import Game, RedRisingError, bots
from redrising.game.bots.expert import network
from redrising.game.bots.expert.weights import (
    LARGER_TABLE_WEIGHTS,
    LAYERS,
    TWO_PLAYER_WEIGHTS,
    WEIGHTS,
    load_weights,
    narrowed,
    save_weights,
    widened,
)
from redrising.game.bots.expert_1.network import WEIGHTS as RELEASED
from redrising.game.bots.value import products
from redrising.game.cards.catalogue import CARDS
from redrising.hosts.lab.training.archive import Archive
from tests.bots.tables import play_turn

SAMPLES = Path(__file__).parents[1] / "data" / "formats"


def first_turns(bot, players=3, turns=2):
    game = Game.new(players, seed=2)
    return [play_turn(game, bot) for _ in range(turns)]


@pytest.mark.parametrize("path", [WEIGHTS, TWO_PLAYER_WEIGHTS, LARGER_TABLE_WEIGHTS])
def test_the_shipped_weights_are_as_large_as_the_manual_says(path):
    manual = (Path(__file__).parents[2] / "docs" / "expert.md").read_text(encoding="utf-8")
    assert f"`{path.name}` ({path.stat().st_size / 1e6:.2f} MB)" in manual


def test_the_file_decides_how_the_expert_plays(tmp_path):
    own = first_turns(bots.make("expert"))
    assert first_turns(bots.make("master", weights=str(LARGER_TABLE_WEIGHTS))) == own
    weights = load_weights(LARGER_TABLE_WEIGHTS)
    save_weights(tmp_path / "w.npz", weights | {"out": -5 * weights["out"]})
    assert first_turns(bots.make("expert", weights=tmp_path / "w.npz")) != own


def test_a_game_of_two_has_a_network_of_its_own():
    own = first_turns(bots.make("expert"), 2, 6)
    assert first_turns(bots.make("expert", weights=TWO_PLAYER_WEIGHTS), 2, 6) == own
    assert first_turns(bots.make("expert", weights=WEIGHTS), 2, 6) != own


def forecast_of(weights):
    (games,) = Archive(SAMPLES / "training-2").games(0)
    return network.predict(weights, games.viewed, with_openings=True)


@pytest.mark.parametrize("path", [WEIGHTS, TWO_PLAYER_WEIGHTS])
def test_a_widened_network_values_tables_as_before(path):
    weights = load_weights(path)
    wider = widened(
        weights,
        {"traits": 50, "board": 33, "first": 200, "second": 99, "slot": 40, "third": 50},
        seed=0,
    )
    assert wider["from_slots"].shape == (2 + 3 * 40, 99)
    for before, after in zip(forecast_of(weights), forecast_of(wider), strict=True):
        np.testing.assert_allclose(after, before, atol=0.01)


def test_a_file_names_its_cards_so_that_another_takes_after_those_like_it(tmp_path):
    arrays, cards = dict(np.load(TWO_PLAYER_WEIGHTS)), list(CARDS)
    cassius = cards.index("cassius")
    arrays["cards"] = np.array(["somebody" if card == "cassius" else card for card in cards])
    arrays["readiness"] = np.array([float(CARDS[card].colour == "gold") for card in cards])
    arrays["readiness"][cassius] = -9
    np.savez(tmp_path / "w.npz", **arrays)
    weights = load_weights(tmp_path / "w.npz")
    assert weights["readiness"][cassius] > 0.5
    assert not weights["lines"][:, cassius].any()
    for name in ("slot", "board"):
        changed = np.flatnonzero((weights[name] != arrays[name]).any(1))
        assert set(changed % len(cards)) == {cassius}


def test_stored_weights_of_format_3_still_mean_the_same():
    """Never regenerate the sample."""
    forecast = forecast_of(load_weights(SAMPLES / "training-3" / "weights.npz"))
    assert forecast.outcome.mean(0) == pytest.approx([238.414, 253.751, 250.989, 4.918], abs=0.01)
    assert forecast.openings.std() == pytest.approx(9.081, abs=0.01)


def test_weights_of_the_first_release_play_as_they_did():
    assert first_turns(bots.make("expert", weights=RELEASED)) == first_turns(bots.make("expert-1"))


def test_stored_weights_and_training_games_of_format_2_still_mean_the_same():
    """Never regenerate the samples: a change to the network's inputs needs a new format."""
    (games,) = Archive(SAMPLES / "training-2").games(0)
    weights = load_weights(SAMPLES / "training-2" / "weights.npz")
    foreseen = network.predict(weights, games.viewed).outcome
    assert games.final[-1].tolist() == [268, 211, 274, 0]
    assert foreseen.mean(0) == pytest.approx([240.418, 256.976, 250.307, 4.922], abs=0.01)


@pytest.mark.parametrize("name", ["expert", "expert-1"])
def test_a_file_that_holds_no_network_is_refused_by_name(name, tmp_path):
    (tmp_path / "text.npz").write_text("weights")
    np.save(tmp_path / "array.npy", np.ones(3))
    for version in (1, 2, 3, 4):
        np.savez(tmp_path / f"format-{version}.npz", format=version)
    weights = load_weights(WEIGHTS)
    for fault, out in {"cut": weights["out"][1:], "nan": weights["out"] * np.nan}.items():
        save_weights(tmp_path / f"{fault}.npz", weights | {"out": out})
    for path in (*tmp_path.iterdir(), tmp_path / "missing.npz", tmp_path):
        with pytest.raises(RedRisingError, match=path.name):
            bots.make(name, weights=path)


def test_a_bot_without_a_network_takes_no_weights():
    with pytest.raises(RedRisingError, match="greedy has no weights"):
        bots.make("greedy", weights=RELEASED)


def test_a_network_without_its_new_units_is_the_one_that_was_widened():
    weights = load_weights(TWO_PLAYER_WEIGHTS)
    wider = widened(weights, dict.fromkeys(LAYERS, 200), seed=0)
    units = {layer: np.arange(weights[layer].shape[1]) for layer in LAYERS}
    np.testing.assert_equal(narrowed(wider, units), weights)


def test_a_product_is_the_same_where_numpy_has_no_blas(monkeypatch):
    weights = load_weights(TWO_PLAYER_WEIGHTS)
    usual = forecast_of(weights)
    monkeypatch.setattr(products, "_WITHOUT_BLAS", True)
    for one, other in zip(usual, forecast_of(weights), strict=True):
        np.testing.assert_allclose(one, other, atol=0.01)


def test_a_large_batch_is_valued_in_parts_with_the_same_result(monkeypatch):
    weights = load_weights(LARGER_TABLE_WEIGHTS)
    whole = forecast_of(weights)
    monkeypatch.setattr(network, "_SEATS_AT_ONCE", 21)
    for one, other in zip(whole, forecast_of(weights), strict=True):
        np.testing.assert_allclose(one, other, atol=0.01)
