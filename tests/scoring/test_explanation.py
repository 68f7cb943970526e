import pytest

from redrising import score
from redrising.game.cards.catalogue import CARDS
from redrising.game.position import read_position, write_position
from redrising.game.scoring import PARTS
from redrising.game.scoring.explain import explain, explain_seat
from redrising.game.scoring.needs import needed_facts
from redrising.game.scoring.synergy import CardGain, Wants, gain_if_taken, gains, wanted_by, wants
from tests.scoring.tables import EXAMPLES, bonuses, table


def position(hand, **given):
    return read_position(table(hand, **given))


def lines(hand, **given):
    card = explain_seat(position(hand, **given), 0).cards[0]
    return [(line.met, line.count, line.points, line.cancelled) for line in card.lines]


def test_the_explanation_accounts_for_every_point_of_the_result():
    for example in EXAMPLES:
        result, explanation = score(example["table"]), explain(read_position(example["table"]))
        assert list(explanation.winners) == result["winners"]
        for player, entry in zip(explanation.players, result["players"], strict=True):
            assert [getattr(player, part) for part in PARTS] == [entry[part] for part in PARTS]
            from_lines = sum(line.points for card in player.cards for line in card.lines)
            assert from_lines + player.flip_points == player.bonus
            assert player.influence_tokens * player.influence_rate == player.influence


def test_a_line_is_met_unmet_counted_or_cancelled():
    assert lines("cassius darrow") == [(False, None, 0, False), (True, None, -20, False)]
    assert lines("cassius darrow artisan-chef")[1] == (True, None, 0, True)
    assert lines("artisan-chef cassius darrow") == [(True, 1, 5, False), (True, None, 0, False)]
    assert lines("artisan-chef cassius")[1] == (False, None, 0, False)
    assert lines("stock-broker", helium=8) == [(True, 8, 25, False)]
    assert lines("mustang trigg seer") == [(True, 4, 20, False)]


def test_a_pinned_choice_is_marked():
    cards = explain_seat(position("trigg bridge deanna", wild={"trigg": None}), 0).cards
    assert [(c.choice, c.pinned) for c in cards] == [(None, True), ("red", False), (None, False)]


def test_a_tie_that_the_token_breaks_shows_who_was_tied():
    explanation = explain(position("", fleet=4, rival={"sovereign": True}))
    assert (explanation.tied, explanation.winners) == ((0, 1), (1,))


def test_only_the_facts_that_the_hands_need_are_asked_for():
    assert needed_facts(position("aja eo cyther")) == []
    needs = needed_facts(position("researcher bridge", rival={"hand": ["pathologist"]}))
    assert [(need.fact.key, need.value, need.askers) for need in needs] == [
        ("board_pink_violet", None, ((0, "bridge"),)),
        ("banished_at_start", None, ((0, "researcher"), (1, "pathologist"))),
    ]


def test_a_total_is_incomplete_until_its_facts_are_known():
    hand = "colonel-valentin hacker ash-lord"
    assert explain_seat(position(hand), 0).missing == ("board_gold", "banished_blue", "hacker")
    known = position(hand, hacker=None, facts={"board_gold": 2, "banished_count": 0})
    assert explain(known).complete
    assert not explain(position(hand, hacker=None, facts={"board_gold": 2})).complete
    assert explain(position(hand, hacker="eo", locations={}, banished=[])).complete


def test_counts_by_colour_add_up_to_a_grays_fact():
    facts = {"board_pink": 2, "board_violet": 1, "banished_red": 3}
    assert bonuses("bridge", facts=facts) == {"bridge": 15}
    assert bonuses("mickey-the-carver", facts=facts) == {"mickey-the-carver": 10}


@pytest.mark.parametrize("line", range(0, len(EXAMPLES), 3))
def test_the_needed_facts_score_the_same_as_the_whole_board(line):
    short = read_position(EXAMPLES[line]["table"])
    short.board_listed = short.banished_listed = True
    short.facts = {need.fact.key: need.value for need in needed_facts(short)}
    short.banished_at_start = short.facts.pop("banished_at_start", None)
    short.board_listed = short.banished_listed = False
    written = write_position(short)
    assert "locations" not in written
    assert [player["total"] for player in score(written)["players"]] == EXAMPLES[line]["totals"]


def test_a_card_knows_what_it_wants_and_fears():
    assert wants("karnus") == Wants((), ("cassius",), (), ("mustang", "the-jackal", "nero"))
    assert wants("razor-designer") == Wants(("gold",), (), ("obsidian",), ())
    assert wants("harmony") == Wants(("red", "pink", "brown", "obsidian"), (), (), ())
    assert wants("mustang") == wants("banker") == Wants((), (), (), ())


def test_a_card_knows_who_wants_it():
    assert wanted_by("judge").by_name == ("lawyer",)
    assert wanted_by("judge").by_colour == ("nanny", "conversationalist")
    assert "eo" in wanted_by("trigg").feared_by_colour
    assert "eo" not in wanted_by("bridge").feared_by_colour
    assert all(card not in wanted_by(card).by_colour for card in CARDS)


def test_taking_a_card_shows_its_gain_and_whom_it_works_with():
    held = position("the-howlers antonia eo seer", locations={"mars": ["sevro"]})
    assert gain_if_taken(held, 0, "sevro") == CardGain(55, ("the-howlers", "antonia", "eo"), ())
    assert gain_if_taken(position("lorn seer"), 0, "aja") == CardGain(0, (), ("lorn",))
    assert gain_if_taken(position("aja seer"), 0, "arlus") == CardGain(10, (), ("aja",))


def test_a_taken_card_leaves_the_board_and_may_be_one_too_many():
    hand = "colonel-valentin banker investor justice martyr auctioneer hypnotist"
    locations = {"mars": ["aja", {"card": "eo", "face_down": True}]}
    found = gains(position(hand, locations=locations, banished=["ceo"]), 0)
    assert {card: gain.points for card, gain in found.items()} == {"aja": 0, "ceo": 2}
