"""A finished game from one seat: how its chances moved, and the turns that cost it most.

Only that seat's views reach the analysis, so a lucky or unlucky card changes no verdict.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from redrising.coach.advice import Advice, advise
from redrising.engine.view import View
from redrising.errors import RedRisingError
from redrising.i18n import Translator
from redrising.records import Record, Turn

MISTAKES_SHOWN = 3
SMALLEST_MISTAKE = 2.0  # points; the analysis cannot tell closer plays apart
MOST_TURNS = 620  # a hundred rounds of six players


class Chance(NamedTuple):
    turn: int  # an index in `record.turns`
    round: int
    mover: int | None  # None for the END abilities and the final table
    value: float


class Mistake(NamedTuple):
    turn: int
    round: int
    played: Advice
    better: Advice
    chance_lost: float
    points_lost: float

    def title(self, t: Translator) -> str:
        points = t("coach.mistake.points", count=round(self.points_lost))
        before, after = (round(100 * play.win_chance) for play in (self.better, self.played))
        key = "coach.mistake.with_chance" if before > after else "coach.mistake.points_only"
        return t(key, round=self.round, points=points, before=before, after=after)

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        return {
            "turn": self.turn,
            "round": self.round,
            "title": self.title(Translator(language)),
            "played": self.played.to_dict(language),
            "better": self.better.to_dict(language),
            "chance_lost": round(self.chance_lost, 3),
            "points_lost": round(self.points_lost, 1),
        }


class Review(NamedTuple):
    seat: int
    chances: tuple[Chance, ...]
    mistakes: tuple[Mistake, ...]  # costliest first

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        return {
            "seat": self.seat,
            "chances": [each._asdict() | {"value": round(each.value, 3)} for each in self.chances],
            "mistakes": [mistake.to_dict(language) for mistake in self.mistakes],
        }


def review(record: Record, seat: int) -> Review:
    curve = chances(record, seat)
    worst = [
        max(mistakes, key=lambda mistake: mistake.points_lost)
        for index, turn in enumerate(record.turns)
        if (mistakes := list(_mistakes(index, turn, seat)))
    ]
    worst.sort(key=lambda mistake: -mistake.points_lost)
    return Review(seat, curve, tuple(worst[:MISTAKES_SHOWN]))


def chances(record: Record, seat: int) -> tuple[Chance, ...]:
    """The seat's chance of winning as each turn began; last, its real share of the win."""
    from redrising.bots.analysis import win_chance

    if record.result is None:
        raise RedRisingError("coach.error.unfinished")
    if len(record.turns) > MOST_TURNS:
        raise RedRisingError("coach.error.too_long", most=MOST_TURNS)
    winners = record.result["winners"]
    curve = []
    for index, turn in enumerate(record.turns):
        view = turn.game().view(seat)
        value = (seat in winners) / len(winners) if view.phase == "over" else win_chance(view)
        mover = view.turn if view.phase == "play" else None
        curve.append(Chance(index, view.round, mover, float(value)))
    return tuple(curve)


def _mistakes(index: int, turn: Turn, seat: int) -> Iterator[Mistake]:
    """A turn is judged in stretches: each runs until something hidden shows."""
    from redrising.bots.analysis import best_plays, play_value

    decisions = list(_decisions(turn, seat))
    while decisions:
        view, answers = decisions[0][0], tuple(answer for _, answer in decisions)
        played = play_value(view, answers)
        best = best_plays(view, count=1)[0]
        if (lost := best.value - played.value) >= SMALLEST_MISTAKE:
            yield Mistake(
                turn=index,
                round=view.round,
                played=advise(view, played, best),
                better=advise(view, best, best),
                chance_lost=max(float(best.win_chance - played.win_chance), 0.0),
                points_lost=float(lost),
            )
        del decisions[: max(len(played.answers), 1)]


def _decisions(turn: Turn, seat: int) -> Iterator[tuple[View, str]]:
    game = turn.game()
    for answer in turn.answers:
        # A record outlives the rules it was played by; a turn that they now forbid ends here.
        if game.decision is None or answer not in game.decision.options:
            return
        if game.decision.seat == seat:
            yield game.view(seat), answer
        game.apply(answer)
        if game.turn_starts:
            return
