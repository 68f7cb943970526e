"""What `expert-1` knows and `greedy` cannot. Each table has one plainly right idea."""

import numpy as np

from redrising import Game, bots
from redrising.game.bots.value.features import features
from redrising.game.bots.value.network import WEIGHTS, Network, one_thread, shipped
from redrising.game.bots.value.sight import Observer
from redrising.game.bots.worlds import imagine, known_cards
from redrising.hosts.lab.training import selfplay
from redrising.hosts.lab.training.start import HandMade
from tests.bots.tables import play_turn, table

STRONG = ["lorn", "uncle-narol", "sponsor", "orator"]


def played(name, game):
    game = game.clone()
    play_turn(game, bots.make(name))
    return game


def test_the_weights_fit_in_two_megabytes():
    assert WEIGHTS.stat().st_size <= 2_000_000


def test_the_network_foresees_the_final_lead_better_than_the_hand_made_value():
    with one_thread():
        games = [selfplay.play(shipped(), seed) for seed in range(-4, 0)]

    def error(network):
        leads = [network.foresee(features(game.sights, game.edge))[0] for game in games]
        return np.abs(np.hstack(leads) - np.hstack([game.final_lead for game in games])).mean()

    assert error(shipped()) < 0.8 * error(Network.hand_made())


def test_on_its_last_turn_it_takes_a_card_for_its_end_ability():
    game = table(
        ["pelus", "lorn", "sponsor", "orator"],
        {"mars": ["dr-virany"], "jupiter": ["quietus"], "institute": ["morning-star"]},
        banished=["deanna", "dancer", "eo"],
        end_triggered=True,
    )
    assert "dr-virany" in played("expert-1", game).view(0).hand
    assert "dr-virany" not in played("greedy", game).view(0).hand
    play_turn(game, HandMade())
    assert "dr-virany" in game.view(0).hand


def test_early_in_a_game_it_takes_a_card_that_will_grow_its_hand():
    game = table(
        ["pelus", "sponsor", "orator", "quietus", "invictus"],
        {"mars": ["lysander"], "jupiter": ["magistrate"], "institute": ["seer"]},
    )
    assert "lysander" in played("expert-1", game).view(0).hand
    assert "lysander" not in played("greedy", game).view(0).hand


def test_it_does_not_leave_an_opponent_the_card_that_it_saw_them_collect_for():
    game = table(
        ["roque", "pelus", "sponsor", "orator"],
        {"mars": ["mustang"], "jupiter": ["magistrate"], "institute": ["priestess"]},
        opponent={"hand": ["cassius", "darrow", "helga", "timony", "virga"]},
        round=12,
    )
    game._state.seen |= {"cassius": 0b11, "darrow": 0b11}  # as if taken from a location
    tops = [stack[-1] for stack in played("expert-1", game).view(0).locations.values() if stack]
    assert "mustang" not in tops


def test_it_ends_the_game_when_it_is_ahead_and_not_when_it_is_behind():
    def ends(my_helium, their_helium):
        players = [
            {"hand": ["helga", "timony", "virga", "nanny", "seer"], "helium": their_helium},
            {"hand": [*STRONG, "pelus"], "helium": my_helium, "fleet": 6},
        ]
        game = Game.from_position({"players": players, "turn": 1, "round": 12}, seed=1)
        game.apply("scout")
        return played("expert-1", game).view(1).end_triggered

    assert ends(16, 0)
    assert not ends(7, 40)


def test_what_the_network_is_shown_is_the_same_in_every_world_that_fits_the_view():
    game = Game.new(4, seed=3)
    for _ in range(12):
        play_turn(game, bots.make("random"))
    view, observer = game.view(game.decision.seat), Observer(4)
    worlds = [imagine(view, seed) for seed in range(3)]
    for world in worlds:
        observer.look(world, view.seat, known_cards(world, view.seat))
    assert worlds[0].hands != worlds[1].hands
    for array in observer.sights():
        assert (array == array[0]).all()
