"""Puzzles: a game's last turn with open hands, to be won. See docs/experiments.md."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from redrising.game.engine.game import Game

PATH = Path(__file__).with_name("puzzles.jsonl")
THEMES = (
    *("combination", "ability", "growing", "wildcard", "influence", "fleet", "sovereign"),
    *("denial", "ending", "sacrifice", "two_turns"),
)


class Puzzle(NamedTuple):
    id: str  # made from the position, so it lasts when the puzzles are mined again
    difficulty: int  # on the scale of ratings
    themes: tuple[str, ...]  # the most telling first
    solution: tuple[str, ...]  # the solver's answers, against `ExactBot`
    position: dict[str, Any]  # the solver is the seat whose turn it is

    @property
    def seat(self) -> int:
        return int(self.position["turn"])

    def game(self) -> Game:
        return Game.from_position(self.position, seed=0).with_open_hands()


@cache
def puzzles() -> dict[str, Puzzle]:
    lines = map(json.loads, PATH.read_text(encoding="utf-8").splitlines())
    listed = (it | {name: tuple(it[name]) for name in ("themes", "solution")} for it in lines)
    return {it["id"]: Puzzle(**it) for it in listed}
