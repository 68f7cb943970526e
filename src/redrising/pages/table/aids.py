"""The aids that save a player from reading every card: all computed from the view alone."""

from functools import cache
from typing import NamedTuple

from redrising.game.cards import points as p
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import TRACKS
from redrising.game.engine.view import View
from redrising.game.position.facts import parts_of
from redrising.game.scoring.explain import PlayerScore, explain_seat
from redrising.game.scoring.synergy import Gain, gains


class Aids(NamedTuple):
    score: PlayerScore | None
    gains: dict[str, Gain]
    grounds: dict[str, object]  # all that they were computed from, by aspect


NO_AIDS = Aids(None, {}, {})
_SCORED_BESIDE_CARDS = ("sovereign", "influence", "own tracks")


def aids_for(view: View, cards: list[str], earlier: Aids = NO_AIDS) -> Aids:
    """The viewer's score as it stands, and what each of `cards` would add to it.

    Gains are most of a frame's cost, so those that nothing has touched come from `earlier`.
    """
    if view.seat is None:
        return NO_AIDS
    own = view.players[view.seat]
    grounds: dict[str, object] = {
        "hand": (view.seat, view.hand, own.hacker),
        "own tracks": (own.helium, own.fleet),
        "sovereign": view.sovereign,
        "board": view.locations,
        "banished": (view.banished, view.banished_at_start),
        **{track: [getattr(player, track) for player in view.players] for track in TRACKS},
    }
    changed = {name for name, now in grounds.items() if earlier.grounds.get(name, ()) != now}
    takeable = [] if view.phase == "over" else cards
    score, kept = None, {}
    if "hand" not in changed and all(changed.isdisjoint(_aspects(card)) for card in view.hand):
        known = (card for card in takeable if card in earlier.gains)
        kept = {card: earlier.gains[card] for card in known if changed.isdisjoint(_aspects(card))}
        score = earlier.score if changed.isdisjoint(_SCORED_BESIDE_CARDS) else None
    missing = [card for card in takeable if card not in kept]
    if score and not missing:
        return Aids(score, kept, grounds)
    position = view.position()
    fresh = gains(position, view.seat, missing) if missing else {}
    return Aids(score or explain_seat(position, view.seat), kept | fresh, grounds)


@cache
def _aspects(card: str) -> frozenset[str]:
    """What the card's points depend on, beyond the hand that it is in."""
    aspects = set()
    for part in (part for line in CARDS[card].points for part in parts_of(line)):
        match part:
            case p.Has() | p.Most() | p.Least() | p.LevelWithOpponent() | p.Own():
                aspects.add(part.track)
            case p.HoldsSovereign():
                aspects.add("sovereign")
            case p.AmongBanished() | p.BanishedAtStart() | p.InBanished():
                aspects.add("banished")
            case p.BareLocation() | p.OnBoard() | p.HighestTopValue():
                aspects.add("board")
    return frozenset(aspects)
