from tests.cards.driver import (
    Table,
    by_luck,
    cases,
    deploy,
    ending,
)


def outside_views(table, insider=1):
    return [table.game.view(seat) for seat in [*range(table.players), None] if seat != insider]


def test_ruling_10_only_a_player_who_can_block_is_asked():
    deploy("aja", hand1="eo lorn").expect_question("discard", by=1)


@cases("card, opening", ("aja", ""), ("tactus", "seat:1"), ("hypnotist", ""))
def test_ruling_10_a_block_question_looks_to_others_like_the_choice_of_a_card(card, opening):
    guarded = deploy(card, players=3, hand1="judge eo").answer(opening)
    unguarded = deploy(card, players=3, hand1="sefi eo").answer(opening)
    assert outside_views(guarded) == outside_views(unguarded)
    assert outside_views(guarded.answer("no")) == outside_views(unguarded)
    assert outside_views(guarded.answer("eo")) == outside_views(unguarded.answer("eo"))


def test_ruling_10_a_declined_block_of_the_token_leaves_no_trace():
    guarded = deploy("boneriders", sovereign=1, hand1="justice")
    assert guarded.knowers("justice") == [1]
    assert [view.decision for view in outside_views(guarded)] == [None, None]
    unguarded = deploy("boneriders", sovereign=1, hand1="eo")
    assert outside_views(guarded.answer("no")) == outside_views(unguarded)


@cases(
    "card, able",
    ("politician", "lorn nero"),
    ("surgeon", "eo lorn"),
    ("mickey-the-carver", "eo lorn"),
    ("sevro", "the-howlers eo"),
)
def test_ruling_10_declining_looks_like_being_unable(card, able):
    declined = deploy(card, hand=able, mars="sefi", banished="aja").answer("no")
    unable = deploy(
        card,
        hand="ceo victra" if card == "politician" else "roque victra",
        mars="sefi",
        banished="aja",
    )
    assert outside_views(declined, insider=0) == outside_views(unable, insider=0)


def test_ruling_10_a_choice_of_what_to_show_leaves_no_trace():
    chose = deploy("eo", hand1="darrow dancer").answer("darrow")
    assert outside_views(chose) == outside_views(deploy("eo", hand1="darrow lorn"))


def test_ruling_10_only_the_two_players_see_the_card_that_tactus_steals():
    table = deploy("tactus", players=3, hand1="eo sefi").answer("seat:1 eo")
    assert table.knowers("eo") == [0, 1]
    assert table.knowers("sefi") == [1]
    assert table.game.view(1).players[0].known == ("eo",)


def test_ruling_10_a_third_player_cannot_tell_whether_a_known_card_was_stolen():
    def steal(card):
        table = Table(players=3, turn=2, hand="tactus", hand2="lorn sefi", luna="eo")
        return table.answer(f"sefi mars luna tactus mars seat:2 {card}").game

    assert steal("eo").view(1) == steal("lorn").view(1)
    assert steal("eo").view(None) == steal("lorn").view(None)


def guess_eo(outcome):
    return by_luck(
        lambda seed: deploy("roque", players=3, hand1="eo sefi lorn", seed=seed).answer("eo"),
        lambda t: t.events("guess")[0].word == outcome,
    )


def test_ruling_10_roques_look_and_miss_stay_between_the_two():
    table = guess_eo("miss")
    assert table.knowers("eo") == table.knowers("sefi") == table.knowers("lorn") == [0, 1]
    assert sorted(table.game.view(0).players[1].known) == ["eo", "lorn", "sefi"]


def test_ruling_10_roques_hit_is_shown_to_all():
    table = guess_eo("hit")
    assert table.knowers("eo") == [0, 1, 2, None]
    assert table.knowers("sefi") == [0, 1]


def test_ruling_10_firewall_experts_choices_are_hidden():
    first = deploy("firewall-expert", deck="eo lorn sefi")
    second = deploy("firewall-expert", deck="nero aja helga")
    for one, other in (("eo", "helga"), ("sefi", "nero")):
        assert outside_views(first, insider=0) == outside_views(second, insider=0)
        first.answer(one)
        second.answer(other)
    assert outside_views(first, insider=0) == outside_views(second, insider=0)


def test_ruling_10_a_card_shows_when_its_end_ability_is_used_and_hands_open_after_ceres():
    table = ending("auctioneer investor eo", hand1="lorn sefi", house1="ceres")
    assert table.knowers("auctioneer") == table.knowers("investor") == [0]
    table.answer("auctioneer helium")
    assert table.knowers("auctioneer") == [0, 1, None]
    table.answer("red").expect_question("discard", by=1)
    assert (table.knowers("eo"), table.knowers("lorn")) == ([0], [1])
    table.answer("sefi")
    assert table.knowers("eo") == table.knowers("lorn") == [0, 1, None]


@cases(
    "card, answers",
    ("banker", "no"),
    ("dr-virany", "done"),
    ("justice", ""),
    ("surgeon", ""),
    ("psychologist", ""),
)
def test_ruling_10_an_end_ability_that_lapses_or_is_declined_shows_nothing(card, answers):
    def play(hand):
        return ending(
            f"{hand} helga aja", helium=3, banished="eo", hand1="lorn sefi", house1="ceres"
        )

    table = play(card)
    assert table.knowers(card) == [0]
    assert outside_views(table.answer(answers), insider=0) == outside_views(play("nero"), insider=0)


def test_a_card_taken_in_the_open_is_known_to_all():
    table = Table(hand="judge lorn", luna="eo").answer("judge mars luna")
    assert table.game.view(None).players[0].known == ("eo",)


def test_a_card_shown_at_the_bottom_of_the_deck_is_remembered():
    assert deploy("codebreaker", deck="eo lorn").game.view(1).remembered == {"deck:1": "lorn"}
