"""The ways that a turn can go, as a tree of choices and chances."""

from math import inf

from redrising.game.engine.state import State

_UNTRIED = 1.0  # points off an estimated closing gain, since the best of many estimates is too high


class Node:
    """A choice among `options`, or equally likely `children`, or a leaf with none."""

    def __init__(self, state: State, options: tuple[str, ...] = ()) -> None:
        self.state = state
        self.options = options
        self.children: list[Node] = []
        self.value = 0.0  # in points, to the searching seat
        self.outcome = -1  # a leaf's row among the search's forecasts
        self.first_outcome = -1  # before any correction
        self.closing: str | None = None  # a closing gain from `state` that is only estimated
        self.pending = 0.0  # the points in an estimate's value that its forecast leaves out
        self.ceiling = inf  # a chance with too few worlds is worth no more, and has that `outcome`
        self.is_sure = True  # false where a few sampled worlds stand for all that may show
        self.depth = 0  # how many chance nodes lie above it

    def back_up(self) -> float:
        if not self.children:
            return self.value - _UNTRIED if self.closing else self.value
        values = [child.back_up() for child in self.children]
        self.value = max(values) if self.options else min(sum(values) / len(values), self.ceiling)
        return self.value

    def best(self) -> int:
        """The index of the best option."""
        values = [
            child.value - _UNTRIED if child.closing else child.value for child in self.children
        ]
        return values.index(max(values))

    def answers(self) -> tuple[str, ...]:
        """The best play from here, up to the turn's end or the moment when something shows."""
        if not self.options:
            return ()
        best = self.best()
        return (self.options[best], *self.children[best].answers())

    def plays(self) -> list[tuple[float, tuple[str, ...], bool]]:
        """Every play from here, with its value, and whether it avoids every gamble."""
        if not self.options:
            return [(self.value - _UNTRIED if self.closing else self.value, (), self.is_sure)]
        return [
            (value, (option, *rest), is_sure)
            for option, child in zip(self.options, self.children, strict=True)
            for value, rest, is_sure in child.plays()
        ]

    def leaves(self, share: float = 1.0) -> "list[tuple[Node, float]]":
        """Where the best play from here may end, and how likely each is."""
        if self.options:
            return self.children[self.best()].leaves(share)
        if not self.children or self.value == self.ceiling:
            return [(self, share)]
        return [
            leaf for child in self.children for leaf in child.leaves(share / len(self.children))
        ]

    def estimates(self, behind: float, slack: float, found: "list[tuple[float, Node]]") -> None:
        """Collects the estimated leaves whose plays are at most `slack` behind the best."""
        if self.closing:
            found.append((behind, self))
        for child in self.children:
            gap = behind + max(self.value - child.value, 0.0) if self.options else behind
            if gap <= slack:
                child.estimates(gap, slack, found)
