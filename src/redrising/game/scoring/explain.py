"""Every point of a result, line by line, as data. The `text` package words it."""

from dataclasses import dataclass

from redrising.game.cards import points as p
from redrising.game.cards.catalogue import VALUE_OF
from redrising.game.position.model import Position
from redrising.game.scoring.hand import Settled, settle
from redrising.game.scoring.lines import CompiledLine
from redrising.game.scoring.needs import FACTS_OF_LINES, FLIP, is_listed, lacks_flip
from redrising.game.scoring.result import PARTS, player_result, winners
from redrising.game.scoring.rulebook import line_points
from redrising.game.scoring.rulings import rulings_that_matter
from redrising.game.scoring.surroundings import Surroundings
from redrising.game.scoring.tracks import FREE_CARDS, INFLUENCE_RATES, influence_rank


@dataclass(frozen=True, slots=True)
class LineScore:
    line: p.Line
    met: bool  # a counting line is met from 1; a cancelling line, when it cancels something
    count: int | None  # for a counting line
    points: int
    cancelled: bool  # met, but worth 0
    missing: str | None  # the fact that it asks for and the position leaves out


@dataclass(frozen=True, slots=True)
class CardScore:
    id: str
    value: int
    bonus: int  # the lines' points, and Hacker's flip
    choice: str | None  # a Gray's added colour or an Orange's new name
    pinned: bool
    lines: tuple[LineScore, ...]  # in the order of `Card.points`


@dataclass(frozen=True, slots=True)
class PlayerScore:
    seat: int
    name: str
    total: int
    core: int
    bonus: int
    fleet: int
    helium: int
    sovereign: int
    influence: int
    excess: int
    fleet_space: int
    helium_tokens: int
    influence_tokens: int
    influence_rank: int  # 0 for the highest amount, 1 for the next-highest, 2 for any other
    influence_rate: int
    excess_cards: int
    flip: str | None
    flip_points: int
    cards: tuple[CardScore, ...]
    missing: tuple[str, ...]  # while there are any, the total is incomplete
    rulings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    players: tuple[PlayerScore, ...]
    winners: tuple[int, ...]
    tied: tuple[int, ...]  # all with the top total; more than `winners` when the token decided

    @property
    def complete(self) -> bool:
        return not any(player.missing for player in self.players)


def explain(position: Position, *, rulings: bool = False) -> Explanation:
    """With `rulings`, also finds which of our own rulings affect each total, which is slower."""
    table = Surroundings.of(position)
    players = tuple(_seat(position, table, seat, rulings) for seat in range(len(position.players)))
    totals = [player.total for player in players]
    return Explanation(
        players, tuple(winners(totals, table.sovereign)), tuple(winners(totals, None))
    )


def explain_seat(position: Position, seat: int, *, rulings: bool = False) -> PlayerScore:
    return _seat(position, Surroundings.of(position), seat, rulings)


def _seat(position: Position, table: Surroundings, seat: int, rulings: bool) -> PlayerScore:
    player = position.players[seat]
    hand = settle(player.hand, table, seat, player.wild)
    result = player_result(player, table, seat, hand)
    cards = []
    for entry, rules in zip(result["cards"], hand.rules, strict=True):
        card = entry["id"]
        lines = tuple(
            _line(line, hand, table, seat, _first_missing(position, table, keys))
            for line, keys in zip(rules.lines, FACTS_OF_LINES[card], strict=True)
        )
        pinned = card in player.wild
        cards.append(CardScore(card, entry["value"], entry["bonus"], entry["as"], pinned, lines))
    missing = [line.missing for card in cards for line in card.lines if line.missing]
    rank = influence_rank(table.influence, seat)
    return PlayerScore(
        seat=seat,
        **{key: result[key] for key in ("name", "total", *PARTS)},
        fleet_space=player.fleet,
        helium_tokens=player.helium,
        influence_tokens=player.influence,
        influence_rank=rank,
        influence_rate=INFLUENCE_RATES[rank],
        excess_cards=max(0, len(player.hand) - FREE_CARDS),
        flip=player.hacker,
        flip_points=VALUE_OF[player.hacker] if player.hacker else 0,
        cards=tuple(cards),
        missing=(*dict.fromkeys(missing), *([FLIP] if lacks_flip(player) else [])),
        rulings=rulings_that_matter(position, table, seat, hand) if rulings else (),
    )


def _first_missing(position: Position, table: Surroundings, keys: list[str]) -> str | None:
    stated = table.facts or {}
    return next((key for key in keys if key not in stated and not is_listed(position, key)), None)


def _line(
    compiled: CompiledLine, hand: Settled, table: Surroundings, seat: int, missing: str | None
) -> LineScore:
    line = compiled.line
    if isinstance(line, p.CancelPenalties):
        return LineScore(line, hand.cancels_anything(), None, 0, False, None)
    times = hand.times(compiled, table, seat)
    cancelled = bool(times and hand.state & compiled.cancelled_by)
    count = times if isinstance(line, p.Per) else None
    points = 0 if cancelled else line_points(line, times)
    return LineScore(line, times > 0, count, points, cancelled, missing)
