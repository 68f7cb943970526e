import json
import random
from dataclasses import replace

import pytest

from redrising import Game, RedRisingError
from redrising.game.engine.setup import all_cards
from tests.engine.random_play import (
    cards_in,
    check_table,
    decisions,
    new_game,
    play_out,
    secretive_game,
)


def observers(game):
    return (*range(len(game.seating)), None)


def ever_seen(view):
    """By the seat's own history, not by the engine's memory, which is what is being tested."""
    seen = {*view.hand, *view.banished, *(card for s in view.locations.values() for card in s)}
    for event in view.events:
        seen |= {event.card, *event.cards}
    return seen


def renamed(data, names):
    if isinstance(data, dict):
        return {names.get(key, key): renamed(value, names) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [renamed(item, names) for item in data]
    return names.get(data, data) if isinstance(data, str) else data


@pytest.mark.parametrize("start", [new_game, secretive_game])
@pytest.mark.parametrize("seed", range(6))
def test_changing_cards_that_a_seat_has_not_seen_changes_nothing_in_its_view(start, seed):
    game, shuffle = start(seed), random.Random(seed).sample
    compared = 0
    for number, decision in enumerate(decisions(game, seed, limit=300)):
        # Another seat's question depends on its hand; that it is being asked is no secret.
        if number % 3 or decision.kind not in ("turn", "deploy", "gain", "hide", "discard"):
            continue
        seat = shuffle(observers(game), 1)[0]
        view = game.view(seat)
        if decision.kind == "discard" and decision.source in ("mickey-the-carver", "surgeon"):
            continue
        unseen = sorted(set(all_cards(game._state)) - ever_seen(view))
        if decision.kind in ("discard", "hide") and seat != decision.seat:
            unseen = [
                card for card in unseen if card not in ("judge", "the-howlers", "pax-au-telemanus")
            ]
        names = dict(zip(unseen, shuffle(unseen, len(unseen)), strict=True))
        if view.phase == "play":
            other = Game.restore(renamed(game.snapshot(), names), renamed(game.log, names))
            assert other.view(seat) == view
            compared += any(old != new for old, new in names.items())
    assert compared


@pytest.mark.parametrize("start", [new_game, secretive_game])
@pytest.mark.parametrize("seed", range(6))
def test_a_view_names_no_card_that_its_seat_has_never_seen(start, seed):
    game = start(seed)
    dealt = {seat: set(game.view(seat).hand) for seat in observers(game)}
    for number, _ in enumerate(decisions(game, seed, limit=400)):
        seat = observers(game)[number % len(dealt)]
        view = game.view(seat)
        text = repr(view)
        for card in set(all_cards(game._state)) - ever_seen(view) - dealt[seat]:
            assert f"'{card}'" not in text


@pytest.mark.parametrize("seed", range(25))
def test_what_a_view_remembers_is_true_and_nothing_seen_is_forgotten(seed):
    game = secretive_game(seed)
    for number, _ in enumerate(decisions(game, seed, limit=300)):
        state, seat = game._state, observers(game)[number % len(observers(game))]
        view = game.view(seat)
        where = {card: f"seat:{s}" for s, hand in enumerate(state.hands) for card in hand}
        for pile, cards in (("deck", state.deck), *state.stacks.items()):
            where |= {card: f"{pile}:{depth}" for depth, card in enumerate(cards)}
        known = {card: [place] for place, card in view.remembered.items()}
        known |= {c: [f"seat:{s}"] for s, player in enumerate(view.players) for c in player.known}
        known |= dict(view.hints)
        assert all(where[card] in places for card, places in known.items())
        in_sight = {*view.banished, *(card for s in view.locations.values() for card in s)}
        assert ever_seen(view) - {None} <= in_sight | set(known)


@pytest.mark.parametrize("start", [new_game, secretive_game])
@pytest.mark.parametrize("seed", range(8))
def test_a_game_dealt_from_any_view_gives_that_view_and_can_be_played(start, seed):
    game = start(seed)
    for number, decision in enumerate(decisions(game, seed, limit=260)):
        common = decision.kind in ("turn", "deploy", "gain")
        if common and number % 8:
            continue
        for seat in (decision.seat, observers(game)[number % len(observers(game))]):
            view = game.view(seat)
            dealt = Game.from_view(view, seed=number)
            assert dealt.view(seat) == view
            assert max(cards_in(dealt.position()).values()) == 1
        if start is new_game and number % 16 == 0:
            check_table(play_out(dealt, number))


def test_a_finished_game_can_be_dealt_with_its_result():
    game = play_out(new_game(3), 3)
    dealt = Game.from_view(game.view(None), seed=1)
    assert [p["total"] for p in dealt.result["players"]] == [
        p["total"] for p in game.result["players"]
    ]


def test_a_view_whose_events_hold_lists_as_in_json_deals_the_same_game():
    game = play_out(new_game(3), 3)
    view = game.view(0)
    assert any(event.cards or event.colours for event in view.events)
    listed = [e._replace(cards=list(e.cards), colours=list(e.colours)) for e in view.events]
    assert Game.from_view(replace(view, events=listed), seed=1).view(0).events == view.events


def test_deals_from_one_view_differ_by_seed_only():
    view = new_game(1).view(0)
    first, again, second = (Game.from_view(view, seed=seed).position() for seed in (1, 1, 2))
    assert first == again != second


def stolen(card):
    """Seat 1 shows Deanna to Eo, and then gives Tactus a card."""
    hands = (["eo", "tactus"], ["deanna", "lorn"], ["aja"])
    game = Game.from_position({"players": [{"hand": hand} for hand in hands]}, seed=1)
    for answer in ("eo", "mars", "deck"):
        game.apply(answer)
    while game.decision.kind != "turn" or game.decision.seat != 0:
        options = game.decision.options
        game.apply("scout" if "scout" in options else options[0])
    for answer in ("tactus", "luna", "seat:1", card):
        game.apply(answer)
    return game


@pytest.mark.parametrize("onlooker", [2, None])
def test_an_onlooker_cannot_tell_whether_a_known_card_was_the_one_stolen(onlooker):
    view = stolen("deanna").view(onlooker)
    assert view == stolen("lorn").view(onlooker)
    assert view.hints == (("deanna", ("seat:1", "seat:0")),)


def test_a_view_becomes_json():
    data = json.loads(json.dumps(stolen("lorn").view(2).to_dict()))
    assert data["hand"] == ["aja"]
    assert data["players"][1]["hand_size"] == 1
    assert data["hints"] == [{"card": "deanna", "places": ["seat:1", "seat:0"]}]


@pytest.mark.parametrize("seat", [-1, 2, "0", 0.5])
def test_there_is_no_view_for_a_seat_that_does_not_exist(seat):
    with pytest.raises(RedRisingError, match="no seat"):
        Game.new(2, seed=1).view(seat)
