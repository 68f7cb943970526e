import pytest

from redrising import Game
from redrising.app.campaign import model
from redrising.app.tables.model.goals import WIN, Goal, Quest, Standing
from redrising.game.cards.catalogue import COLOUR_OF
from redrising.game.cards.terms import COLOURS

ALL = [it for chapter in model.chapters().values() for it in chapter]
TRACKS = {"helium": 8, "fleet": 2, "influence": 0, "sovereign": 0}
ENDED = Standing(("eo", "deanna", "lorn"), TRACKS, total=230, round=11, lead=12, won=True)


def test_there_are_three_challenges_for_each_colour_from_red_to_gold():
    order = list(model.chapters())
    assert (sorted(order), order[0], order[-1]) == (sorted(COLOURS), "red", "gold")
    assert [len(it.goals) for it in ALL] == [3] * 42


@pytest.mark.parametrize("challenge", ALL, ids=lambda it: it.key)
def test_a_challenge_deals_its_own_cards_and_the_rest_afresh(challenge):
    one, other = (Game.from_position(challenge.position(seed), seed) for seed in (1, 2))
    view = one.view(0)
    assert view.decision and not view.end_triggered
    assert (
        set(challenge.hand) <= set(view.hand) and COLOUR_OF[challenge.hand[0]] == challenge.colour
    )
    assert one.view(1).hand != other.view(1).hand
    assert challenge.quest.stars(Standing.of(view, None)) == 0
    assert all(goal.shortfall(ENDED) is not None for goal in challenge.goals)


@pytest.mark.parametrize(
    ("met", "missed"),
    [
        (Goal("total", 230), Goal("total", 231)),
        (Goal("lead", 12), Goal("lead", 13)),
        (Goal("round", 11), Goal("round", 10)),
        (Goal("cards", 3), Goal("cards", 4)),
        (Goal("colours", 2), Goal("colours", 3)),
        (Goal("colour", 2, "red"), Goal("colour", 3, "red")),
        (Goal("without", 0, "blue"), Goal("without", 0, "gold")),
        (Goal("card", 1, "eo"), Goal("card", 1, "darrow")),
        (Goal("track", 8, "helium"), Goal("sovereign")),
    ],
)
def test_each_goal_met_is_a_star_but_only_with_a_win(met, missed):
    quest = Quest("campaign", "any", (WIN, met, missed))
    assert (quest.stars(ENDED), quest.stars(ENDED._replace(won=False))) == (2, 0)


def test_two_wins_open_the_next_chapter_and_the_way_on_skips_what_was_left():
    assert len(model.open_challenges({"red-1": 3, "red-2": 0})) == 3
    won = {"red-1": 1, "red-3": 1}
    assert len(model.open_challenges(won)) == 6
    assert model.next_challenge({}).key == "red-1"
    assert model.next_challenge(won).key == "pink-1"
    assert model.next_challenge({it.key: 3 for it in ALL} | {"gray-2": 2}).key == "gray-2"


@pytest.mark.parametrize("challenge", ALL, ids=lambda it: it.key)
def test_a_challenge_leaves_something_to_do_and_nothing_to_the_rivals_last_move(challenge):
    tracks = dict.fromkeys(TRACKS, challenge.tracks) | {"sovereign": 0}
    given = Standing(tuple(challenge.hand), tracks, total=0, round=99)
    assert not all(goal.shortfall(given) == 0 for goal in challenge.goals[1:])
    assert challenge.house == "apollo" or Goal("sovereign") not in challenge.goals
