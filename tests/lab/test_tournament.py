import json
import random
import time
from itertools import combinations
from pathlib import Path

import pytest

from redrising.arena import tournament
from redrising.hosts.lab.arena.estimates import Proportion
from redrising.hosts.lab.arena.ratings import ratings
from tests.arena.guests import HERE, Coin

THREE = f"random,{HERE}:Coin,{HERE}:Seeded"


class Ponderer(Coin):
    def choose(self, view):
        until = time.process_time() + 0.002 * (view.decision.kind == "turn")
        while time.process_time() < until:
            pass
        return super().choose(view)


def rate_of(outcomes):
    rate = Proportion()
    for game, won in enumerate(outcomes):
        rate.add(won, game // 2)
    return rate


def test_ratings_recover_true_strengths_and_their_intervals_hold_them():
    true, chance, held = {"a": 0, "b": 200, "c": 350}, random.Random(1), 0
    for _ in range(60):
        wins = {
            (one, other): rate_of(
                chance.random() < 1 / (1 + 10 ** ((true[other] - true[one]) / 400))
                for _ in range(100)
            )
            for one, other in combinations(true, 2)
        }
        rated = ratings(wins)
        assert list(rated) == ["c", "b", "a"] and rated["c"].high - rated["c"].low < 250
        held += sum(rated[name].low <= true[name] <= rated[name].high for name in "bc")
    assert 108 <= held <= 119


def test_a_chain_of_sweeps_has_finite_ratings_and_wide_intervals():
    rated = ratings({pair: rate_of([1] * 200) for pair in ("ab", "bc", "cd", "ad")})
    assert list(rated) == list("abcd")
    assert 500 < rated["c"].low < rated["c"].value < rated["c"].high - 200 < 3000


def test_every_pair_plays_and_saved_games_give_the_same_table(command):
    played = json.loads(command(f"tournament --bots {THREE} --games 4 --json --out t.csv")[1])
    assert (played["games"], [pair["games"] for pair in played["pairs"]]) == (12, [4, 4, 4])
    assert json.loads(command("tournament --results t.csv t.csv --json")[1]) == played

    more = tournament([*THREE.split(","), Ponderer], 2, results=["t.csv"], out="more.jsonl")
    assert (more["games"], len(Path("more.jsonl").read_text().splitlines())) == (18, 6)
    seconds = {bot["name"].rpartition(":")[2]: bot["seconds_per_turn"] for bot in more["bots"]}
    assert seconds["Ponderer"] >= 0.002 > seconds["Coin"] > 0


def test_simulates_results_are_rated_with_no_guess_at_the_thinking_time(command):
    run = "simulate --bots random,novice --games 6 --json --out s.jsonl"
    _, novice = json.loads(command(run)[1])["bots"]
    [pair] = tournament(results="s.jsonl")["pairs"]
    assert pair["bots"] == ["novice", "random"]
    assert [pair["win_rate"], *pair["ci95"]] == pytest.approx([novice["win_rate"], *novice["ci95"]])
    assert command("tournament --results s.jsonl", "pl")[1].splitlines()[1].endswith("?")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("", "2 to 20 different bots"),
        ("--bots random,random", "2 to 20 different bots"),
        ("--results absent.csv", "absent.csv"),
        ("--results alike.csv", "two different bots"),
        ("--results pair.csv --bots random,novice --variant", "another variant"),
        ("--results pair.csv --out ./pair.csv", "would replace"),
        ("--results pair.csv others.csv", "no chain of games"),
    ],
)
def test_what_cannot_be_rated_is_explained(command, flags, said):
    command(f"simulate --bots random,{HERE}:Coin --games 1 --out pair.csv")
    pair = Path("pair.csv").read_text()
    Path("alike.csv").write_text(pair.replace(f"{HERE}:Coin", "random"))
    Path("others.csv").write_text(pair.replace("random", "a").replace("Coin", "b"))
    status, output, errors = command(f"tournament {flags}")
    assert (status, output, said in errors) == (2, "", True), errors
