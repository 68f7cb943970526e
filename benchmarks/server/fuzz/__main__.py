import argparse
import secrets

from benchmarks.server import fuzz
from benchmarks.server.fuzz.sources import SOURCES
from benchmarks.server.fuzz.target import open_target
from benchmarks.server.stage import report


def main() -> None:
    parser = argparse.ArgumentParser(description=fuzz.__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--count", type=int, default=10_000, help="inputs that must be refused")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--only", nargs="+", choices=SOURCES, default=list(SOURCES))
    args = parser.parse_args()
    print(f"seed {args.seed}", flush=True)
    with open_target(args.seed, args.postgres) as target:
        for name in args.only:
            send, share = SOURCES[name]
            report(name, target.endure(send, round(args.count * share)))


main()
