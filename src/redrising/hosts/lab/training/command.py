"""`python -m redrising.training FOLDER`: trains the expert, or goes on with the run in FOLDER."""

import argparse
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from redrising.errors import RedRisingError
from redrising.extras import require_extra
from redrising.game.cards.terms import MAX_PLAYERS, MIN_PLAYERS
from redrising.hosts.lab.arena.standings import check_effort
from redrising.hosts.lab.arena.workers import BatchRunner

GENERATIONS, GAMES = 70, 400
BAD_INPUT, INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m redrising.training",
        description="Train the expert by self-play. Run it again to go on where it stopped.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("folder", type=Path, help="keeps each generation's games and network")
    add("--generations", type=int, default=GENERATIONS, help="in all (default: %(default)s)")
    add("--games", type=int, default=GAMES, help="in each generation (default: %(default)s)")
    add("--start", type=Path, metavar="FILE", help="weights to go on from (default: the package's)")
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    add("--players", type=int, nargs="+", choices=sizes, default=sizes, help="(default: all)")
    add("--seed", type=int, default=0)
    add("--jobs", type=int, help="processes that play (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="play the games on this Dask cluster")
    add(
        "--out", type=Path, metavar="FILE", help="copy the result, FOLDER/weights.npz, to this file"
    )
    args = parser.parse_args(argv)
    if args.generations < 1:
        parser.error("--generations must be at least 1")
    try:
        _run(args)
    except (RedRisingError, OSError) as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("\nStopped. The same command goes on from the last generation.", file=sys.stderr)
        return INTERRUPTED
    return 0


def _run(args: argparse.Namespace) -> None:
    check_effort(args.games, args.jobs)
    require_extra("train", "optax")
    from redrising.game.bots.expert.weights import save_weights
    from redrising.hosts.lab.training.archive import Archive
    from redrising.hosts.lab.training.run import Run

    run = Run(Archive(args.folder), args.games, args.seed, args.start, args.players)
    with BatchRunner(args.jobs, args.scheduler) as workers:
        for step in run.train(workers, args.generations):
            print(
                f"generation {step.generation}: {step.tables:,} tables, a mean total of "
                f"{step.mean_total:.0f}, final leads foreseen to ±{step.error:.1f}",
                flush=True,
            )
    result = run.archive.folder / "weights.npz"
    save_weights(result, run.result(args.generations))
    if args.out:
        shutil.copyfile(result, args.out)
    print(f"The network is in {args.out or result}")
