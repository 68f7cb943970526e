from collections import Counter

import pytest

from redrising import Game, bots
from redrising.arena import BotFailed, simulate
from redrising.hosts.lab.arena.match import BotMatch, short_seed
from tests.arena.guests import HERE

COIN, SEEDED = f"{HERE}:Coin", f"{HERE}:Seeded"


def test_each_bot_plays_each_seat_of_a_deal():
    match = BotMatch.between(["random", COIN, SEEDED], seed=5)
    games = [match.play(number) for number in range(6)]
    assert [game.deal for game in games] == [0, 0, 0, 1, 1, 1]
    assert len({game.seed for game in games}) == 2
    for deal in (games[:3], games[3:]):
        finishes = [finish for game in deal for finish in game.finishes]
        assert len({(finish.name, finish.seat) for finish in finishes}) == 9
        assert len({(finish.seat, finish.house) for finish in finishes}) == 3


def test_a_repeated_name_never_plays_the_same_game_twice_and_still_changes_seats():
    match = BotMatch.between(["random", COIN] * 2)
    games = [match.play(number) for number in range(4)]
    assert [game.deal for game in games] == [0, 0, 1, 1]
    assert Counter(game.finishes[2].seat for game in games) == Counter(range(4))


def test_neighbouring_seeds_share_no_deal():
    deals = [
        BotMatch.between(["random"] * 2, seed).deal_seed(n) for seed in (1, 2) for n in range(99)
    ]
    assert len(set(deals)) == len(deals)


def test_a_game_is_the_engines_game_of_that_seed():
    result = BotMatch.between(["random", "random", "random"], seed=3).play(1)
    game = Game.new(players=3, seed=result.seed)
    players = [bots.make("random", short_seed("bot", result.seed, seat)) for seat in range(3)]
    while game.decision is not None:
        game.apply(players[game.decision.seat].choose(game.view(game.decision.seat)))
    assert [finish.seat for finish in result.finishes] == [2, 0, 1]
    for finish in result.finishes:
        assert finish.total == sum(finish.parts) == game.result["players"][finish.seat]["total"]
        assert bool(finish.win) == (finish.seat in game.result["winners"])


def test_a_shared_win_is_split(monkeypatch):
    tie = {"players": [{"house": "mars"}, {"house": "diana"}], "round": 101}
    monkeypatch.setattr(Game, "new", lambda **_: Game.from_position(tie))
    assert [bot["win_rate"] for bot in simulate(["random", "random"], 1)["bots"]] == [0.5, 0.5]


def test_a_game_that_would_not_end_is_stopped_after_100_rounds_and_scored():
    match = BotMatch.between([f"{HERE}:Staller"] * 2, seed=1)
    game = next(game for number in range(20) if (game := match.play(number)).stopped)
    assert game.rounds == 100
    assert sum(finish.win for finish in game.finishes) == 1
    assert simulate(match.names, 1, seed=game.seed)["stopped"] == 1


def test_the_summary_has_an_entry_for_each_name_even_a_repeated_one():
    summary = simulate(["random", "random", COIN], 9, seed=1)
    assert list(summary) == ["games", "stopped", "seconds", "bots"]
    assert (summary["games"], summary["stopped"]) == (9, 0)
    assert [bot["name"] for bot in summary["bots"]] == ["random", "random", COIN]
    assert sum(bot["win_rate"] for bot in summary["bots"]) == pytest.approx(1)
    for bot in summary["bots"]:
        assert list(bot) == ["name", "win_rate", "ci95", "mean_score"]
        assert 0 <= bot["ci95"][0] <= bot["win_rate"] <= bot["ci95"][1] <= 1


def test_from_python_a_failing_bot_raises_with_its_seed_and_its_own_exception():
    with pytest.raises(BotFailed) as failure:
        simulate([f"{HERE}:FearsDarrow", "random"], 500)
    assert isinstance(failure.value.__cause__, KeyError)
    assert f"--seed {failure.value.params['seed']}" in failure.value.params["command"]
