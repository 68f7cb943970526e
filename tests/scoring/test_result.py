import json
import random

import pytest

from benchmarks.scoring import WORST
from redrising import score
from redrising.game.cards.card import Card
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.match import BLUE, GOLD, named
from redrising.game.cards.points import InHand, Per, When, With
from redrising.game.cards.terms import COLOURS
from redrising.game.scoring import PARTS
from redrising.game.scoring.double_colour import RULING
from redrising.game.scoring.lines import LineCompiler
from redrising.game.scoring.signals import Signals
from tests.scoring import plain_scorer
from tests.scoring.tables import GRAYS, ORANGES, random_table, scored, table


def column(part, players):
    return [player[part] for player in score({"players": players})["players"]]


def test_the_result_has_the_shape_of_the_contract():
    ala = {"name": "Ala", "hand": ["trigg", "deanna"], "helium": 2, "fleet": 3, "influence": 4}
    result = score({"players": [{**ala, "sovereign": True}]})
    assert json.loads(json.dumps(result)) == {
        "players": [
            {
                **{"name": "Ala", "total": 88, "core": 24, "bonus": 26, "fleet": 6, "helium": 6},
                **{"sovereign": 10, "influence": 16, "excess": 0},
                "cards": [
                    {"id": "trigg", "value": 15, "bonus": 0, "as": "red"},
                    {"id": "deanna", "value": 9, "bonus": 26, "as": None},
                ],
            }
        ],
        "winners": [0],
    }


def test_the_parts_add_up_to_the_total_and_the_cards_to_their_parts():
    rng = random.Random(1)
    for _ in range(200):
        player = score(random_table(rng, rng.sample(list(CARDS), rng.randint(0, 25))))["players"][0]
        assert sum(player[part] for part in PARTS) == player["total"]
        assert sum(card["value"] for card in player["cards"]) == player["core"]
        assert sum(card["bonus"] for card in player["cards"]) == player["bonus"]


def test_the_fleet_track_has_its_printed_points():
    points = [scored("", fleet=space)["fleet"] for space in range(11)]
    assert points == [0, 1, 3, 6, 10, 15, 21, 28, 34, 39, 43]


@pytest.mark.parametrize(
    ("amounts", "points"),
    [
        ([10, 10, 5, 2], [40, 40, 10, 2]),
        ([6, 4, 4, 3], [24, 8, 8, 3]),
        ([2, 1, 0], [8, 2, 0]),
        ([5, 2], [20, 2]),
        ([2, 1], [4, 1]),
        ([3, 2], [12, 4]),
        ([5, 4], [20, 8]),
    ],
)
def test_influence_is_ranked_and_two_players_are_joined_by_the_neutral_three(amounts, points):
    assert column("influence", [{"influence": amount} for amount in amounts]) == points


def test_cards_beyond_seven_cost_ten_each_and_still_score():
    hand = "banker investor justice martyr auctioneer hypnotist psychologist"
    assert scored(hand)["excess"] == 0
    nine = scored(f"{hand} darrow judge")
    assert (nine["excess"], nine["bonus"]) == (-20, 57)


def test_a_tie_goes_to_the_sovereign_among_the_tied_and_is_otherwise_shared():
    ten, token = {"fleet": 4}, {"sovereign": True}
    assert score({"players": [ten, token, ten]})["winners"] == [1]
    assert score({"players": [{"fleet": 5}, token, {"helium": 5}]})["winners"] == [0, 2]


def test_hackers_flip_scores_though_hacker_has_left_and_the_card_was_drawn():
    assert scored("nero", hacker="nero")["bonus"] == 25


@pytest.mark.parametrize("hand", [*WORST[12], *WORST[25], " ".join(CARDS)], ids=len)
def test_no_change_of_one_wildcard_improves_on_the_choices_for_the_hardest_hands(hand):
    player = scored(hand)
    seen = plain_scorer.Seen(table(hand), 0)
    faces = [plain_scorer.face(card["id"], card["as"]) for card in player["cards"]]
    assert plain_scorer.bonus(seen, faces) == player["bonus"]
    rng = random.Random(hand)
    for _ in range(5000 // len(faces)):
        index = rng.choice([i for i, face in enumerate(faces) if face.card in GRAYS + ORANGES])
        card = faces[index].card
        options = [c for c in COLOURS if c != "gray"] if card in GRAYS else list(CARDS)
        other = [*faces[:index], plain_scorer.face(card, rng.choice(options)), *faces[index + 1 :]]
        assert plain_scorer.bonus(seen, other) <= player["bonus"]


@pytest.mark.parametrize(
    ("name", "colour", "line"),
    [
        ("Trigg", "gray", When(With(GOLD), 5)),
        ("Cyther", "orange", When(With(named("eo")), 5)),
        ("Eo", "red", Per(InHand(BLUE), 5, at_most=15)),
    ],
)
def test_a_line_that_the_search_could_get_wrong_is_refused(name, colour, line):
    with pytest.raises(TypeError, match=name.lower()):
        LineCompiler(Signals(), RULING, Card(name, colour, 10), line).compile()
