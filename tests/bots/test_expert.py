"""What the experts know and `greedy` cannot. Each table has one plainly right idea."""

import numpy as np
import pytest

from redrising import Game, bots
from redrising.game.bots.expert import lookahead
from redrising.game.bots.expert.bot import DEPTH
from redrising.game.bots.expert.guessing import Guess
from redrising.game.bots.expert.open_play import OpenGame, play_out
from redrising.game.bots.expert.planner import Heat, Planner
from redrising.game.bots.expert.search import TreeSearch, run
from redrising.game.bots.expert.weights import shipped_weights
from redrising.game.bots.value.encoding import TableEncoder
from redrising.game.bots.worlds import known_cards, sample_world
from redrising.game.cards.catalogue import COLOUR_OF
from redrising.game.engine.view_builder import build_view
from tests.bots.tables import play_turn, table

STRONG = ["lorn", "uncle-narol", "sponsor", "orator"]
either_expert = pytest.mark.parametrize("name", ["expert-1", "expert"])


def played(name, game):
    game = game.clone()
    play_turn(game, bots.make(name))
    return game


@either_expert
def test_on_its_last_turn_it_takes_a_card_for_its_end_ability(name):
    game = table(
        ["pelus", "lorn", "sponsor", "orator"],
        {"mars": ["dr-virany"], "jupiter": ["quietus"], "institute": ["morning-star"]},
        banished=["deanna", "dancer", "eo"],
        end_triggered=True,
    )
    assert "dr-virany" in played(name, game).view(0).hand
    assert "dr-virany" not in played("greedy", game).view(0).hand


@either_expert
def test_early_in_a_game_it_takes_a_card_that_will_grow_its_hand(name):
    game = table(
        ["pelus", "sponsor", "orator", "quietus", "invictus"],
        {"mars": ["lysander"], "jupiter": ["magistrate"], "institute": ["seer"]},
    )
    assert "lysander" in played(name, game).view(0).hand
    assert "lysander" not in played("greedy", game).view(0).hand


@either_expert
def test_it_does_not_leave_an_opponent_the_card_that_it_saw_them_collect_for(name):
    game = table(
        ["roque", "pelus", "sponsor", "orator"],
        {"mars": ["mustang"], "jupiter": ["magistrate"], "institute": ["priestess"]},
        opponent={"hand": ["cassius", "darrow", "helga", "timony", "virga"]},
        round=12,
    )
    game._state.seen |= {"cassius": 0b11, "darrow": 0b11}  # as if taken from a location
    tops = [stack[-1] for stack in played(name, game).view(0).locations.values() if stack]
    assert "mustang" not in tops


@either_expert
def test_it_ends_the_game_when_it_is_ahead_and_not_when_it_is_behind(name):
    def ends(my_helium, their_helium):
        players = [
            {"hand": ["helga", "timony", "virga", "nanny", "seer"], "helium": their_helium},
            {"hand": [*STRONG, "pelus"], "helium": my_helium, "fleet": 6},
        ]
        game = Game.from_position({"players": players, "turn": 1, "round": 12}, seed=1)
        game.apply("scout")
        return played(name, game).view(1).end_triggered

    assert ends(16, 0)
    assert not ends(7, 40)


def midgame_view():
    game = Game.new(4, seed=3)
    for _ in range(12):
        play_turn(game, bots.make("random"))
    return game.view(game.decision.seat)


def test_what_the_networks_are_shown_is_the_same_in_every_world_that_fits_the_view():
    view, batch = midgame_view(), TableEncoder(4)
    worlds = [sample_world(view, seed) for seed in range(3)]
    for world in worlds:
        batch.add(world, view.seat, known_cards(world, view.seat))
    assert worlds[0].hands != worlds[1].hands
    for array in batch.encoded()[:2]:
        assert (array == array[0]).all()


def test_a_guessed_world_fits_the_view():
    view = midgame_view()
    world = sample_world(view, 0)
    guess = Guess(world, view.seat, seed=1).world(world)
    assert guess.hands != world.hands
    assert build_view(guess, view.seat) == build_view(world, view.seat)
    assert sorted(sum(guess.hands, guess.deck)) == sorted(sum(world.hands, world.deck))


def test_a_rival_who_took_reds_is_guessed_to_hold_cards_that_want_them():
    def reds_guessed(taken):
        game = table(STRONG, {}, opponent={"hand": [*taken, "helga", "timony"]}, round=8)
        game._state.seen |= dict.fromkeys(taken, 0b11)
        world = sample_world(game.view(0), 0)
        hands = [Guess(world, 0, seed).world(world).hands[1] for seed in range(150)]
        return sum(COLOUR_OF[card] == "red" for hand in hands for card in {*hand} - {*taken})

    assert reds_guessed(["eo", "modjob", "deanna"]) > 2 * reds_guessed(["roque", "orion", "virga"])


