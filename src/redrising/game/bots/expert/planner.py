"""Plans a turn: a wide search lists the plays, and the best few get a closer look.

The closer look samples more of the unseen cards. Then the plays that are still close are played on
in guessed worlds, and the network's forecast is corrected by the result.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from redrising.game.bots.choosing import decision_of, stable_hash
from redrising.game.bots.expert.guessing import Guess
from redrising.game.bots.expert.lookahead import Lookahead, Trial
from redrising.game.bots.expert.search import Breadth, TreeSearch, run
from redrising.game.bots.expert.tree import Node
from redrising.game.bots.expert.weights import Weights
from redrising.game.bots.value.card_index import Array
from redrising.game.bots.worlds import known_cards, sample_world
from redrising.game.engine.machine import answer
from redrising.game.engine.state import State
from redrising.game.engine.view import View

_MOST_TURNS_AHEAD = 4
_ROUNDS_LEFT_TO_PLAY_AHEAD = {2: inf, 3: 5, 4: 3}  # by players; any earlier, it tells too little
_ALIKE_POINTS = 0.6  # plays that a heat moves apart by less are too alike for another to matter
_GUESSES_WORTH_THE_NETWORK = 1.8  # with so many, half of the error that they find is real
_GOLDEN_RATIO = 0.618  # its multiples spread evenly, however many are taken


class Heat(NamedTuple):
    """A round of the race between plays."""

    plays: int  # how many take part
    slack: float  # how far behind the best they may be, in points
    guesses: int  # the worlds that each has been played on in by its end


class Depth(NamedTuple):
    """A planner's effort."""

    wide: Breadth  # for listing the plays
    close: Breadth  # for a closer look at one
    ahead: Breadth  # for the turns that follow
    plays: int  # how many get a closer look
    alike: int  # of those, how many may begin with the same answer
    slack: float  # and how far they may be behind the best that risks nothing, in points
    heats: tuple[Heat, ...]


class Play(NamedTuple):
    answers: tuple[str, ...]  # up to the turn's end, or the first moment something hidden shows
    value: float  # the lead, in points, that would be as good
    win_chance: float
    premium: float = 0.0  # for hurrying the end of an overlong game


