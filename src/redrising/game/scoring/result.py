"""A whole table's result, and one seat's total."""

from collections.abc import Collection, Sequence
from typing import Any

from redrising.game.cards.catalogue import VALUE_OF
from redrising.game.position import Position, read_position
from redrising.game.position.model import PlayerPosition
from redrising.game.scoring.hand import Settled, cached_hand, settle
from redrising.game.scoring.surroundings import Surroundings
from redrising.game.scoring.tracks import (
    FLEET_POINTS,
    HELIUM_POINTS,
    SOVEREIGN_POINTS,
    excess_points,
    influence_points,
)

PARTS = ("core", "bonus", "fleet", "helium", "sovereign", "influence", "excess")
FLIPPER = "hacker"  # the card whose END ability scores the flip that a position records


def score(position: object) -> dict[str, Any]:
    """The result of a finished table, given in the JSON shape of docs/positions.md."""
    return score_position(read_position(position))


def score_position(position: Position) -> dict[str, Any]:
    table = Surroundings.of(position)
    players = [
        player_result(player, table, seat, settle(player.hand, table, seat, player.wild))
        for seat, player in enumerate(position.players)
    ]
    totals = [player["total"] for player in players]
    return {"players": players, "winners": winners(totals, table.sovereign)}


def player_result(
    player: PlayerPosition, table: Surroundings, seat: int, hand: Settled
) -> dict[str, Any]:
    flip = VALUE_OF[player.hacker] if player.hacker else 0
    core, bonus, cards = 0, flip, []
    for card, rules in zip(player.hand, hand.rules, strict=True):
        points = hand.bonus_from_hand(rules) if rules.rewards or rules.tallies else 0
        for read in rules.on_table:
            points += read(table, seat)
        core += rules.value
        bonus += points
        if card == FLIPPER:
            points += flip
        choice = hand.choices.get(card)
        cards.append({"id": card, "value": rules.value, "bonus": points, "as": choice})
    fleet = FLEET_POINTS[player.fleet]
    helium = HELIUM_POINTS * player.helium
    sovereign = SOVEREIGN_POINTS * player.sovereign
    influence = influence_points(table.influence, seat)
    excess = excess_points(len(cards))
    return {
        "name": player.name,
        "total": core + bonus + fleet + helium + sovereign + influence + excess,
        "core": core,
        "bonus": bonus,
        "fleet": fleet,
        "helium": helium,
        "sovereign": sovereign,
        "influence": influence,
        "excess": excess,
        "cards": cards,
    }


def winners(totals: Sequence[int], sovereign: int | None) -> list[int]:
    best = max(totals)
    leaders = [seat for seat, total in enumerate(totals) if total == best]
    return [seat for seat in leaders if seat == sovereign] or leaders


def seat_total(hand: Collection[str], table: Surroundings, seat: int) -> int:
    """One seat's total, without Hacker's flip. Made for search: the hand's share is cached."""
    return (
        cached_hand(frozenset(hand)).points(table, seat)
        + track_points(table, seat)
        + excess_points(len(hand))
    )


def track_points(table: Surroundings, seat: int) -> int:
    """Fleet, Helium, the Sovereign token and Influence."""
    return (
        FLEET_POINTS[table.fleet[seat]]
        + HELIUM_POINTS * table.helium[seat]
        + SOVEREIGN_POINTS * (table.sovereign == seat)
        + influence_points(table.influence, seat)
    )
