"""Prompts, option labels and the log."""

import random
from dataclasses import replace

import pytest

from redrising import Decision, Event, Game
from redrising.game import text
from redrising.game.engine.decision import KINDS, WORDS
from redrising.game.engine.events import FIELDS
from redrising.i18n import LANGUAGES, Translator, catalogue

EN, PL = Translator("en"), Translator("pl")
NAMES = ("Ala", "Olek", "Ewa")


@pytest.fixture(scope="module")
def played():
    """One view for each sort of question, and one event of each shape, from random games."""
    views, events = {}, {}
    for seed in range(150):
        game, chooser = Game.new(2 + seed % 5, seed), random.Random(seed)
        while decision := game.decision:
            sort = (decision.kind, decision.source, decision.other is None, ":" in str(decision))
            if sort not in views:
                views[sort] = game.view(decision.seat)
            game.apply(chooser.choice(decision.options))
        for event in game.view(0).events:
            shape = (event.kind, event.word, event.origin, event.target, event.card is None)
            events[(*shape, event.seat == 0, event.other == 0, min(event.amount, 2))] = event
    return list(views.values()), list(events.values())


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_decision_has_a_prompt_and_every_word_a_label(language):
    t, view = Translator(language), Game.new(2, seed=1).view(0)
    for kind in KINDS:
        asked = replace(view, decision=Decision(0, kind, WORDS, "nero", "eo", "mars", 1))
        assert str(text.prompt(t, asked))[-1] in "?.", kind
        assert all(text.option_label(t, asked, word) for word in WORDS), kind


def test_every_kind_of_event_has_a_sentence():
    keys = [key.removeprefix("log.") for key in catalogue("en", "log")]
    assert [kind for kind in FIELDS if not any(key.startswith(kind) for key in keys)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_question_of_real_games_is_worded_with_distinct_labels(played, language):
    t = Translator(language)
    for view in played[0]:
        options = view.decision.options
        assert str(text.prompt(t, view))[-1] in "?.", view.decision
        assert len({str(text.option_label(t, view, o)) for o in options}) == len(options)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_of_real_games_is_a_sentence_that_names_its_card(played, language):
    assert len({event.kind for event in played[1]}) >= len(FIELDS) - 1  # empty hands are rare
    for event in played[1]:
        for viewer in (0, None):
            sentence = text.event_text(Translator(language), event, "ABCDEF", viewer)
            assert str(sentence)[0].isupper() and str(sentence).endswith("."), event
            assert set(sentence.refs("card")) == {event.card, *event.cards} - {None}, event


@pytest.mark.parametrize(
    ("event", "english", "polish"),
    [
        (Event("draw", 0, "eo"), "You draw Eo.", "Dobierasz kartę Eo."),
        (Event("draw", 1), "Olek draws a card.", "Olek dobiera kartę."),
        (
            Event("deploy", 1, "eo", "hand", "institute"),
            "Olek deploys Eo to the Institute.",
            "Olek zagrywa kartę Eo do Instytutu.",
        ),
        (
            Event("take", 2, None, "luna"),
            "Ewa takes a face-down card from Luna.",
            "Ewa bierze zakrytą kartę z Luny.",
        ),
        (Event("steal", 1, "eo", other=0), "Olek steals Eo from you.", "Olek kradnie ci kartę Eo."),
        (
            Event("track", 0, word="fleet", amount=2),
            "You gain 2 Fleet.",
            "Zyskujesz 2 pola na torze Floty.",
        ),
        (
            Event("sovereign", 1, other=1),
            "Olek keeps the Sovereign token.",
            "Olek zachowuje znacznik Suwerena.",
        ),
        (
            Event("lead_empty", 1),
            "Olek leads with an empty hand.",
            "Olek wybiera Przywództwo z pustą ręką.",
        ),
    ],
)
def test_an_event_is_told_from_the_viewers_side(event, english, polish):
    assert str(text.event_text(EN, event, NAMES, 0)) == english
    assert str(text.event_text(PL, event, NAMES, 0)) == polish


def test_a_players_name_stays_one_untouched_span():
    sentence = text.event_text(EN, Event("draw", 1), ("", "{who} <b>"), 0)
    assert sentence[0] == text.Span("player", "{who} <b>", "1")
    assert str(text.event_text(EN, Event("draw", 1), ("", "ala"), 0)) == "ala draws a card."


def test_what_an_opponent_does_to_the_viewer_is_marked_and_their_own_doing_is_not():
    events = [
        Event("deploy", 1, "aja", "hand", "mars"),
        Event("target", 1, "aja", other=0),
        Event("banish", 0, "eo", "hand"),
        Event("sovereign", 1, other=0),
        Event("track", 0, word="helium", amount=-1, other=1),
        Event("deploy", 0, "surgeon", "hand", "luna"),
        Event("banish", 0, "sefi", "hand"),
        Event("sovereign", 0, other=0),
    ]
    marks = [False, True, True, True, True, False, False, False]
    assert [line.done_to_viewer for line in text.log_lines(EN, events, NAMES, 0)] == marks
    assert [line.done_to_viewer for line in text.log_lines(EN, events, NAMES, 0, 2)] == marks[2:]
    assert not any(line.done_to_viewer for line in text.log_lines(EN, events, NAMES, None))


def test_bankers_two_prices_are_asked_for_differently():
    view = Game.new(2, seed=1).view(0)
    view = replace(view, decision=Decision(0, "pay", ("yes", "no"), "banker"))
    assert "from here" in str(text.prompt(EN, view))
    assert "top card" in str(text.prompt(EN, replace(view, phase="end")))


def test_a_seat_that_is_not_asked_learns_only_who_is():
    game = Game.new(["Ala", "Olek"], seed=1, houses=["apollo", None])
    assert str(text.prompt(EN, game.view(1))) == "Waiting for Ala."
