import random
from itertools import combinations_with_replacement, product

import pytest

from redrising import score
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import COLOURS
from redrising.game.position import read_position
from redrising.game.scoring import Surroundings, seat_total
from tests.scoring import plain_scorer
from tests.scoring.tables import EXAMPLES, GRAYS, ORANGES, PLAIN, random_table

# The cards whose points hang on other hand cards, where a search can go wrong.
CHOOSY = """aja antonia ash-lord boneriders cassius fitchner karnus lorn lysander mustang nero
    octavia pax-au-telemanus romulus roque sevro tactus the-howlers the-jackal the-telemanuses
    victra lawyer morning-star orion the-pax surgeon codebreaker 4d-painter artisan-chef assassin
    janitor mess-hall-cook modjob alfrun alia-snowsparrow helga jopho ragnar sefi stained calliope
    evey matteo theodora arlus dancer deanna eo harmony""".split()  # noqa: SIM905
ASKED_NAMES = """octavia the-jackal victra sevro darrow mustang cassius karnus nero lysander roque
    the-howlers pax-au-telemanus the-pax judge orion virga pelus jopho alfrun sefi ragnar
    mickey-the-carver quicksilver""".split()  # noqa: SIM905


def assert_agrees(position, best):
    """The total is the best one, and the reported choices really give it."""
    result = score(position)["players"][0]
    assert result["total"] == best, position
    wild = {card["id"]: card["as"] for card in result["cards"] if card["id"] in GRAYS + ORANGES}
    pinned = {**position, "players": [{**position["players"][0], "wild": wild}]}
    pinned["players"] += position["players"][1:]
    assert plain_scorer.total(pinned, 0) == best, position
    assert score(pinned)["players"][0] == result


@pytest.mark.parametrize("line", range(len(EXAMPLES)), ids=lambda index: f"line {index + 1}")
def test_an_example_table_gets_its_known_totals(line):
    players = score(EXAMPLES[line]["table"])["players"]
    assert [player["total"] for player in players] == EXAMPLES[line]["totals"]


def test_the_plain_scorer_gets_the_totals_of_the_game_that_people_played():
    assert [plain_scorer.total(EXAMPLES[0]["table"], seat) for seat in range(3)] == [220, 203, 329]


@pytest.mark.parametrize(
    ("grays", "oranges", "hands"),
    [(0, 0, 600), (1, 0, 300), (0, 1, 100), (2, 0, 80), (1, 1, 20), (3, 0, 10), (0, 2, 3)],
)
def test_trying_every_wildcard_choice_gives_the_same_total(grays, oranges, hands):
    rng = random.Random(f"{grays} {oranges}")
    for number in range(hands):
        others = rng.sample(CHOOSY if number % 2 else PLAIN, rng.randint(1, 9))
        position = random_table(
            rng, others + rng.sample(GRAYS, grays) + rng.sample(ORANGES, oranges)
        )
        assert_agrees(position, plain_scorer.total(position, 0))


def best_of_unordered_choices(position, names):
    """For more wildcards than can be tried in every order: each set of choices once."""
    hand = position["players"][0]["hand"]
    grays, oranges = ([card for card in hand if card in kind] for kind in (GRAYS, ORANGES))
    fixed = [plain_scorer.face(card) for card in hand if card not in grays + oranges]
    seen = plain_scorer.Seen(position, 0)
    colour_sets = combinations_with_replacement(
        [c if c != "gray" else None for c in COLOURS], len(grays)
    )
    name_sets = combinations_with_replacement(names, len(oranges))

    def bonus(picks):
        return plain_scorer.bonus(
            seen, fixed + list(map(plain_scorer.face, grays + oranges, picks))
        )

    best = max((colours + chosen for colours, chosen in product(colour_sets, name_sets)), key=bonus)
    players = [{**position["players"][0], "wild": dict(zip(grays + oranges, best, strict=True))}]
    return plain_scorer.total({**position, "players": players + position["players"][1:]}, 0)


@pytest.mark.parametrize(
    ("grays", "oranges", "hands"), [(4, 0, 8), (0, 2, 40), (0, 3, 8), (1, 2, 6), (2, 1, 8)]
)
def test_many_wildcards_among_choosy_cards_get_the_best_total(grays, oranges, hands):
    rng = random.Random(f"many {grays} {oranges}")
    for _ in range(hands):
        others = rng.sample([card for card in CHOOSY if card != "codebreaker"], rng.randint(5, 11))
        position = random_table(
            rng, others + rng.sample(GRAYS, grays) + rng.sample(ORANGES, oranges)
        )
        assert_agrees(position, best_of_unordered_choices(position, ["banker", *ASKED_NAMES]))


@pytest.mark.parametrize(("grays", "oranges", "hands"), [(0, 2, 20), (1, 1, 12), (0, 3, 1)])
def test_codebreaker_and_4d_painter_are_weighed_against_the_other_cards(grays, oranges, hands):
    rng = random.Random(f"initials {grays} {oranges}")
    one_of_each_initial = {card[0]: card for card in CARDS if card not in ASKED_NAMES}
    for _ in range(hands):
        by_initial = {card[0]: card for card in rng.sample(CHOOSY, rng.randint(2, 12))}
        by_initial |= {"c": "codebreaker", "4": "4d-painter"}
        hand = [*by_initial.values(), *rng.sample(GRAYS, grays), *rng.sample(ORANGES, oranges)]
        position = random_table(rng, hand)
        names = [*ASKED_NAMES, *one_of_each_initial.values()]
        assert_agrees(position, best_of_unordered_choices(position, names))


def test_one_pinned_wildcard_leaves_the_others_to_choose_around_it():
    rng = random.Random(5)
    for _ in range(40):
        grays, orange = rng.sample(GRAYS, 2), rng.choice(ORANGES)
        position = random_table(rng, [*rng.sample(CHOOSY, 6), *grays, orange])
        position["players"][0]["wild"] = {
            grays[0]: rng.choice([None, "gold", "red", "obsidian"]),
            orange: rng.choice([None, orange, *ASKED_NAMES]),
        }
        assert_agrees(position, plain_scorer.total(position, 0))


def test_the_cached_total_for_search_follows_the_table():
    rng = random.Random(6)
    for _ in range(100):
        hand = ["octavia", "lysander"][: rng.randint(0, 2)]
        hand += rng.sample([card for card in CARDS if card not in hand], 7)
        for _ in range(4):
            position = random_table(rng, hand)
            table = Surroundings.of(read_position(position))
            assert seat_total(hand, table, 0) == score(position)["players"][0]["total"]
