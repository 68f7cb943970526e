import pytest

from redrising import Game, RedRisingError
from tests.cards.driver import (
    cases,
    ending,
)

HOUSES = ("apollo", "ceres", "diana", "jupiter", "mars", "minerva")


@cases("players", 2, 3, 4, 5, 6)
def test_a_new_game_is_dealt_as_the_rules_say(players):
    game = Game.new(players, seed=players)
    table = game.position()
    stacks = list(table["locations"].values())
    assert [len(stack) for stack in stacks] == [2, 2, 2, 2]
    for player in table["players"]:
        assert len(player["hand"]) == (6 if player["house"] == "ceres" else 5)
        assert (player["helium"], player["fleet"], player["influence"]) == (0, 0, 0)
        assert not player["sovereign"]
    piles = [*stacks, table["deck"], *(player["hand"] for player in table["players"])]
    cards = [card for pile in piles for card in pile]
    assert len(cards) == len(set(cards)) == 112
    assert len({player["house"] for player in table["players"]}) == players
    assert game.view(None).neutral_influence == (3 if players == 2 else 0)
    assert (game.decision.seat, game.decision.kind) == (0, "turn")
    assert not game.view(None).variant


def test_the_dealt_hands_and_the_deck_are_secret_and_the_locations_are_open():
    game = Game.new(3, seed=1)
    table = game.position()
    board = {card for stack in table["locations"].values() for card in stack}
    hands = [player["hand"] for player in table["players"]]
    cards = board.union(table["deck"], *hands)
    for seat, hand in [*enumerate(hands), (None, [])]:
        view = repr(game.view(seat))
        assert {card for card in cards if repr(card) in view} == board | set(hand)


def test_a_random_house_may_be_any_that_nobody_chose():
    dealt = set()
    for seed in range(60):
        game = Game.new(["Ala", "Olek"], seed=seed, houses=["mars", None])
        houses = {player.name: player.house for player in game.view(None).players}
        assert houses["Ala"] == "mars"
        dealt.add(houses["Olek"])
    assert dealt == set(HOUSES) - {"mars"}


def test_the_seating_turns_so_that_apollo_starts_and_neighbours_stay_neighbours():
    game = Game.new(["Ala", "Olek", "Ewa", "Jan"], seed=1, houses=["mars", None, "apollo", None])
    assert [player.name for player in game.view(None).players] == ["Ewa", "Jan", "Ala", "Olek"]
    assert game.seating == (2, 3, 0, 1)


def test_a_randomly_dealt_apollo_starts():
    assert {Game.new(6, seed=seed).view(None).players[0].house for seed in range(20)} == {"apollo"}


def test_without_apollo_anybody_may_start():
    seatings = {
        Game.new(3, seed=seed, houses=["mars", "ceres", "diana"]).seating for seed in range(30)
    }
    assert seatings == {(0, 1, 2), (1, 2, 0), (2, 0, 1)}


@cases(
    "players, houses",
    (1, None),
    (7, None),
    (2, ["mars", "mars"]),
    (2, ["pluto", None]),
    (3, ["mars"]),
)
def test_an_impossible_table_is_refused(players, houses):
    with pytest.raises(RedRisingError):
        Game.new(players, seed=1, houses=houses)


@cases(
    "influence, points", ((2, 1), [4, 1]), ((3, 1), [12, 2]), ((5, 2), [20, 2]), ((5, 4), [20, 8])
)
def test_the_neutral_influence_takes_part_in_the_ranking(influence, points):
    table = ending("", influence=influence[0], influence1=influence[1])
    assert [player["influence"] for player in table.game.result["players"]] == points
