"""Looks through the ways to finish a turn, and has the network value them in a few batches.

1. The table as it stands tells which openings are promising, and what each card is worth.
2. Those are played out up to the closing gain. A gain is played once for each hand, and what it
   added there is its estimate everywhere else.
3. The best estimates are played out, through the die and the Houses.

Where something hidden shows, a play splits into sampled worlds, each with choices of its own.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from redrising.game.bots.expert.network import (
    SCOUT,
    Forecast,
    odds_scale,
    predict,
)
from redrising.game.bots.expert.tree import Node
from redrising.game.bots.expert.weights import Weights
from redrising.game.bots.greedy import OwnTotal
from redrising.game.bots.pruning import worth_trying
from redrising.game.bots.replies import after
from redrising.game.bots.totals import UNSEEN_CARD_POINTS, ending_bonus
from redrising.game.bots.value.card_index import INDEX, Array
from redrising.game.bots.value.encoding import TableEncoder
from redrising.game.bots.worlds import redealt, revealed_something, unseen_cards
from redrising.game.cards.terms import DIE_FACES
from redrising.game.engine.decision import Decision
from redrising.game.engine.memory import knows
from redrising.game.engine.state import State

_PENDING_POINTS = 3.0  # for a roll or a House's choice that an estimate stops short of
_GAINS_FOR_A_DRAW = 3  # what playing out a draw costs
_GAMBLE_POINTS = 4.0  # the most that one world of a gamble may add to the root's forecast
_HURRY_FROM_ROUND = 25  # only so that a game on a barren table ends too
_FOR_THE_HAND = frozenset({"take", "tuck", "return", "redeploy"})
_FROM_THE_HAND = frozenset({"discard", "surrender"})


class Breadth(NamedTuple):
    """A search's effort. It is counted in work, never in time, so that a seed repeats a game."""

    openings: int  # how many of the hand's cards and Scout are tried
    branches: int  # bounds the product of the numbers of options along a play, after its opening
    worlds: int  # samples of the unseen cards when one shows; odd, so that one is the median
    draws: int  # samples for a closing gain from the deck; a multiple of the die's faces
    gains: int  # how many estimated closing gains are played out in a pass
    slack: float  # and how far behind the best they may be, in points
    passes: int
    pool: int = 1  # each world is the middle one of this many, which steadies a gamble's value
    shared_gains: bool = False  # a gain is estimated for one hand of each size, not for every hand


