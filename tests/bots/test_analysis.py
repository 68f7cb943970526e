import pytest

from redrising import Game, IllegalMove, RedRisingError
from redrising.game.bots.analysis import best_plays, evaluate, play_value, win_chance
from tests.bots.tables import decisions, finished, table

NEEDS_MUSTANG = (["cassius", "darrow", "pelus"], {"mars": ["mustang"], "luna": ["lawyer"]})


def test_the_best_plays_begin_differently_and_come_best_first():
    plays = best_plays(table(*NEEDS_MUSTANG).view(0), count=4)
    assert len({play.answers[0] for play in plays}) == 4
    assert [play.value for play in plays] == sorted((play.value for play in plays), reverse=True)
    assert plays[0].win_chance > plays[-1].win_chance


def test_a_given_play_is_valued_as_it_is_among_the_best():
    view = table(*NEEDS_MUSTANG).view(0)
    best = best_plays(view)[0]
    assert play_value(view, best.answers).value == pytest.approx(best.value)
    assert play_value(view, ("darrow", "mars", "luna")).answers[:2] == ("darrow", "mars")
    assert play_value(view, ("cassius", "jupiter", "luna")).value < best.value - 15


def test_answers_after_a_hidden_card_shows_are_not_followed():
    view = table(*NEEDS_MUSTANG).view(0)
    assert play_value(view, ("scout", "mars")).answers == ("scout",)


def test_a_play_that_is_not_on_offer_is_refused():
    with pytest.raises(IllegalMove, match="'nero'"):
        play_value(table(*NEEDS_MUSTANG).view(0), ("nero",))


def test_a_great_lead_in_the_last_round_is_nearly_a_win():
    hand = ["cassius", "darrow", "mustang", "lorn", "quicksilver"]
    game = table(hand, {}, me={"helium": 15, "fleet": 10}, end_triggered=True)
    assert win_chance(game.view(0)) > 0.9
    assert win_chance(game.view(1)) < 0.1


def test_the_chances_of_a_finished_game_are_its_result():
    game = finished(["random"] * 3, seed=1)
    assert [win_chance(game.view(seat)) for seat in range(3)] == [
        seat in game.result["winners"] for seat in range(3)
    ]


def test_a_spectator_has_no_chance_of_winning():
    with pytest.raises(RedRisingError, match="spectator"):
        win_chance(Game.new(2, seed=1).view(None))


def test_every_view_of_a_game_gets_chances_that_add_up_to_one():
    views = [
        game.view(seat)
        for players in (2, 5)
        for game in decisions(["random"] * players, seed=players)
        for seat in (0, None)
    ]
    for view, chances in zip(views, evaluate(iter(views)), strict=True):
        assert len(chances) == len(view.players)
        assert min(chances) >= 0
        assert sum(chances) == pytest.approx(1)


def test_a_view_is_evaluated_the_same_alone_and_among_others():
    over = finished(["random"] * 3, seed=1)
    views = [Game.new(4, seed=1).view(2), over.view(None), table(*NEEDS_MUSTANG).view(0)] * 150
    together = evaluate(views)
    assert together[-3:] == [pytest.approx(evaluate([view])[0]) for view in views[:3]]
    assert together[1] == tuple(seat in over.result["winners"] for seat in range(3))
    assert evaluate([]) == []


def test_a_card_that_is_deployed_is_not_counted_as_lost_before_the_closing_gain():
    game = table(*NEEDS_MUSTANG)
    before = evaluate([game.view(0)])[0]
    game.apply("pelus")
    assert evaluate([game.view(0)])[0] == before
    game.apply("jupiter")
    assert evaluate([game.view(0)])[0][0] > before[0]
