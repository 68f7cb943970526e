"""Remakes the atlas from games between strong bots.

    python -m redrising.hosts.lab.atlas FOLDER [--games AT_TWO AT_FOUR] [--jobs J]

The folder keeps the games, so a run can be stopped, resumed and extended.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from redrising.game import atlas
from redrising.game.scoring import PARTS
from redrising.hosts.lab.arena.card_tally import CardTally
from redrising.hosts.lab.arena.estimates import Estimate, Mean, Proportion
from redrising.hosts.lab.arena.match import BotMatch
from redrising.hosts.lab.arena.report.tally import ReportTally
from redrising.hosts.lab.arena.results import GameResult
from redrising.hosts.lab.arena.resuming import saved_games
from redrising.hosts.lab.arena.standings import simulate

BOT = "veteran"
SEEDS = {2: 2002, 4: 2004}  # by the number of players
HAND_SIZES = range(5, 9)  # smaller and larger hands count with the nearest


def survey(games: Sequence[GameResult]) -> atlas.Survey:
    tally, totals = ReportTally(), Mean()
    leads = {part: Mean() for part in PARTS}
    by_size: defaultdict[int, Proportion] = defaultdict(Proportion)
    for game in games:
        tally.add(game)
        winner = max(game.finishes, key=lambda finish: finish.win)
        totals.add(winner.total, game.deal)
        for at, lead in enumerate(leads.values()):
            others = fmean(it.parts[at] for it in game.finishes if it is not winner)
            lead.add(winner.parts[at] - others, game.deal)
        for finish in game.finishes:
            size = min(max(len(finish.cards), HAND_SIZES[0]), HAND_SIZES[-1])
            by_size[size].add(finish.win, game.deal)
    return {
        "players": len(games[0].finishes),
        "games": len(games),
        "rounds": _figure(tally.rounds),
        "winning_total": _figure(totals),
        "lead_by_part": {part: _figure(lead) for part, lead in leads.items()},
        "wins_by_hand_size": {str(size): _figure(it) for size, it in sorted(by_size.items())},
        "houses": {house: _figure(it) for house, it in sorted(tally.house_wins.items())},
        "seats": [_figure(it) for _, it in sorted(tally.seat_wins.items())],
        "cards": {card: _card(tally.cards, card) for card in sorted(tally.cards.opening_wins)},
    }


def _card(tally: CardTally, card: str) -> atlas.CardFigures:
    return {
        "opening": _figure(tally.opening_gain(card)),
        "kept": _figure(tally.kept[card]),
        "deployed": _figure(tally.deployed[card]),
        "points": _figure(tally.points[card]) if tally.points[card].deals > 1 else None,
        "partners": {other: round(share, 2) for other, share in tally.partners(card)},
    }


def _figure(measure: Mean | Estimate) -> atlas.Figure:
    return [round(it, 3) for it in (measure.estimate() if isinstance(measure, Mean) else measure)]


def played(folder: Path, players: int, games: int, jobs: int | None) -> list[GameResult]:
    """All the folder's games of this many players, once there are at least `games`."""
    bots, seed, pattern = [BOT] * players, SEEDS[players], f"{players}-players-*.jsonl"
    files = sorted(folder.glob(pattern))
    out = folder / pattern.replace("*", str(len(files) + 1))
    simulate(bots, games, seed=seed, results=files, out=out, jobs=jobs)
    return saved_games(BotMatch.between(bots, seed), sorted(folder.glob(pattern)), None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, nargs=len(SEEDS), default=[7500, 2500])
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--out", type=Path, default=atlas.PATH)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    wanted = zip(SEEDS, args.games, strict=True)
    surveys = [survey(played(args.folder, players, games, args.jobs)) for players, games in wanted]
    text = json.dumps({"bot": BOT, "surveys": surveys}, separators=(",", ":"))
    args.out.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
