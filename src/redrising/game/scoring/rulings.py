"""Which of our own rulings on points affect a total: where another reading would change it."""

from dataclasses import replace

from redrising.game.cards import points as p
from redrising.game.cards.catalogue import CARDS, COLOUR_OF
from redrising.game.cards.terms import NEUTRAL_INFLUENCE
from redrising.game.position.facts import BANISHED_AT_START, BANISHED_COUNT
from redrising.game.position.model import Position
from redrising.game.scoring.double_colour import RULING, DoubleColour
from redrising.game.scoring.hand import Settled, settle
from redrising.game.scoring.lines import CompiledLine
from redrising.game.scoring.result import FLIPPER
from redrising.game.scoring.rulebook import rulebook
from redrising.game.scoring.surroundings import Surroundings


def rulings_that_matter(
    position: Position, table: Surroundings, seat: int, hand: Settled
) -> tuple[str, ...]:
    case = _Case(position, table, seat, hand)
    findings = {
        "wildcards_choose_last": case.wildcard_is_pulled_two_ways(),
        "gray_is_both": case.gray_is_both(),
        "orange_name": case.new_name_has_side_effects(),
        "initials": case.article_decides_initials(),
        "independent_lines": case.exception_scores_on_its_own_line(),
        "cancelled_lines": case.penalties_are_picked_apart(),
        "banished_count": case.moment_of_counting_matters(),
        "players_only": case.comparison_is_close(),
        "highest_top": bool(case.asking(p.HighestTopValue)),
        "kept_flip": bool(case.player.hacker) and FLIPPER not in case.cards,
    }
    return tuple(ruling for ruling, matters in findings.items() if matters)


class _Case:
    def __init__(self, position: Position, table: Surroundings, seat: int, hand: Settled) -> None:
        self.position, self.table, self.seat, self.hand = position, table, seat, hand
        self.player = position.players[seat]
        self.cards = self.player.hand
        self.lines = [line for rules in hand.rules for line in rules.lines]
        self.new_names = [name for name in hand.choices.values() if name in CARDS]

    def asking(self, kind: type) -> list[CompiledLine]:
        return [c for c in self.lines if any(isinstance(part, kind) for part in c.line.parts)]

    def met(self, line: CompiledLine) -> bool:
        return self.hand.times(line, self.table, self.seat) > 0

    def wildcard_is_pulled_two_ways(self) -> bool:
        if not any(COLOUR_OF[card] in ("gray", "orange") for card in self.cards):
            return False
        for card, rules in zip(self.cards, self.hand.rules, strict=True):
            alone = settle(self.cards, self.table, self.seat, self.player.wild, for_card=card)
            if alone.bonus_from_hand(rules) > self.hand.bonus_from_hand(rules):
                return True
        return False

    def gray_is_both(self) -> bool:
        colours = {COLOUR_OF[card] for card in self.cards}
        if "gray" not in colours:
            return False
        added = {choice for choice in self.hand.choices.values() if choice not in CARDS}
        if self.asking(p.ColoursInHand) and added - colours:
            return True
        for part in (part for line in self.lines for part in line.line.parts):
            if isinstance(part, p.NothingBut) and colours - {*part.match.colours} == {"gray"}:
                return True
        contrary = rulebook(DoubleColour(not RULING.counts_twice, not RULING.can_hurt))
        other = settle(self.cards, self.table, self.seat, self.player.wild, contrary)
        return _bonus(other) != _bonus(self.hand)

    def new_name_has_side_effects(self) -> bool:
        if not self.new_names:
            return False
        return (
            any(name in self.cards for name in self.new_names)
            or any(self.met(line) for line in self.asking(p.NoInitialTwice))
            or any(
                self.met(line) and {*line.feared} & {*self.new_names} - {*line.wanted}
                for line in self.lines
            )
        )

    def article_decides_initials(self) -> bool:
        renamed = {card: name for card, name in self.hand.choices.items() if name in CARDS}
        names = [CARDS[renamed.get(card, card)].name for card in self.cards]
        printed = {name[0] for name in names}
        without_article = {name.removeprefix("The ")[0] for name in names}
        differ = (len(printed) == len(names)) != (len(without_article) == len(names))
        return differ and bool(self.asking(p.NoInitialTwice))

    def exception_scores_on_its_own_line(self) -> bool:
        for rules in self.hand.rules:
            met = [part for c in rules.lines if self.met(c) for part in c.line.parts]
            matches = [part.match for part in met if isinstance(part, p.With)]
            if any({*one.not_names} & {*other.names} for one in matches for other in matches):
                return True
        return False

    def penalties_are_picked_apart(self) -> bool:
        colours = {c.line.colour for c in self.lines if isinstance(c.line, p.CancelPenalties)}
        spared = (c for c in self.lines if c.tally and colours & {*c.feared} and self.met(c))
        return self.hand.cancels_anything() or any(spared)

    def moment_of_counting_matters(self) -> bool:
        facts = self.table.facts or {}
        now = len(self.table.banished) if self.position.banished_listed else None
        now, then = facts.get(BANISHED_COUNT, now), facts.get(BANISHED_AT_START)
        if now is None or then is None:
            return False
        swapped = {**facts, BANISHED_AT_START: now, BANISHED_COUNT: then}
        return self._reads_otherwise(replace(self.table, facts=swapped))

    def comparison_is_close(self) -> bool:
        influence = self.table.influence
        with_neutral = replace(self.table, influence=[*influence, NEUTRAL_INFLUENCE])
        if len(influence) == 2 and self._reads_otherwise(with_neutral):
            return True
        for part in (part for line in self.lines for part in line.line.parts):
            if part.compares:
                amounts = getattr(self.table, part.reads[0])
                tied_at_nothing = amounts[self.seat] == 0 and amounts.count(0) > 1
                if tied_at_nothing and not (isinstance(part, p.Most) and max(amounts)):
                    return True
        return False

    def _reads_otherwise(self, other: Surroundings) -> bool:
        readings = (read for rules in self.hand.rules for read in rules.on_table)
        return any(read(other, self.seat) != read(self.table, self.seat) for read in readings)


def _bonus(hand: Settled) -> int:
    return sum(hand.bonus_from_hand(rules) for rules in hand.rules)
