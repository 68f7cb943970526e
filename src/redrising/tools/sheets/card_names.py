"""Finds cards by their English names or Polish glosses, as people type them."""

from collections.abc import Collection
from functools import cache

from redrising.errors import InvalidPosition
from redrising.game.cards.catalogue import CARDS
from redrising.game.position.values import fault, quoted
from redrising.i18n import LANGUAGES, catalogue
from redrising.tools.sheets.words import fold, words

_SHORTEST_PART = 4  # letters in a part of a name that can stand for the whole: "Mickey"
_LIKENESS, _A_SLIP = 0.6, 0.85  # as difflib measures it


@cache
def spellings() -> dict[str, tuple[tuple[str, ...], ...]]:
    """For each card, the words of its name and of its glosses, without case or accents."""
    glosses = [catalogue(language, "glosses") for language in LANGUAGES]
    return {
        card_id: tuple(
            tuple(words(str(name)))
            for name in (card.name, *(gloss.get(f"glosses.{card_id}") for gloss in glosses))
            if name
        )
        for card_id, card in CARDS.items()
    }


@cache
def _whole_names() -> dict[str, str]:
    names = {"".join(name): card for card, its in spellings().items() for name in its}
    first_words = {its[0][0] for its in spellings().values()}
    for card, (name, *_) in spellings().items():
        if name[0] != "the":
            names["the" + "".join(name)] = card
        elif name[1] not in first_words:  # "Pax" is not The Pax: it also begins another name
            names["".join(name[1:])] = card
    return names


def exact_card(text: str) -> str | None:
    """The card with this whole name, give or take case, spaces, accents and "The"."""
    return text if text in CARDS else _whole_names().get(fold(text))


def _with_part(text: str) -> list[str]:
    """The cards that have these words, or their beginnings, somewhere in a name."""
    part = " " + " ".join(words(text))
    if len(part) < 3:
        return []
    return [c for c, its in spellings().items() if any(part in f" {' '.join(n)}" for n in its)]


def known_card(text: str) -> str | None:
    """The card with this name, or the only one with these whole words in its name."""
    if card := exact_card(text):
        return card
    found = _with_part(text)
    if len(found) == 1 and len(fold(text)) >= _SHORTEST_PART:
        part = f" {' '.join(words(text))} "
        if any(part in f" {' '.join(name)} " for name in spellings()[found[0]]):
            return found[0]
    return None


def find_card(text: str, place: object) -> str:
    """Like `known_card`, but raises `InvalidPosition` with the likely cards."""
    if card := known_card(text):
        return card
    value, candidates = quoted(text.strip()), _with_part(text)
    if 1 < len(candidates) <= 5:
        names = " / ".join(quoted(CARDS[card].name) for card in candidates)
        raise InvalidPosition("sheets.ambiguous_card", place=place, value=value, names=names)
    what = InvalidPosition("position.unknown_card", value=value)
    if near := (candidates if len(candidates) == 1 else similar_cards(text)):
        raise fault("did_you_mean", place, what=what, near=quoted(CARDS[near[0]].name))
    raise InvalidPosition("sheets.no_such_card", place=place, what=what)


def resembles_a_card(text: str) -> bool:
    """Whether the text is a card's name, the first word of one, or a slip for one."""
    first_words = {name[0] for its in spellings().values() for name in its}
    return bool(known_card(text) or fold(text) in first_words or similar_cards(text, _A_SLIP))


def similar_cards(text: str, likeness: float = _LIKENESS) -> list[str]:
    """The cards whose names, or words of them, look like the text; the likest first."""
    from difflib import get_close_matches

    parts = {w: card for card, its in spellings().items() for n in its for w in n if len(w) > 3}
    names = parts | _whole_names()
    near = get_close_matches(fold(text), names, n=10, cutoff=likeness)
    return list(dict.fromkeys(names[name] for name in near))


def search_cards(query: str, *, without: Collection[str] = ()) -> list[str]:
    """The cards that a few typed letters may mean, the likeliest first. Slips are forgiven."""
    letters, parts = fold(query), words(query)
    if not letters:
        return []
    ranked = [
        (rank, card)
        for card, its in spellings().items()
        if (rank := min(2 * _rank(letters, parts, n) + (i > 0) for i, n in enumerate(its))) < 10
    ]
    found = [card for _, card in sorted(ranked) if card not in without]
    if not found and len(letters) > 2:
        found = [card for card in similar_cards(query) if card not in without]
    return found


def _rank(letters: str, parts: list[str], name: tuple[str, ...]) -> int:
    whole = "".join(name)
    bare = "".join(name[1:]) if name[0] == "the" else whole
    tests = (
        letters in (whole, bare),
        whole.startswith(letters) or bare.startswith(letters),
        all(any(word.startswith(part) for word in name) for part in parts),
        len(letters) > 1 and "".join(word[0] for word in name).startswith(letters),
        letters in whole,
        True,
    )
    return tests.index(True)
