"""How fast the scorer is: `python -m benchmarks.scoring [--hunt SECONDS]`.

`--hunt` climbs towards slower hands than the worst ones known, and prints the slowest it finds.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.cal import cal
from redrising import score
from redrising.game.cards.catalogue import CARDS, COLOUR_OF
from redrising.game.position import PlayerPosition, Position
from redrising.game.scoring import Surroundings, cached_hand, score_position, seat_total

WILD = [card for card in CARDS if COLOUR_OF[card] in ("gray", "orange")]
PLAIN = [card for card in CARDS if card not in WILD]
SAMPLE = Path(__file__).parents[1] / "docs" / "samples" / "table.csv"

GRAYS, ORANGES = (" ".join(c for c in WILD if COLOUR_OF[c] == kind) for kind in ("gray", "orange"))

# The slowest hands that searches have found. Codebreaker is what tangles the choices most.
WORST = {
    12: [
        "artificer cyther pulse-armorer pulse-fist-engineer razor-designer holiday codebreaker "
        "jopho lysander matteo ragnar the-pax",
        "aegis-craftsman gravboot-cobbler pulse-fist-engineer danto ugly-dan codebreaker helga "
        "jopho karnus matteo romulus sevro",
        f"{GRAYS} antonia assassin matteo razor-designer sevro",
    ],
    25: [
        f"{ORANGES} bridge danto ugly-dan codebreaker 4d-painter fitchner gardener helga "
        "jopho karnus lysander matteo romulus sevro",
        f"{GRAYS} {ORANGES} assassin cassius janitor matteo mess-hall-cook modjob "
        "pax-au-telemanus romulus sevro tactus the-jackal",
        f"{GRAYS} {ORANGES} codebreaker mustang 4d-painter antonia fitchner karnus lysander "
        "pax-au-telemanus romulus tactus victra",
    ],
}


def seconds_to_score(hand: list[str], repeats: int = 3) -> float:
    """Through the public `score`, which keeps no cache of hands."""
    position = {"players": [{"hand": hand}, {}]}
    timings = []
    for _ in range(repeats):
        start = time.process_time()
        score(position)
        timings.append(time.process_time() - start)
    return min(timings)


def typical_hand(rng: random.Random) -> list[str]:
    return rng.sample(WILD, 2) + rng.sample(PLAIN, rng.randint(3, 8))


def hunt(size: int, seconds: float, rng: random.Random) -> list[str]:
    """Hill climbing on the measured time, from a known slow hand and from fresh ones."""
    slowest, deadline = (0.0, [""]), time.process_time() + seconds
    starts = [hand.split() for hand in WORST[size]]
    while time.process_time() < deadline:
        wild = rng.sample(WILD, rng.randint(4, min(14, size - 3)))
        hand = starts.pop() if starts else wild + rng.sample(PLAIN, size - len(wild))
        cost, failures = seconds_to_score(hand), 0
        while failures < 400 and time.process_time() < deadline:
            other = hand.copy()
            other[rng.randrange(len(hand))] = rng.choice(
                [card for card in CARDS if card not in hand]
            )
            failures += 1
            if seconds_to_score(other, 1) > cost and (more := seconds_to_score(other)) > cost:
                hand, cost, failures = other, more, 0
        slowest = max(slowest, (cost, sorted(hand)))
    return slowest[1]


def whole_process() -> tuple[float, float]:
    """The median processor time of `redrising score`, and its peak memory in MB."""
    timings, peak = [], 0
    for _ in range(9):
        command = [sys.executable, "-m", "redrising", "score", str(SAMPLE)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit("redrising score failed")
        timings.append(usage.ru_utime + usage.ru_stime)
        peak = max(peak, usage.ru_maxrss)
    return statistics.median(timings), peak / (2**20 if sys.platform == "darwin" else 2**10)


def search_costs(rng: random.Random) -> tuple[float, float]:
    """Mean seconds of `seat_total` for a new hand, and for one that it has seen."""
    table = Surroundings([3, 5], [4, 2], [6, 1], 0, [["eo"], ["aja"], ["seer"], []], (), ["virga"])
    hands = [typical_hand(rng) for _ in range(2000)]
    cached_hand.cache_clear()
    costs = []
    for _ in range(2):
        start = time.process_time()
        for hand in hands:
            seat_total(hand, table, 0)
        costs.append((time.process_time() - start) / len(hands))
    return costs[0], costs[1]


def table_cost(rng: random.Random) -> float:
    positions = []
    for _ in range(1000):
        cards = tuple(rng.sample(list(CARDS), 52))
        players = tuple(PlayerPosition(hand=cards[i : i + 6]) for i in range(0, 24, 6))
        stacks = tuple(cards[i : i + 3] for i in range(24, 36, 3))
        positions.append(Position(players, stacks, banished=cards[36:]))
    start = time.process_time()
    for position in positions:
        score_position(position)
    return (time.process_time() - start) / len(positions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hunt", type=float, metavar="SECONDS", help="for each hand size")
    args = parser.parse_args()
    rng = random.Random(1)
    worst = {size: [hand.split() for hand in hands] for size, hands in WORST.items()}
    for size in worst if args.hunt else ():
        worst[size].append(hunt(size, args.hunt, random.Random()))
        print(f"slowest hand of {size} found: {' '.join(worst[size][-1])}")

    typical = statistics.median(seconds_to_score(typical_hand(rng), 1) for _ in range(2000))
    seconds, megabytes = whole_process()
    new, seen = search_costs(rng)
    slowest = {size: max(map(seconds_to_score, hands)) for size, hands in worst.items()}
    rows = [
        ("5-10 cards with 2 wildcards, median", typical * 1e3, "ms"),
        ("worst hand of up to 12", slowest[12] * 1e3, "ms"),
        ("worst hand of up to 25", max(slowest.values()) * 1e3, "ms"),
        ("all 112 cards in one hand", seconds_to_score(list(CARDS)) * 1e3, "ms"),
        ("redrising score, processor time", seconds, "s"),
        ("redrising score, peak memory", megabytes, "MB"),
        ("a table of four hands of 6", table_cost(rng) * 1e3, "ms"),
        ("seat_total, a new hand with 2 wildcards", new * 1e6, "µs"),
        ("seat_total, a hand seen before", seen * 1e6, "µs"),
    ]
    print(f"1 cal = {cal():.3f} s")
    for label, value, unit in rows:
        print(f"{label:<42}{value:>9.3f} {unit}")


if __name__ == "__main__":
    main()
