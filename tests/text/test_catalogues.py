"""Every area of the catalogues says the same things in both languages."""

from string import Formatter

import pytest

from redrising.game.text import Term
from redrising.i18n import LANGUAGES, LOCALES, Translator, catalogue

AREAS = sorted({path.stem for path in LOCALES.glob("*/*.toml")})
PLURAL_FORMS = {"en": {"one", "other"}, "pl": {"one", "few", "many"}}
CLDR_FORMS = {"zero", "one", "two", "few", "many", "other"}


def templates(message):
    return [message] if isinstance(message, str) else list(message.values())


def fields(message):
    return [
        (name, form)
        for template in templates(message)
        for _, name, form, _ in Formatter().parse(template)
        if name is not None
    ]


def parameters(message):
    """What the caller must pass. A plural needs `count`; `{card.eo}` needs nothing."""
    names = {name for name, _ in fields(message) if "." not in name}
    return names if isinstance(message, str) else names | {"count"}


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_keys(area):
    assert catalogue("en", area).keys() == catalogue("pl", area).keys()


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_take_the_same_parameters(area):
    english, polish = catalogue("en", area), catalogue("pl", area)
    shared = english.keys() & polish.keys()
    assert [key for key in shared if parameters(english[key]) != parameters(polish[key])] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("area", AREAS)
def test_a_plural_has_all_the_forms_of_its_language(area, language):
    messages = catalogue(language, area)
    plurals = {key: set(forms) for key, forms in messages.items() if not isinstance(forms, str)}
    # A plural that lacks a form is read as a table of ordinary messages.
    tables = {}
    for key in messages:
        table, _, name = key.rpartition(".")
        tables.setdefault(table, set()).add(name)
    plurals |= {table: names for table, names in tables.items() if names <= CLDR_FORMS}
    assert [key for key, forms in plurals.items() if forms != PLURAL_FORMS[language]] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_thing_that_a_message_names_outright_exists_in_that_form(language):
    named = {
        (*name.split("."), form or "name")
        for area in AREAS
        for message in catalogue(language, area).values()
        for name, form in fields(message)
        if "." in name
    }
    assert ("card", "darrow", "name") in named
    assert all(Term(kind, ref).form(Translator(language), form) for kind, ref, form in named)


@pytest.mark.parametrize("area", AREAS)
def test_polish_says_bonus_as_the_player_aid_does(area):
    assert [
        key for key, text in catalogue("pl", area).items() if "premi" in str(text).lower()
    ] == []
