"""What a puzzle teaches, and how hard it is. No person has rated them."""

from collections.abc import Sequence
from math import log2
from typing import Any

from redrising.game import bots
from redrising.game.bots.exact import Solver, ended_now
from redrising.game.cards.catalogue import CARDS
from redrising.game.engine.game import Game
from redrising.game.engine.setup import to_position
from redrising.game.engine.view import View
from redrising.game.puzzles import Puzzle
from redrising.game.scoring import score_position
from redrising.hosts.lab.puzzles.lines import is_won, lines_from, played_out, state_of

_LEVELS_TRIED = ("easy", "medium", "hard", "veteran")
_PLAIN_TURN = ("turn", "deploy", "gain")
_EASIEST, _A_LEVEL_FAILS, _A_FURTHER_CHOICE, _A_SECOND_TURN = 700, 170, 70, 250
_FEW_PLAYS, _TWICE_THE_PLAYS = 40, 60


def themes_of(puzzle: Puzzle, views: Sequence[View], ended: Game) -> tuple[str, ...]:
    """From what the solution changes. `views` are the solver's, at each of its answers."""
    if (unplayed := ended_now(views[0])) is None:
        return ()
    seat, before, after = puzzle.seat, score_position(to_position(unplayed)), ended.standing()

    def change(who: int, part: str) -> int:
        return int(after["players"][who][part] - before["players"][who][part])

    def cards(score: dict[str, Any]) -> dict[str, Any]:
        return {card["id"]: card for card in score["players"][seat]["cards"]}

    old, new = cards(before), cards(after)
    taken = [card for name, card in new.items() if name not in old]
    given_up = old.get(puzzle.solution[0])
    asked = [(view.phase, view.decision) for view in views if view.decision]
    by_cards = {phase for phase, it in asked if it.source in CARDS and it.kind not in _PLAIN_TURN}
    found = {
        "two_turns": seat == 0,
        "ending": any(CARDS[card["id"]].end for card in taken),
        "denial": change(1 - seat, "total") <= -10,
        "growing": len(new) > len(old),
        "wildcard": any(card["as"] for card in taken),
        "sovereign": change(seat, "sovereign") > 0,
        "influence": change(seat, "influence") - change(1 - seat, "influence") >= 8,
        "fleet": change(seat, "fleet") >= 7,
        "sacrifice": given_up
        and given_up["id"] not in new
        and given_up["value"] + given_up["bonus"] >= 35,
        "combination": change(seat, "bonus") >= 20,
        "ability": "play" in by_cards,
    }
    return tuple(theme for theme, is_there in found.items() if is_there)


def difficulty_of(puzzle: Puzzle) -> int:
    failures = 0
    for level in _LEVELS_TRIED:
        played_out(game := puzzle.game(), bots.make(level).choose)
        failures += not is_won(game, puzzle.seat)
    turns = 1 + ("two_turns" in puzzle.themes)
    choices = min(max(len(puzzle.solution) - turns * len(_PLAIN_TURN), 0), 4)
    plays = len(list(lines_from(Solver(puzzle.seat), state_of(puzzle.position))))
    return (
        _EASIEST
        + round(_TWICE_THE_PLAYS * log2(max(plays / _FEW_PLAYS, 1)))
        + _A_LEVEL_FAILS * failures
        + _A_FURTHER_CHOICE * choices
        + _A_SECOND_TURN * (turns - 1)
    )
