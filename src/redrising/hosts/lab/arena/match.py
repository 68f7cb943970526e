"""Which bot sits where in which deal, and the playing of one game."""

import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple, Self

from redrising.errors import RedRisingError
from redrising.game.bots import Bot
from redrising.game.cards.terms import MAX_PLAYERS, MIN_PLAYERS
from redrising.game.engine.game import Game
from redrising.game.position.values import printable
from redrising.game.scoring import PARTS
from redrising.hosts.lab.arena.entrants import Entrant, describe, entrant, uninstalled_modules
from redrising.hosts.lab.arena.workers import WorkerDied, Workers

ROUND_LIMIT = 100
DECISION_LIMIT = 100_000  # for bots that would keep a single turn going for ever


class BotFailed(RedRisingError):
    """A bot raised, or answered illegally. `params` has the `seed` and a `command` to repeat it."""


class Finish(NamedTuple):
    """How one entrant ended a game."""

    name: str
    seat: int
    house: str
    win: float  # a shared win is split
    total: int
    parts: tuple[int, ...]  # in the order of PARTS
    cards: tuple[tuple[str, int], ...]  # the final hand, with each card's points


class GameResult(NamedTuple):
    number: int
    deal: int
    seed: int
    rounds: int
    stopped: bool
    finishes: tuple[Finish, ...]  # in the order of the match's entrants


def short_seed(*parts: object) -> int:
    """48 bits, which spreadsheets and JavaScript keep exact."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=6).digest())


@dataclass(frozen=True)
class Match:
    """Every deal is played once for each different turning of the entrants round the table.

    A game depends only on its deal's seed and on who has which seat, and a match's first deal has
    the match's own seed. So any game is also the first of another match, which is how to repeat it.
    """

    entrants: tuple[Entrant, ...]
    seed: int = 0
    variant: bool = False

    @classmethod
    def between(cls, bots: Sequence[str | Entrant], seed: int = 0, variant: bool = False) -> Self:
        if not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
            raise RedRisingError("simulate.error.bot_count", given=len(bots))
        if seed < 0:
            raise RedRisingError("simulate.error.at_least", option="seed", least=0, given=seed)
        return cls(tuple(entrant(b) if isinstance(b, str) else b for b in bots), seed, variant)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.entrants)

    @property
    def games_per_deal(self) -> int:
        """Turning `a,b,a,b` by two places would only play the same game again."""
        names = self.names
        return next(by for by in range(1, len(names) + 1) if names[by:] + names[:by] == names)

    def deal_seed(self, number: int) -> int:
        deal = number // self.games_per_deal
        return short_seed("deal", self.seed, deal) if deal else self.seed

    def seated(self, number: int) -> tuple[Entrant, ...]:
        by = number % len(self.entrants)
        return self.entrants[by:] + self.entrants[:by]

    def command(self, number: int) -> str:
        """The command that plays just this game again."""
        names = ",".join(each.name for each in self.seated(number))
        command = f"redrising simulate --bots {names} --games 1 --seed {self.deal_seed(number)}"
        return command + " --variant" * self.variant

    def workers(self, jobs: int | None = None, scheduler: str | None = None) -> Workers:
        return Workers(jobs, scheduler, carry=uninstalled_modules(self.entrants))

    def results(self, workers: Workers, games: int) -> Iterator[GameResult]:
        try:
            yield from workers.map(self.play, range(games))
        except WorkerDied as death:
            number = int(str(death.params["item"]))
            raise self._failure("crashed", number) from None

    def play(self, number: int) -> GameResult:
        seed = self.deal_seed(number)
        game = Game.new(players=len(self.entrants), seed=seed, variant=self.variant)
        players = [self._make(number, seat) for seat in range(len(self.entrants))]
        for _ in range(DECISION_LIMIT):
            if game.decision is None or game.round > ROUND_LIMIT:
                break
            game.apply(self._ask(number, game, players))
        return GameResult(
            number=number,
            deal=number // self.games_per_deal,
            seed=seed,
            rounds=min(game.round, ROUND_LIMIT),
            stopped=game.result is None,
            finishes=self._finishes(number, game),
        )

    def _make(self, number: int, seat: int) -> Bot:
        name, make = self.seated(number)[seat]
        try:
            # Hashed, so that a bot's seed does not tell it the deal.
            return make(short_seed("bot", self.deal_seed(number), seat))
        except (Exception, SystemExit) as error:
            raise self._failure("not_made", number, name=name, cause=describe(error)) from error

    def _ask(self, number: int, game: Game, players: list[Bot]) -> str:
        decision = game.decision
        assert decision is not None
        view = game.view(decision.seat)

        def failure(how: str, **details: object) -> BotFailed:
            name = self.seated(number)[decision.seat].name
            where = {"seat": decision.seat, "round": game.round, "kind": decision.kind}
            return self._failure(how, number, name=name, **where, **details)

        try:
            answer = players[decision.seat].choose(view)
        except (Exception, SystemExit) as error:
            raise failure("raised", cause=describe(error)) from error
        if not isinstance(answer, str) or answer not in decision.options:
            shown = printable(reprlib.repr(answer))
            raise failure("illegal", answer=shown, options=", ".join(decision.options))
        return answer

    def _failure(self, how: str, number: int, **details: object) -> BotFailed:
        what = RedRisingError(f"simulate.failure.{how}", **details)
        seed, command = self.deal_seed(number), self.command(number)
        return BotFailed("simulate.failure.report", what=what, seed=seed, command=command)

    def _finishes(self, number: int, game: Game) -> tuple[Finish, ...]:
        result: dict[str, Any] = game.result or game.standing()
        at_table = game.position()["players"]
        winners = result["winners"]
        finishes = []
        for index, name in enumerate(self.names):
            seat = (index - number) % len(self.entrants)
            score = result["players"][seat]
            finishes.append(
                Finish(
                    name=name,
                    seat=seat,
                    house=at_table[seat]["house"],
                    win=(seat in winners) / len(winners),
                    total=score["total"],
                    parts=tuple(score[part] for part in PARTS),
                    cards=tuple((c["id"], c["value"] + c["bonus"]) for c in score["cards"]),
                )
            )
        return tuple(finishes)
