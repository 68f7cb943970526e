"""A table with goals, such as a puzzle or a challenge, and how far a player has met them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from redrising.game.cards.catalogue import COLOUR_OF
from redrising.game.cards.terms import TRACKS
from redrising.game.engine.view import View
from redrising.game.scoring import score_position


class Standing(NamedTuple):
    hand: tuple[str, ...]
    tracks: dict[str, int]  # the Sovereign token counts as 1 or 0
    total: int
    round: int
    lead: int | None = None  # these two only when the game is over
    won: bool | None = None

    @classmethod
    def of(cls, view: View, result: dict[str, Any] | None) -> "Standing":
        seat = view.seat
        assert seat is not None
        tracks = {it: getattr(view.players[seat], it) for it in TRACKS}
        totals = [it["total"] for it in (result or score_position(view.position()))["players"]]
        own = totals.pop(seat)
        now = cls(view.hand, tracks | {"sovereign": int(view.sovereign == seat)}, own, view.round)
        return (
            now._replace(lead=own - max(totals), won=result["winners"] == [seat]) if result else now
        )


_MEASURES: dict[str, Callable[[Standing, str], int | None]] = {
    "win": lambda it, _: it.won,
    "total": lambda it, _: it.total,
    "lead": lambda it, _: it.lead,
    "round": lambda it, _: it.round,
    "cards": lambda it, _: len(it.hand),
    "colours": lambda it, _: len({COLOUR_OF[card] for card in it.hand}),
    "colour": lambda it, colour: sum(COLOUR_OF[card] == colour for card in it.hand),
    "without": lambda it, colour: sum(COLOUR_OF[card] == colour for card in it.hand),
    "card": lambda it, card: card in it.hand,
    "track": lambda it, track: it.tracks[track],
    "sovereign": lambda it, _: it.tracks["sovereign"],
}
_AT_MOST = ("round", "without")
_YES_OR_NO = ("win", "card", "sovereign")


@dataclass(frozen=True, slots=True)
class Goal:
    kind: str  # a key of `_MEASURES`
    amount: int = 1
    subject: str = ""  # a colour, a card or a track

    def shortfall(self, standing: Standing) -> int | None:
        """How far from met it is; None while that cannot be known."""
        if (value := _MEASURES[self.kind](standing, self.subject)) is None:
            return None
        return max(value - self.amount if self.kind in _AT_MOST else self.amount - value, 0)

    def figure(self, standing: Standing) -> int | None:
        """What the player has now, where that is a number."""
        return None if self.kind in _YES_OR_NO else _MEASURES[self.kind](standing, self.subject)


WIN = Goal("win")


@dataclass(frozen=True, slots=True)
class Quest:
    kind: str  # the feature that set it. Its templates `quest_note` and `quest_actions` show it
    key: str
    goals: tuple[Goal, ...] = (WIN,)  # without the first, the others count for nothing
    open_hands: bool = False  # and the bots then answer exactly

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Quest":
        goals = tuple(Goal(**goal) for goal in data["goals"])
        return cls(data["kind"], data["key"], goals, data["open_hands"])

    def stars(self, standing: Standing) -> int:
        met = [goal.shortfall(standing) == 0 for goal in self.goals]
        return sum(met) if met[0] else 0


class GoalRow(NamedTuple):
    goal: Goal
    met: bool
    figure: int | None


class QuestState(NamedTuple):
    """What a table and its last page show of a quest."""

    quest: Quest
    rows: tuple[GoalRow, ...]
    stars: int | None  # None until the game is over
    open_hands: tuple[tuple[str, int, tuple[str, ...]], ...]  # the others' names, totals and hands
    turns_left: int  # the viewer's, if this is the last round
    if_ended: tuple[int, int] | None  # with open hands: the viewer's final total, and the rival's

    @classmethod
    def of(
        cls, quest: Quest, view: View, result: dict[str, Any] | None, helped: bool
    ) -> "QuestState":
        """A game is not the player's win if a bot `helped`, by playing some of their turns."""
        now = Standing.of(view, result)
        now = now._replace(won=False) if helped else now
        rows = tuple(GoalRow(it, it.shortfall(now) == 0, it.figure(now)) for it in quest.goals)
        scores = score_position(view.position())["players"] if quest.open_hands else ()
        hands = tuple(
            (player.name, score["total"], player.known)
            for seat, (player, score) in enumerate(zip(view.players, scores, strict=False))
            if seat != view.seat
        )
        one_more = view.players[view.seat or 0].house == "apollo" and not view.extra_turn
        stars = quest.stars(now) if result else None
        if_ended = _totals_if_ended(view) if quest.open_hands and view.phase == "play" else None
        return cls(quest, rows, stars, hands, 1 + one_more, if_ended)


def _totals_if_ended(view: View) -> tuple[int, int] | None:
    # Other tables open without the bots.
    from redrising.game.bots.exact import ended_now
    from redrising.game.bots.totals import own_total

    state, seat = ended_now(view), view.seat or 0
    return (own_total(state, seat), own_total(state, 1 - seat)) if state else None