class Planner:
    """Ranks the plays that start with `beginning`, keeping at least `openings` first answers."""

    def __init__(
        self,
        view: View,
        seed: int,
        weights: Weights,
        depth: Depth,
        beginning: tuple[str, ...] = (),
        openings: int = 1,
    ) -> None:
        self.seat = decision_of(view).seat
        self.root = sample_world(view, seed)
        self.weights = weights
        self.depth = depth
        self._openings = openings
        self._seed = stable_hash(seed, view.round, view.turn)
        wide = depth.wide._replace(openings=max(depth.wide.openings, openings))
        self._wide = TreeSearch(self.root, known_cards(self.root, self.seat), wide, beginning)
        run([self._wide], weights, every_opening=openings > 1)
        self.shortlist = _shortlist(self._wide.tree, depth, openings)

    def choice(self) -> str:
        """The plays race until those that are left agree on the first answer."""
        if len({answers[0] for answers in self.shortlist}) == 1:
            return self.shortlist[0][0]
        searches = self._closer_looks()
        plays = self._valued(searches, 0)
        for heat in self.depth.heats:
            kept = _contenders(plays, heat)
            if len({plays[number].answers[0] for number in kept}) == 1:
                break
            searches, before = [searches[n] for n in kept], [plays[n].value for n in kept]
            plays = self._valued(searches, heat.guesses)
            if np.ptp([play.value for play in plays] - np.array(before)) < _ALIKE_POINTS:
                break
        return max(plays, key=_merit).answers[0]

    def plays(self) -> list[Play]:
        """The plays that last through every heat. A value does not depend on the other plays."""
        searches = self._closer_looks()
        plays = self._valued(searches, 0)
        for heat in self.depth.heats:
            kept = sorted({*_contenders(plays, heat), *_best_by_opening(plays)[: self._openings]})
            searches = [searches[number] for number in kept]
            plays = self._valued(searches, heat.guesses)
        return plays

    def _closer_looks(self) -> list[TreeSearch]:
        searches = [self._wide.narrowed(self.depth.close, answers) for answers in self.shortlist]
        run(searches, self.weights)
        return searches

    def _valued(self, searches: list[TreeSearch], guesses: int) -> list[Play]:
        ends = [search.tree.leaves() for search in searches]
        corrections = self._corrections(ends, guesses)
        return [self._play(*each) for each in zip(searches, ends, corrections, strict=True)]

    def _play(self, search: TreeSearch, ends: list[tuple[Node, float]], correction: Array) -> Play:
        outcomes = search.outcomes[[leaf.outcome for leaf, _ in ends]] + correction
        shares = np.array([share for _, share in ends])
        leads = search.leads(self.weights, outcomes) + [leaf.pending for leaf, _ in ends]
        # Chances are averaged, not leads: so a seat that is behind gambles, and a leader does not.
        rivals = len(self.root.hands) - 1
        log_odds = leads / search.scale - np.log(rivals)
        wins, losses = (
            np.logaddexp.reduce(np.log(shares) - np.logaddexp(0, sign * log_odds))
            for sign in (-1, 1)
        )
        value = (wins - losses + np.log(rivals)) * search.scale
        premium = sum([share * search.premium(leaf.state) for leaf, share in ends])
        return Play(search.tree.answers(), round(float(value), 6), float(np.exp(wins)), premium)

    def _corrections(self, ends: list[list[tuple[Node, float]]], guesses: int) -> Array:
        """[play, outcome]: how far playing on differs from the network's forecast."""
        corrections: Array = np.zeros((len(ends), len(self.root.hands) + 1))
        plays, trials = [], []
        for number in range(guesses):
            guess = None
            for play, leaves in enumerate(ends):
                leaf = _leaf_at(leaves, (0.5 + number * _GOLDEN_RATIO) % 1)
                if turns := self._turns_ahead(leaf.state):
                    guess = guess or Guess(self.root, self.seat, self._seed + number)
                    world = guess.world(leaf.state)
                    if leaf.closing:
                        answer(world, leaf.closing)
                    plays.append(play)
                    trials.append(Trial(world, guess.seed, turns))
        if trials:
            errors = Lookahead(self.weights, self.depth.ahead, self._seed).errors(trials)
            np.add.at(corrections, plays, errors)
        return corrections / (guesses + _GUESSES_WORTH_THE_NETWORK)

    def _turns_ahead(self, state: State) -> int:
        """To the end if it is near, or else up to the seat's next turn and through it."""
        players = len(state.hands)
        if self.root.phase != "play":
            return 0
        if state.end_triggered and (state.extra_turn or players - state.turn <= _MOST_TURNS_AHEAD):
            return _MOST_TURNS_AHEAD + 1  # which leaves room for the END abilities
        rounds_left = self._wide.outcomes[0, -1]
        return players * (round(float(rounds_left), 6) < _ROUNDS_LEFT_TO_PLAY_AHEAD.get(players, 0))


def _merit(play: Play) -> float:
    return play.value + play.premium


def _ranking(plays: list[Play]) -> list[int]:
    return sorted(range(len(plays)), key=lambda number: -_merit(plays[number]))


def _best_by_opening(plays: list[Play]) -> list[int]:
    best: dict[str, int] = {}
    for number in _ranking(plays):
        best.setdefault(plays[number].answers[0], number)
    return list(best.values())


def _contenders(plays: list[Play], heat: Heat) -> list[int]:
    """The best plays' numbers. Where the game is as good as decided, they must be closer."""
    ranked = _ranking(plays)
    best = plays[ranked[0]]
    slack = heat.slack * 2 * abs(best.win_chance * (1 - best.win_chance)) ** 0.5
    return [n for n in ranked[: heat.plays] if _merit(best) - _merit(plays[n]) <= slack]


def _shortlist(tree: Node, depth: Depth, openings: int) -> list[tuple[str, ...]]:
    ranked = sorted(tree.plays(), key=lambda play: -play[0])
    # A few worlds can make a gamble look far too good, so it sets no standard.
    standard = next((value for value, _, is_sure in ranked if is_sure), ranked[0][0])
    chosen: list[tuple[str, ...]] = []
    firsts: list[str] = []
    for value, answers, _ in ranked:
        alike = firsts.count(answers[0])
        close = len(chosen) < depth.plays and value >= standard - depth.slack
        if (close and alike < depth.alike) or (not alike and len(set(firsts)) < openings):
            chosen.append(answers)
            firsts.append(answers[0])
    return chosen


def _leaf_at(leaves: list[tuple[Node, float]], quantile: float) -> Node:
    reached = np.cumsum([share for _, share in leaves])
    return leaves[int(np.searchsorted(reached, quantile))][0]
