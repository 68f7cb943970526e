"""A view as a vector of numbers from 0 to 1, and options as actions.

Players are listed from the viewer, clockwise. A change here is a new version of the environments.
"""

from dataclasses import replace
from math import prod

import numpy as np
from numpy.typing import NDArray

from redrising.errors import RedRisingError
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import HOUSES, LOCATIONS, MAX_PLAYERS, TRACK_LIMIT
from redrising.game.engine.decision import KINDS, VOCABULARY, parse_place, place_name
from redrising.game.engine.game import Game
from redrising.game.engine.view import View
from redrising.game.position import read_position

Vector = NDArray[np.float32]

ACTIONS = VOCABULARY  # action number -> the engine's option
ACTION_OF = {option: number for number, option in enumerate(ACTIONS)}

_CARD = {card: index for index, card in enumerate(CARDS)}
_KIND = {kind: index for index, kind in enumerate(KINDS)}
_HAND_SCALE, _HELIUM_SCALE, _STACK_SCALE, _ROUND_SCALE = 20, 30, 20, 50

# A card's depth is 1 on top of its pile, 1/2 beneath that, then 1/3 and so on.
SHAPES: dict[str, tuple[int, ...]] = {
    "hands": (MAX_PLAYERS, len(CARDS)),  # the viewer's, then what is known of the others'
    "depth_on_location": (len(LOCATIONS), len(CARDS)),
    "depth_in_deck": (len(CARDS),),  # where remembered
    "banished": (len(CARDS),),
    "players": (MAX_PLAYERS, 7),  # present, cards, Helium, Fleet, Influence, Sovereign, on turn
    "houses": (MAX_PLAYERS, len(HOUSES)),
    "locations": (len(LOCATIONS), 4),  # cards, face-down cards, top face down, closed
    "seat": (MAX_PLAYERS,),
    "table": (7,),  # deck, round, neutral Influence, end triggered, extra turn, scoring, variant
    "decision_kind": (len(KINDS),),
    "decision_source": (len(CARDS),),
    "decision_card": (len(CARDS),),
    "decision_location": (len(LOCATIONS),),
    "decision_other": (MAX_PLAYERS,),
}
SIZE = sum(prod(shape) for shape in SHAPES.values())


def sections(vector: Vector) -> dict[str, Vector]:
    """The vector's parts by name, in their own shapes and sharing its memory."""
    parts, start = {}, 0
    for name, shape in SHAPES.items():
        parts[name] = vector[start : start + prod(shape)].reshape(shape)
        start += prod(shape)
    return parts


def encode(view: View) -> Vector:
    if view.seat is None:
        raise RedRisingError("lab.env.spectator")
    vector = np.zeros(SIZE, np.float32)
    parts = sections(vector)
    _fill_players(parts, view, view.seat)
    _fill_piles(parts, view)
    _fill_decision(parts, view, view.seat)
    parts["seat"][view.seat] = 1
    parts["table"][:] = (
        view.deck_size / len(CARDS),
        view.round / _ROUND_SCALE,
        view.neutral_influence / TRACK_LIMIT,
        view.end_triggered,
        view.extra_turn,
        view.phase != "play",
        view.variant,
    )
    return np.minimum(vector, 1, out=vector)


def action_mask(view: View) -> NDArray[np.int8]:
    mask = np.zeros(len(ACTIONS), np.int8)
    if view.decision is not None:
        mask[[ACTION_OF[option] for option in view.decision.options]] = 1
    return mask


def encode_table(game: Game, seat: int) -> Vector:
    """What `encode` would give a seat that saw every card and every question."""
    view, table = game.view(seat), read_position(game.position())
    hidden = {place_name("deck", depth): card for depth, card in enumerate(table.deck)}
    for location, stack in zip(LOCATIONS, table.stacks, strict=True):
        hidden |= {place_name(location, depth): card for depth, card in enumerate(stack)}
    players = tuple(
        seen._replace(known=player.hand)
        for seen, player in zip(view.players, table.players, strict=True)
    )
    return encode(replace(view, players=players, remembered=hidden, decision=game.decision))


def _fill_players(parts: dict[str, Vector], view: View, viewer: int) -> None:
    for seat, player in enumerate(view.players):
        row = (seat - viewer) % len(view.players)
        for card in view.hand if seat == viewer else player.known:
            parts["hands"][row, _CARD[card]] = 1
        parts["players"][row] = (
            1,
            player.hand_size / _HAND_SCALE,
            player.helium / _HELIUM_SCALE,
            player.fleet / TRACK_LIMIT,
            player.influence / TRACK_LIMIT,
            view.sovereign == seat,
            view.turn == seat,
        )
        if player.house is not None:
            parts["houses"][row, HOUSES.index(player.house)] = 1


def _fill_piles(parts: dict[str, Vector], view: View) -> None:
    stacks = {location: list(stack) for location, stack in view.locations.items()}
    for place, remembered in view.remembered.items():
        pile, depth = parse_place(place)
        if pile == "deck":
            parts["depth_in_deck"][_CARD[remembered]] = 1 / (depth + 1)
        else:
            stacks[pile][depth] = remembered
    for row, location in enumerate(LOCATIONS):
        for depth, card in enumerate(reversed(stacks[location]), 1):
            if card is not None:
                parts["depth_on_location"][row, _CARD[card]] = 1 / depth
        seen = view.locations[location]
        parts["locations"][row] = (
            len(seen) / _STACK_SCALE,
            seen.count(None) / _STACK_SCALE,
            seen[-1:] == (None,),
            location in view.closed,
        )
    for card in view.banished:
        parts["banished"][_CARD[card]] = 1


def _fill_decision(parts: dict[str, Vector], view: View, viewer: int) -> None:
    if (decision := view.decision) is None:
        return
    parts["decision_kind"][_KIND[decision.kind]] = 1
    for name, card in (("decision_source", decision.source), ("decision_card", decision.card)):
        if card in _CARD:
            parts[name][_CARD[card]] = 1
    if decision.location in LOCATIONS:
        parts["decision_location"][LOCATIONS.index(decision.location)] = 1
    if decision.other is not None:
        parts["decision_other"][(decision.other - viewer) % len(view.players)] = 1