def test_the_closer_look_sees_the_reply_that_fetches_a_covered_card():
    """Colonel Valentin would fetch Mustang for the rival's Cassius, unless she is taken first."""
    rival = ["cassius", "darrow", "colonel-valentin", "helga", "quicksilver"]
    game = table(
        ["orator", "sponsor", "judge", "priestess", "morning-star"],
        {"mars": ["mustang"], "jupiter": ["magistrate"], "luna": ["seer"], "institute": ["nanny"]},
        me={"fleet": 7, "influence": 7},
        opponent={"hand": rival, "helium": 7},
        end_triggered=True,
        round=15,
    )
    game._state.seen |= dict.fromkeys(rival, 0b11)
    taken, covered = (
        Planner(game.view(0), 0, shipped_weights(2), DEPTH, answers).plays()[0].value
        for answers in (("orator", "luna", "mars"), ("orator", "mars", "jupiter"))
    )
    assert taken > covered + 10


def test_playing_ahead_takes_every_card_that_an_end_ability_offers():
    game = table(["dr-virany"], {}, banished=["deanna", "dancer", "eo"], end_triggered=True)
    for _ in range(2):
        game.apply("scout")
        game.apply("jupiter")
    ahead = OpenGame(sample_world(game.view(0), 0), seed=0, turns=1)
    play_out([ahead], shipped_weights(2), DEPTH.ahead)
    assert {"deanna", "dancer", "eo"} <= set(ahead.state.hands[0])


def test_a_guess_is_the_same_whichever_world_was_dealt_first():
    view = midgame_view()
    first, second = (sample_world(view, seed) for seed in (0, 1))
    one, other = (Guess(world, view.seat, seed=7).world(world) for world in (first, second))
    assert first.deck != second.deck
    assert (one.hands, one.deck, one.key) == (other.hands, other.deck, other.key)


def count_games_played_ahead(monkeypatch):
    counts = []

    def counting(games, *others):
        counts.append(len(games))
        play_out(games, *others)

    lookahead._memory.cache_clear()
    monkeypatch.setattr(lookahead, "play_out", counting)
    return counts


def test_remembering_the_turns_played_ahead_saves_work_and_changes_no_choice(monkeypatch):
    counts = count_games_played_ahead(monkeypatch)

    def answers(forgetful):
        game, bot, given = Game.new(2, seed=1), bots.make("expert"), []
        while len(given) < 16:
            if forgetful:
                lookahead._memory.cache_clear()
            given.append(bot.choose(game.view(game.decision.seat)))
            game.apply(given[-1])
        work = sum(counts)
        counts.clear()
        return given, work

    (remembering, less), (forgetting, more) = answers(False), answers(True)
    assert remembering == forgetting
    assert 0 < less < more


def test_another_network_is_not_given_what_was_remembered_for_the_first(monkeypatch):
    counts, view = count_games_played_ahead(monkeypatch), Game.new(2, seed=1).view(0)
    for weights in (shipped_weights(2), shipped_weights(2), shipped_weights(2).copy()):
        Planner(view, 0, weights, DEPTH._replace(plays=1)).plays()
    assert counts == [1, 3] * 2


def table_for_arlus():
    """He banishes the rival's card that shows, if it is Gold. One in five is."""
    rival = ["nero", "helga", "timony", "virga", "nanny"]
    game = table([*STRONG, "arlus"], {"mars": ["seer"]}, opponent={"hand": rival}, round=8)
    game._state.seen |= dict.fromkeys(rival, 0b11)
    return game


def test_a_gambles_value_hardly_depends_on_the_seed():
    view = table_for_arlus().view(0)

    def spread(pool):
        depth = DEPTH._replace(close=DEPTH.close._replace(pool=pool), heats=(Heat(1, 0, 0),))
        planners = (
            Planner(view, n, shipped_weights(2), depth, ("arlus", "luna")) for n in range(20)
        )
        return np.std([planner.plays()[0].value for planner in planners])

    assert spread(DEPTH.close.pool) < 0.6 * spread(1)


def test_one_lucky_world_of_a_gamble_does_not_pass_for_a_find():
    view, gains = table_for_arlus().view(0), []
    for seed in range(20):
        search = TreeSearch(sample_world(view, seed), None, DEPTH.ahead, ("arlus",))
        run([search], shipped_weights(2))
        gain = search.expected(search.tree) - search.outcomes[0]
        gains.append(gain[0] - gain[1])
    assert min(gains) < 0 and max(gains) == pytest.approx(4, abs=0.5)


def test_a_gamble_that_looks_too_good_does_not_keep_sure_plays_off_the_shortlist():
    view = table_for_arlus().view(0)
    for seed in range(10):
        shortlist = Planner(view, seed, shipped_weights(2), DEPTH).shortlist
        assert {answers[0] for answers in shortlist} - {"arlus", "scout"}
