"""Which cards belong together, and what one more card would add to a hand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from redrising.game.cards import points as p
from redrising.game.cards.catalogue import CARDS, COLOUR_OF, reading
from redrising.game.cards.terms import COLOURS
from redrising.game.position.model import Position
from redrising.game.scoring.hand import Settled, settle
from redrising.game.scoring.rulebook import RULEBOOK
from redrising.game.scoring.surroundings import Surroundings
from redrising.game.scoring.tracks import excess_points


@dataclass(frozen=True, slots=True)
class Wants:
    """What a card's points lines like, and dislike, in the same hand."""

    colours: tuple[str, ...]
    cards: tuple[str, ...]
    feared_colours: tuple[str, ...]
    feared_cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Wanters:
    """The cards whose points lines like, or dislike, a card in the same hand."""

    by_name: tuple[str, ...]
    by_colour: tuple[str, ...]
    feared_by_name: tuple[str, ...]
    feared_by_colour: tuple[str, ...]


class CardGain(NamedTuple):
    points: int  # the change in the seat's total, the penalty for a large hand included
    partners: tuple[str, ...]  # the hand cards that it would raise, or score with
    clashes: tuple[str, ...]  # those that it would lower, or lose points to


@cache
def wants(card: str) -> Wants:
    wanted: list[str] = []
    feared: list[str] = []
    for compiled in RULEBOOK.cards[card].lines:
        parts = compiled.line.parts
        if allowed := [part.match.colours for part in parts if isinstance(part, p.NothingBut)]:
            wanted += allowed[0]
        elif len(set(compiled.wanted)) < len(COLOURS):  # to want every colour is to want none
            wanted += compiled.wanted
            feared += compiled.feared
    liked = list(dict.fromkeys(wanted))
    disliked = [choice for choice in dict.fromkeys(feared) if choice not in liked]
    return Wants(
        tuple(choice for choice in liked if choice not in CARDS),
        tuple(choice for choice in liked if choice in CARDS),
        tuple(choice for choice in disliked if choice not in CARDS),
        tuple(choice for choice in disliked if choice in CARDS),
    )


@cache
def wanted_by(card: str) -> Wanters:
    colour = COLOUR_OF[card]
    others = {other: wants(other) for other in CARDS if other != card}
    by_colour = [other for other in others if card not in CARDS[other].exceptions]
    return Wanters(
        tuple(other for other, its in others.items() if card in its.cards),
        tuple(other for other in by_colour if colour in others[other].colours),
        tuple(other for other, its in others.items() if card in its.feared_cards),
        tuple(other for other in by_colour if colour in others[other].feared_colours),
    )


def gain_if_taken(position: Position, seat: int, card: str) -> CardGain:
    """What the seat would gain now if the card, from wherever it lies, joined its hand."""
    return _Taker(position, seat).gain(card)


def gains(position: Position, seat: int, cards: Iterable[str] | None = None) -> dict[str, CardGain]:
    """`gain_if_taken` for these cards; by default, for all that lie face up or are banished."""
    if cards is None:
        lying = (card for stack in position.stacks for card in stack)
        cards = [card for card in (*lying, *position.banished) if card not in position.face_down]
    taker = _Taker(position, seat)
    return {card: taker.gain(card) for card in cards}


class _Taker:
    def __init__(self, position: Position, seat: int) -> None:
        self.player, self.seat = position.players[seat], seat
        self.table = Surroundings.of(position)
        self.hand, self.before = self._points(self.player.hand, self.table, self.player.wild)

    def _points(
        self, cards: tuple[str, ...], table: Surroundings, pins: Mapping[str, str | None]
    ) -> tuple[Settled, list[int]]:
        hand = settle(cards, table, self.seat, pins)
        points = []
        for rules in hand.rules:
            points.append(rules.value + hand.bonus_from_hand(rules))
            for read in rules.on_table:
                points[-1] += read(table, self.seat)
        return hand, points

    def gain(self, card: str) -> CardGain:
        held, table = self.player.hand, self.table
        if card in held:
            return CardGain(0, (), ())
        if not reading(*p.PILES).isdisjoint((*held, card)):  # the card leaves its pile
            table = replace(
                table,
                stacks=[[c for c in stack if c != card] for stack in table.stacks],
                banished=[c for c in table.banished if c != card],
            )
        hand, after = self._points((*held, card), table, self.player.wild)
        without = self.before
        if hand.choices != self.hand.choices:
            # Credit the card with what it does itself, not with what a freed wildcard then does.
            without = self._points(held, self.table, {c: hand.choices.get(c) for c in held})[1]
        liked, disliked = self._scored_for(hand, table)
        partners, clashes = [], []
        for other, before, now in zip(held, without, after, strict=False):
            shown = {other, hand.choices.get(other)}
            if other not in CARDS[card].exceptions:
                shown.add(COLOUR_OF[other])
            if now > before or (now == before and shown & liked):
                partners.append(other)
            elif now < before or shown & disliked:
                clashes.append(other)
        penalty = excess_points(len(held) + 1) - excess_points(len(held))
        return CardGain(sum(after) - sum(self.before) + penalty, tuple(partners), tuple(clashes))

    def _scored_for(self, hand: Settled, table: Surroundings) -> tuple[set[str], set[str]]:
        """The colours and names for which the new card, the hand's last, gains or loses points."""
        liked, disliked = set(), set()
        for compiled in hand.rules[-1].lines:
            if isinstance(compiled.line, p.CancelPenalties) or hand.state & compiled.cancelled_by:
                continue
            if (hand.times(compiled, table, self.seat) > 0) == (compiled.line.points > 0):
                liked.update(compiled.wanted)
            else:
                disliked.update(compiled.feared)
        return liked, disliked