class TreeSearch:
    """One seat's search, carried out by `run`. Other hands show the `known` cards, or all."""

    def __init__(
        self,
        root: State,
        known: frozenset[str] | None,
        breadth: Breadth,
        beginning: tuple[str, ...] = (),
    ) -> None:
        assert root.decision is not None
        self.seat = root.decision.seat
        self.root = root
        self.known = known
        self.breadth = breadth
        self.beginning = beginning  # the answers that every play must begin with
        self.noise: dict[str, float] = {}  # added to the openings' values, to explore
        self.tree = Node(root)
        self.outcomes: Array = np.zeros((0, len(root.hands) + 1), np.float32)
        self._judge = OwnTotal(self.seat)
        self._batch = TableEncoder(0)
        self._unvalued: list[Node] = []
        self._sums: list[int] = []  # three rows a, b, c for each leaf: its outcome is a + b - c
        self._gains: dict[tuple[object, str, tuple[str, ...]], tuple[int, int, float]] = {}
        self._draws: list[Node] = []  # estimated gains of an unseen card from the deck
        self._drawn: dict[tuple[str, ...], Node] = {}  # those played out: one for a hand
        self._row = 0
        self._ceiling = 0.0  # the value of a gamble at its best, whose outcome is row 1
        self.unknown = self.scale = 0.0  # at the root
        self.card_values: Array = np.zeros(0)
        self._own_card_values: list[float] = []
        self._rival_card_values: list[float] = []
        self._opening_values: list[float] = []
        self._unseen: list[str] = []  # from the least wanted to the most

    def narrowed(self, breadth: Breadth, beginning: tuple[str, ...]) -> "TreeSearch":
        """A new search of the same table that reuses this one's forecast for the root."""
        search = TreeSearch(self.root, self.known, breadth, beginning)
        search.outcomes, search.unknown, search.scale = self.outcomes[:1], self.unknown, self.scale
        search._own_card_values, search._rival_card_values, search._opening_values = (
            self._own_card_values,
            self._rival_card_values,
            self._opening_values,
        )
        return search

    # What `run` calls, in this order

    def show_root(self, batch: TableEncoder) -> None:
        self._row = batch.add(self.root, self.seat, self.known)

    def read_root(self, weights: Weights, forecast: Forecast) -> None:
        row = self._row
        self.outcomes = forecast.outcome[row : row + 1]
        self.unknown = float(forecast.unknown[row])
        self.scale = float(odds_scale(np, weights, self.outcomes, forecast.unknown[row])[0])
        self.card_values = forecast.card_values[row]
        self._own_card_values = self.card_values[self.seat].tolist()
        self._rival_card_values = self.card_values[self.root.opponents(self.seat)[0]].tolist()
        self._opening_values = forecast.openings[row].tolist()
        if self.breadth.worlds == 1:
            self.outcomes = self.outcomes.repeat(2, axis=0)
            self.outcomes[1, self.seat] += _GAMBLE_POINTS
            self.outcomes[1, -1] -= 1 / len(self.root.hands)
            self._ceiling = round(float(self.leads(weights, self.outcomes)[1]), 6)

    def grow(self, batch: TableEncoder) -> None:
        self._batch = batch
        mine, root = self._own_card_values, self.root
        self._unseen = sorted(unseen_cards(root, self.seat), key=lambda card: mine[INDEX[card]])
        if self._unseen:
            root = self._on_top(root, self._unseen[len(self._unseen) // 2])
        self.tree = self._node(root, None, 1, 0, self.beginning)

    def read_leaves(self, weights: Weights, forecast: Forecast) -> None:
        if self._unvalued:
            parts = forecast.outcome[self._sums]
            self._value(weights, self._unvalued, parts[0::3] + (parts[1::3] - parts[2::3]))
            for leaf in self._unvalued:
                leaf.first_outcome = leaf.outcome
            self._unvalued, self._sums = [], []
            self._correct_draws(weights)

    def refine(self, batch: TableEncoder, every_opening: bool) -> None:
        self._batch = batch
        for tree in self.tree.children if every_opening else [self.tree]:
            found: list[tuple[float, Node]] = []
            tree.estimates(0.0, self.breadth.slack, found)
            found.sort(key=lambda pair: pair[0] + pair[1].depth)
            room = self.breadth.gains
            for _, leaf in found:
                if room <= 0:
                    break
                hand = leaf.state.hands[self.seat]
                if not self._is_unseen_draw(leaf.state, leaf.closing):
                    room -= 1
                    self._play_out(leaf)
                elif hand not in self._drawn and not (leaf.depth and self._drawn):
                    room -= _GAINS_FOR_A_DRAW
                    self._drawn[hand] = leaf
                    self._play_out(leaf)

    def _value(self, weights: Weights, leaves: list[Node], outcomes: Array) -> None:
        values: list[float] = self.leads(weights, outcomes).round(6).tolist()
        first = len(self.outcomes)
        for index, leaf in enumerate(leaves):
            leaf.value = values[index] + leaf.pending + self.premium(leaf.state)
            leaf.outcome = first + index
        self.outcomes = np.concatenate([self.outcomes, outcomes])
        self.tree.back_up()

    def _correct_draws(self, weights: Weights) -> None:
        """Shifts the draws that are only estimated by the error seen in those played out."""
        left = [leaf for leaf in self._draws if leaf.closing]
        if left and self._drawn:
            errors = {
                hand: self.expected(node) - self.outcomes[node.first_outcome]
                for hand, node in self._drawn.items()
            }
            usual = sum(errors.values()) / len(errors)
            outcomes = self.outcomes[[leaf.first_outcome for leaf in left]]
            outcomes += np.array([errors.get(leaf.state.hands[self.seat], usual) for leaf in left])
            for leaf in left:
                leaf.pending = 0.0
            self._value(weights, left, outcomes)

    # Results

    def leads(self, weights: Weights, outcomes: Array) -> Array:
        """The seat's log-odds of winning, scaled to points of lead at the root.

        The same lead is safer when less can still happen, so a leader hurries the end.
        """
        scale = odds_scale(np, weights, outcomes, np.array(self.unknown))
        strengths = outcomes[:, :-1] / scale[:, None]
        own = strengths[:, self.seat].copy()
        strengths[:, self.seat] = -np.inf
        rivals = np.logaddexp.reduce(strengths, axis=1) - np.log(len(self.root.hands) - 1)
        leads: Array = (own - rivals) * self.scale
        return leads

    def expected(self, node: Node) -> Array:
        """The outcome of the best play from this node."""
        leaves = node.leaves()
        outcomes = self.outcomes[[leaf.outcome for leaf, _ in leaves]]
        outcome: Array = np.array([share for _, share in leaves]) @ outcomes
        return outcome

    # Growing the tree

    def _node(
        self, state: State, previous: str | None, branches: int, depth: int, forced: tuple[str, ...]
    ) -> Node:
        decision = state.decision
        if decision is not None and decision.kind == "die":
            node = Node(state)
            for face in DIE_FACES:
                node.children.append(self._child(state, face, branches * 2, depth + 1, ()))
            return node
        if decision is None or decision.seat != self.seat:
            return self._leaf(state, self._add(state), 0, 0, 0.0)
        if forced and forced[0] in decision.options:
            node = Node(state, forced[:1])
        else:
            node, forced = Node(state, self._options(state, decision, previous, branches)), ()
        if decision.kind == "gain":
            row = self._add(state)
            node.children = [self._estimate(state, row, option, depth) for option in node.options]
            return node
        if previous is not None or decision.kind != "turn":
            branches *= len(node.options)
        node.children = [self._child(state, o, branches, depth, forced[1:]) for o in node.options]
        return node

    def _child(
        self, state: State, option: str, branches: int, depth: int, forced: tuple[str, ...]
    ) -> Node:
        assert state.decision is not None
        kind, outcome = state.decision.kind, after(state, option, self.seat)
        if not revealed_something(state, outcome, self.seat):
            return self._node(outcome, kind, branches, depth, forced)
        count = 1 if depth else self.breadth.worlds
        worlds = self._worlds(state, option, outcome) if count > 1 else [outcome]
        node = Node(state)
        node.is_sure = False
        if count == 1 and not depth and option != "scout":
            node.ceiling, node.outcome = self._ceiling, 1
        branches *= min(count, 2)
        node.children = [self._node(world, "", branches, depth + 1, ()) for world in worlds]
        return node

    def _worlds(self, state: State, option: str, usual: State) -> list[State]:
        """Equally likely results of an option that shows something. `usual` joins the pool."""
        pool = 1 if option == "scout" else self.breadth.pool
        count, unseen, worlds = self.breadth.worlds * pool, unseen_cards(state, self.seat), [usual]
        for number, card in enumerate(self._sample(count)):
            if number != count // 2:
                world = redealt(state, unseen, unseen.index(card) if card in unseen else number)
                world.draws += number + 1
                worlds.append(after(world, option, self.seat))
        if pool == 1:
            return worlds
        worlds.insert(count // 2, worlds.pop(0))
        return sorted(worlds, key=self._lead_in_cards)[pool // 2 :: pool]

    def _lead_in_cards(self, state: State) -> float:
        """Roughly how much better the seat's hand is than a rival's."""
        own = sum([self._own_card_values[INDEX[card]] for card in state.hands[self.seat]])
        rivals = [
            self._rival_card_values[INDEX[card]]
            if self.known is None or card in self.known
            else UNSEEN_CARD_POINTS
            for rival in state.opponents(self.seat)
            for card in state.hands[rival]
        ]
        return round(own - sum(rivals) / (len(state.hands) - 1), 6)

    def _options(
        self, state: State, decision: Decision, previous: str | None, branches: int
    ) -> tuple[str, ...]:
        kind = decision.kind
        if kind == "gain" or kind == "scout":
            return decision.options
        if kind == "turn":
            room = self.breadth.openings if previous is None else 2
            promise, noise = self._opening_values, self.noise
            scores = {o: promise[INDEX.get(o, SCOUT)] + noise.get(o, 0.0) for o in decision.options}
            return tuple(sorted(scores, key=lambda option: -scores[option])[:room])
        options = worth_trying(state, self._judge, previous, 1, False)
        room = max(2, self.breadth.branches // branches)
        if previous is None or len(options) <= room:
            return options
        cards = [option for option in options if option in INDEX]
        others = [option for option in options if option not in INDEX]
        tops = [stack[-1] for stack in state.stacks.values() if stack]
        if kind in _FOR_THE_HAND or kind in _FROM_THE_HAND:
            cards.sort(
                key=lambda card: self._own_card_values[INDEX[card]], reverse=kind in _FOR_THE_HAND
            )
        else:
            cards.sort(
                key=lambda card: -self._rival_card_values[INDEX[card]] - 100 * (card in tops)
            )
        return tuple(cards[:room] + others[-room:])

    def _estimate(self, state: State, row: int, option: str, depth: int) -> Node:
        pile = state.deck[:1] if option == "deck" else state.stacks[option][-2:]
        blind = self._is_unseen_draw(state, option)
        hand = state.hands[self.seat]
        key = (len(hand) if self.breadth.shared_gains else hand, option, () if blind else pile)
        gain = self._gains.get(key)
        if gain is None:
            start = self._usual_draw(state) if blind else state
            outcome = after(start, option, self.seat)
            pending = outcome.decision is not None and outcome.decision.kind != "turn_over"
            hurried = self.premium(outcome) - self.premium(state)
            gain = self._gains[key] = (self._add(outcome), row, _PENDING_POINTS * pending + hurried)
            if not pending and not revealed_something(state, outcome, self.seat):
                return self._leaf(outcome, gain[0], 0, 0, 0.0)
        leaf = self._leaf(state, row, gain[0], gain[1], gain[2])
        leaf.closing, leaf.depth = option, depth
        if blind:
            self._draws.append(leaf)
        return leaf

    def _is_unseen_draw(self, state: State, gain: str | None) -> bool:
        return gain == "deck" and not knows(state, self.seat, state.deck[0])

    def _play_out(self, leaf: Node) -> None:
        state, option = leaf.state, leaf.closing
        assert option is not None
        leaf.closing = None
        branches = self.breadth.branches // 8
        if not self._is_unseen_draw(state, option):
            leaf.children = [self._child(state, option, branches, leaf.depth + 1, ())]
            return
        draws = len(DIE_FACES) if leaf.depth else self.breadth.draws
        # Each sampled card meets one face of the die, in an order that favours no face.
        for number, card in enumerate(self._sample(draws)):
            rolling = after(self._on_top(state, card), option, self.seat)
            face = DIE_FACES[(number if number // 6 % 2 else -1 - number) % len(DIE_FACES)]
            leaf.children.append(self._child(rolling, face, 2 * branches, 1, ()))

    def _leaf(self, state: State, row: int, plus: int, minus: int, pending: float) -> Node:
        leaf = Node(state)
        leaf.pending = pending
        self._unvalued.append(leaf)
        self._sums += [row, plus, minus]
        return leaf

    def _add(self, state: State) -> int:
        return self._batch.add(state, self.seat, self.known)

    def premium(self, state: State) -> float:
        return ending_bonus(state, self.seat) if self.root.round >= _HURRY_FROM_ROUND else 0.0

    def _sample(self, count: int) -> list[str]:
        """Unseen cards, evenly spread from the least wanted to the most."""
        cards = self._unseen or [""]
        return [cards[(2 * n + 1) * len(cards) // (2 * count)] for n in range(count)]

    def _usual_draw(self, state: State) -> State:
        for card in self._unseen[len(self._unseen) // 2 :]:
            if not knows(state, self.seat, card):
                return self._on_top(state, card)
        return state

    def _on_top(self, state: State, card: str) -> State:
        """A world whose deck begins with this card, if for all that the seat knows it could."""
        top = state.deck[0] if state.deck else card
        if top == card or top not in self._unseen or knows(state, self.seat, top):
            return state
        return state if knows(state, self.seat, card) else redealt(state, [top, card], 1)


def run(searches: Sequence[TreeSearch], weights: Weights, every_opening: bool = False) -> None:
    """Carries out searches of one breadth and number of players, sharing the network's batches."""
    players = len(searches[0].root.hands)
    if unread := [search for search in searches if not len(search.outcomes)]:
        batch = TableEncoder(players)
        for search in unread:
            search.show_root(batch)
        forecast = predict(weights, batch.encoded(), with_openings=True)
        for search in unread:
            search.read_root(weights, forecast)
    for step in range(1 + searches[0].breadth.passes):
        batch = TableEncoder(players)
        for search in searches:
            if step:
                search.refine(batch, every_opening)
            else:
                search.grow(batch)
        if not batch.count:
            return
        forecast = predict(weights, batch.encoded())
        for search in searches:
            search.read_leaves(weights, forecast)
