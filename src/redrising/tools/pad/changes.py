"""The changes that a phone may send. Each touches one thing, so phones never undo each other."""

from typing import Literal

from pydantic import Field

from redrising.errors import RedRisingError
from redrising.game.cards.catalogue import CARDS, COLOUR_OF
from redrising.game.cards.terms import COLOURS, MAX_PLAYERS, MIN_PLAYERS
from redrising.game.position import MAX_HAND
from redrising.game.position.facts import BANISHED_AT_START, FACTS
from redrising.tools.errors import Conflict
from redrising.tools.pad.known_table import ASKABLE
from redrising.tools.pad.model import (
    NOBODY,
    TRACK_LIMITS,
    CardId,
    Pad,
    Player,
    Strict,
    Track,
)
from redrising.tools.pad.walk import Walk
from redrising.tools.table.seating import clean_name

_ROLES = ("sovereign", "ceres", "first")


class Change(Strict):
    id: str = Field(default="", max_length=40)

    def apply(self, pad: Pad) -> None:
        """Changes the pad, or raises a `RedRisingError` and leaves it as it was."""
        raise NotImplementedError


class AddPlayer(Change):
    op: Literal["add_player"]

    def apply(self, pad: Pad) -> None:
        if len(pad.players) == MAX_PLAYERS:
            raise Conflict("pad.error.players", least=MIN_PLAYERS, most=MAX_PLAYERS)
        pad.last_id += 1
        pad.players.append(Player(id=pad.last_id))


class RemovePlayer(Change):
    op: Literal["remove_player"]
    player: int

    def apply(self, pad: Pad) -> None:
        seat = pad.seat_of(self.player)
        if len(pad.players) == MIN_PLAYERS:
            raise Conflict("pad.error.players", least=MIN_PLAYERS, most=MAX_PLAYERS)
        del pad.players[seat]
        pad.steps = [step for step in pad.steps if step.player != self.player]
        for role in _ROLES:
            if getattr(pad, role) == self.player:
                setattr(pad, role, None)


class MovePlayer(Change):
    op: Literal["move_player"]
    player: int
    seat: int = Field(ge=0, lt=MAX_PLAYERS)

    def apply(self, pad: Pad) -> None:
        pad.players.insert(self.seat, pad.players.pop(pad.seat_of(self.player)))


class Rename(Change):
    op: Literal["name"]
    player: int
    value: str

    def apply(self, pad: Pad) -> None:
        pad.player(self.player).name = clean_name(self.value)


class AddCard(Change):
    op: Literal["add_card"]
    player: int
    card: CardId

    def apply(self, pad: Pad) -> None:
        seat, walk = pad.seat_of(self.player), Walk.of(pad)
        hand = pad.players[seat].hand
        if (holder := walk.holders().get(self.card)) is not None:
            who = pad.players[holder].name or RedRisingError("names.player", number=holder + 1)
            raise Conflict("pad.error.card_twice", card=CARDS[self.card].name, who=who)
        if max(len(hand), len(walk.table.players[seat].hand)) >= MAX_HAND:
            raise Conflict("pad.error.hand_full", most=MAX_HAND)
        hand.append(self.card)


class RemoveCard(Change):
    op: Literal["remove_card"]
    player: int
    card: CardId

    def apply(self, pad: Pad) -> None:
        player = pad.player(self.player)
        if self.card in player.hand:
            player.hand.remove(self.card)
            player.wild.pop(self.card, None)


class SetTrack(Change):
    op: Literal["track"]
    player: int
    track: Track
    value: int

    def apply(self, pad: Pad) -> None:
        _check_range(self.value, TRACK_LIMITS[self.track])
        pad.player(self.player).tracks[self.track] = self.value


class SetRole(Change):
    """Who holds the token, plays Ceres or played first. None takes the answer back."""

    op: Literal["role"]
    role: Literal["sovereign", "ceres", "first"]
    player: int | None

    def apply(self, pad: Pad) -> None:
        if self.player is not None and (self.player != NOBODY or self.role == "first"):
            pad.seat_of(self.player)
        setattr(pad, self.role, self.player)


class SetFact(Change):
    op: Literal["fact"]
    fact: str
    value: int

    def apply(self, pad: Pad) -> None:
        if self.fact not in ASKABLE:
            raise Conflict("pad.error.impossible")
        _check_range(self.value, FACTS[self.fact].at_most)
        walk = Walk.of(pad)
        walk.table.state({self.fact: self.value})
        if self.fact not in walk.table.facts:
            raise Conflict("pad.error.pile_too_small")
        # A fact is about the table as it lies now, after the steps so far.
        latest = walk.steps[-1] if walk.steps and self.fact != BANISHED_AT_START else pad
        latest.facts[self.fact] = self.value


class SetWildcard(Change):
    """`value` is a colour or a card, "unused", or "best" to leave the choice to the scorer."""

    op: Literal["wild"]
    player: int
    card: CardId
    value: str

    def apply(self, pad: Pad) -> None:
        seat = pad.seat_of(self.player)
        colour, pins = COLOUR_OF[self.card], pad.players[seat].wild
        choices = {"gray": set(COLOURS) - {"gray"}, "orange": set(CARDS)}.get(colour)
        if (
            choices is None
            or self.value not in choices | {"best", "unused"}
            or self.card not in Walk.of(pad).table.players[seat].hand
        ):
            raise Conflict("pad.error.impossible")
        if self.value == "best":
            pins.pop(self.card, None)
        else:
            pins[self.card] = None if self.value == "unused" else self.value


class SetFlip(Change):
    op: Literal["flip"]
    player: int
    value: CardId | Literal["none"] | None

    def apply(self, pad: Pad) -> None:
        pad.player(self.player).flip = self.value


class SetDone(Change):
    op: Literal["done"]
    value: bool

    def apply(self, pad: Pad) -> None:
        pad.done = self.value


def _check_range(value: int, most: int) -> None:
    if not 0 <= value <= most:
        raise Conflict("pad.error.range", most=most)
