"""Finds the puzzles in one game between strong bots."""

import json
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from hashlib import blake2b
from math import ceil, inf
from typing import Any

from redrising.game import bots
from redrising.game.bots.choosing import decision_of
from redrising.game.bots.exact import Solver, Unsolvable
from redrising.game.bots.worlds import sample_world
from redrising.game.engine.game import Game
from redrising.game.engine.view import View
from redrising.game.puzzles import Puzzle
from redrising.game.scoring.tracks import HELIUM_POINTS
from redrising.hosts.lab.arena.match import short_seed
from redrising.hosts.lab.puzzles.culling import is_dull, is_unfair, misleads
from redrising.hosts.lab.puzzles.grading import difficulty_of, themes_of
from redrising.hosts.lab.puzzles.lines import lines_from, obvious_card, played_out, state_of
from redrising.hosts.lab.puzzles.proof import is_sound

Position = dict[str, Any]
_HOUSES = ("ceres", "diana", "jupiter", "mars")  # Minerva rolls the die; Apollo plays once more
_FIRST_ROUND = 5
_STEPS = {1: 6_000, 2: 120_000}  # by the solver's turns; a table that needs more is passed over
_MOST_FROM_A_GAME = {1: 5, 2: 2}
_CLEAR_IDEA = 6  # points by which the best card must beat every other
_MOST_HELIUM = 14  # that either player is given, to make the game close


def puzzles_from_game(turns: int, number: int) -> list[Puzzle]:
    """Puzzles of one or two turns. No two begin with the same card."""
    found: dict[str, Puzzle] = {}
    for position in _late_tables(short_seed("puzzles", turns, number), turns):
        with suppress(Unsolvable):
            if puzzle := _puzzle_at(position, turns, set(found)):
                found[puzzle.solution[0]] = puzzle
        if len(found) == _MOST_FROM_A_GAME[turns]:
            break
    return list(found.values())


def _late_tables(seed: int, turns: int) -> Iterator[Position]:
    houses = [_HOUSES[seed % 4], _HOUSES[(seed + 1 + seed // 4 % 3) % 4]]
    game, bot = Game.new(2, seed, houses=houses), bots.make("veteran", seed)
    while (decision := game.decision) and (view := game.view(decision.seat)).phase == "play":
        in_sight = all(card for stack in view.locations.values() for card in stack)
        fit = view.hand and in_sight and not misleads(view.hand)
        if game.turn_starts and view.round >= _FIRST_ROUND and fit:
            yield _as_last(game.position(), turns)
        game.apply(bot.choose(view))


def _as_last(position: Position, turns: int) -> Position:
    """The mover sits last; or first, as Apollo, who has one more turn after the rival's."""
    players = [{k: v for k, v in it.items() if k != "name"} for it in position["players"]]
    mover, rival = players[position["turn"]], players[1 - position["turn"]]
    seated = [rival, mover] if turns == 1 else [mover | {"house": "apollo"}, rival]
    kept = {name: position[name] for name in ("locations", "banished", "round")}
    last = {"deck": [], "exact_deck": True, "end_triggered": True, "turn": 2 - turns}
    return {"players": seated, **kept, **last}


def _puzzle_at(position: Position, turns: int, used: set[str]) -> Puzzle | None:
    state, solver = state_of(position), Solver(position["turn"], _STEPS[turns])
    margins: dict[str, float] = {}  # by first card; exact only for the two best
    for line in lines_from(solver, state):
        first, floor = line.answers[0], sorted([-inf, -inf, *margins.values()])[-2]
        known = margins.get(first, -inf)
        margins[first] = max(known, solver.margin(line.state, low=max(floor, known)))
    if len(margins) < 3:
        return None
    card, runner_up = sorted(margins, key=lambda card: -margins[card])[:2]
    gap = margins[card] - margins[runner_up]
    if gap < _CLEAR_IDEA or card in used or card == obvious_card(state):
        return None
    if (close := _made_close(position, margins[card], gap)) is None:
        return None
    name = blake2b(json.dumps(close, sort_keys=True).encode(), digest_size=4).hexdigest()
    puzzle, solution = Puzzle(name, 0, (), (), close), []

    def best_answer(view: View) -> str:
        solution.append(_best_answer(view))
        return solution[-1]

    game = puzzle.game()
    views = played_out(game, best_answer)
    puzzle = puzzle._replace(solution=tuple(solution))
    puzzle = puzzle._replace(themes=themes_of(puzzle, views, game))
    if not puzzle.themes or is_dull(puzzle) or is_unfair(puzzle, game) or not is_sound(puzzle):
        return None
    return puzzle._replace(difficulty=difficulty_of(puzzle))


def _made_close(position: Position, margin: float, gap: float) -> Position | None:
    """With Helium added for one player, so that only the best card wins, and by a little."""
    if 0 < margin < gap:
        return position
    surplus = margin - min(gap / 2, 8)
    helium = ceil(abs(surplus) / HELIUM_POINTS - 0.5)
    if helium > _MOST_HELIUM:
        return None
    close, seat = deepcopy(position), position["turn"]
    close["players"][1 - seat if surplus > 0 else seat]["helium"] += helium
    return close


def _best_answer(view: View) -> str:
    decision, state = decision_of(view), sample_world(view, 0)
    state.searching = False
    solver, best, margin = Solver(decision.seat), decision.options[0], -inf
    for option in decision.options:
        if (found := solver.margin(solver.after(state, option), low=max(margin, 0))) > margin:
            best, margin = option, found
    return best
