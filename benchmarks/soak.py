"""One long run of random games at every player count: none may fail or stall, and every
ability's every operation must have acted."""

import argparse
import random
import time
from collections import Counter

from redrising import Game
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.steps import Branch
from redrising.game.engine.abilities.compiler import PROGRAMS, Act
from redrising.game.engine.abilities.run import Run
from redrising.game.engine.blocks import HAND_BLOCKERS, SOVEREIGN_BLOCKERS
from redrising.game.engine.decision import KINDS
from redrising.game.engine.setup import all_cards, to_position
from redrising.game.engine.state import State

STALL = 20_000  # decisions; a game takes about 240


def count_operations() -> Counter[str]:
    """Wraps each compiled operation so that it counts its own uses."""
    uses: Counter[str] = Counter()

    def counted(name: str, act: Act) -> Act:
        uses[name] = 0

        def wrapper(state: State, run: Run, answer: str) -> int:
            uses[name] += 1
            return act(state, run, answer)

        return wrapper

    for when, programs in PROGRAMS.items():
        for card, program in programs.items():
            for step in program:
                if not isinstance(step.step, Branch):
                    step.act = counted(f"{card} {when} #{step.index}", step.act)
    return uses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    games = parser.parse_args().games

    uses = count_operations()
    uses.update(dict.fromkeys((f"{card} block" for card in HAND_BLOCKERS | SOVEREIGN_BLOCKERS), 0))
    kinds: Counter[str] = Counter()
    longest, start = 0, time.process_time()
    for seed in range(games):
        game = Game.new(players=2 + seed % 5, seed=seed, variant=seed % 7 == 0)
        choose, count = random.Random(seed).choice, 0
        while (decision := game.decision) is not None:
            option = choose(decision.options)
            kinds[decision.kind] += 1
            if decision.kind == "block" and option != "no":
                uses[f"{option} block"] += 1
            game.apply(option)
            count += 1
            if count > STALL:
                raise SystemExit(f"game {seed} stalled")
        if game.result is None or sorted(all_cards(game._state)) != sorted(CARDS):
            raise SystemExit(f"game {seed} ended badly: {to_position(game._state)}")
        longest = max(longest, count)

    print(f"{games} games, {kinds.total()} decisions, {time.process_time() - start:.0f} s")
    print(
        f"longest game: {longest} decisions; kinds never asked: {sorted(set(KINDS) - set(kinds))}"
    )
    rarest, least = min(uses.items(), key=lambda item: item[1])
    print(f"{len(uses)} operations and blocks; the rarest, {rarest}, acted {least} times")
    if not least:
        raise SystemExit("an ability was never exercised")


if __name__ == "__main__":
    main()
