"""The first release's expert: it searches to the end of the turn, and a network values the tables.

Its games are pinned by a test. It must stay as it is, or no earlier measurement can be compared.
"""

from pathlib import Path

import numpy as np

from redrising.game.bots.choosing import decision_of, way_out
from redrising.game.bots.greedy import OwnTotal
from redrising.game.bots.judging import Effort, Judge
from redrising.game.bots.search import Search
from redrising.game.bots.totals import UNSEEN_CARD_POINTS, hurry, own_total
from redrising.game.bots.value.features import features, stages
from redrising.game.bots.value.network import BASICS, Network, one_thread, shipped
from redrising.game.bots.value.sight import Sights, TableObserver
from redrising.game.bots.worlds import imagine, known_cards
from redrising.game.cards.catalogue import CARDS
from redrising.game.engine.state import State
from redrising.game.engine.view import View
from redrising.game.scoring.tracks import SOVEREIGN_POINTS

EFFORT = Effort(plays=40, alike=4, slack=24.0, worlds=5, draws=16)
EDGE = 0.5  # it takes its opponents to be halfway between itself and greedy
_USUAL_STEP_POINTS = 3.5  # of any track


class Foresight(Judge):
    """Values a table by the chance of winning from it, told as the lead that gives that chance.

    The same lead is safer when less can still happen, so a leader hurries and the others stall.
    """

    def __init__(self, root: State, seat: int, network: Network, edge: float = 0.0) -> None:
        super().__init__(seat)
        self.network = network
        self.edge = edge
        self.players = len(root.hands)
        # Fixed here, so that a card that turns up in a sampled hand never counts as knowledge.
        self.known = known_cards(root, seat)
        self.par = float(network.par[self.players])
        self.root = root
        stage = int(stages(self._sights([root]))[0])
        weights: list[float] = network.shortcut[int(self.players > 2), stage].tolist()
        basics, cards = weights[:BASICS], weights[BASICS:]
        self._own, rivals, self._helium, self._fleet, self._influence, self._token = basics
        self._rival = rivals / (self.players - 1)
        self._held = dict(zip(CARDS, cards[: len(CARDS)], strict=True))
        self._on_top = dict(zip(CARDS, cards[len(CARDS) :], strict=True))

    def rough(self, state: State) -> float:
        seat = self.seat
        helium, fleet, influence = state.helium[seat], state.fleet[seat], state.influence[seat]
        value = self._own * own_total(state, seat) + hurry(state, seat)
        value += self._helium * helium + self._fleet * fleet + self._influence * influence
        for card in state.hands[seat]:
            value += self._held[card]
        for stack in state.stacks.values():
            if stack and stack[-1] not in state.face_down:
                value += self._on_top[stack[-1]]
        steps = sum(state.helium) + sum(state.fleet) + sum(state.influence)
        rivals = _USUAL_STEP_POINTS * (steps - helium - fleet - influence)
        rivals += UNSEEN_CARD_POINTS * (sum(map(len, state.hands)) - len(state.hands[seat]))
        if state.sovereign == seat:
            value += self._token
        elif state.sovereign is not None:
            rivals += SOVEREIGN_POINTS
        return value + self._rival * rivals

    def values(self, states: list[State]) -> list[float]:
        with one_thread():
            seen = features(self._sights([self.root, *states]), self.edge)
            leads, rounds = self.network.foresee(seen)
        scales = self.network.scale(rounds, seen.unknown)
        leads = self.par + (leads[1:] - self.par) * scales[0] / scales[1:]
        leads += [hurry(state, self.seat) for state in states]
        values: list[float] = np.round(leads, 6).tolist()
        return values

    def _sights(self, states: list[State]) -> Sights:
        observer = TableObserver(self.players)
        for state in states:
            observer.look(state, self.seat, self.known)
        return observer.sights()


class Expert1Bot:
    def __init__(
        self,
        seed: int = 0,
        network: Network | None = None,
        effort: Effort = EFFORT,
        edge: float = EDGE,
    ) -> None:
        self.seed = seed
        self.network = network or shipped()
        self.effort = effort
        self.edge = edge

    def search(self, view: View) -> Search:
        seat, root = decision_of(view).seat, imagine(view, self.seed)
        if view.phase != "play":  # once scoring has begun there is no future to foresee
            return Search(root, OwnTotal(seat), self.effort)
        return Search(root, Foresight(root, seat, self.network, self.edge), self.effort)

    def choose(self, view: View) -> str:
        return way_out(view, self.seed) or self.search(view).choice()


def with_weights(path: Path, seed: int) -> Expert1Bot:
    return Expert1Bot(seed, Network.load(path))
