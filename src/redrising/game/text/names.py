"""What the game's things are called."""

from collections.abc import Sequence

from redrising.game.text.spans import Span, Term, Text, listed, say
from redrising.i18n import Translator


def colour_name(t: Translator, colour: str) -> str:
    return t(f"names.colour.{colour}.name")


def location_name(t: Translator, location: str) -> str:
    return t(f"names.location.{location}.name")


def house_name(t: Translator, house: str) -> str:
    return t(f"names.house.{house}.name")


def house_ability(t: Translator, house: str) -> Text:
    """All that is special about the House, in whole sentences."""
    return say(t, f"names.house.{house}.ability")


def track_name(t: Translator, track: str) -> str:
    """A track or any face of the die."""
    return t(f"names.track.{track}.name")


def bonus_effect(t: Translator, face: str) -> Text:
    """What a face of the die, or the location bonus of that name, does."""
    return say(t, f"names.track.{face}.effect")


def gloss(t: Translator, card: str) -> str | None:
    """The translation of a card's name, where that is a common noun."""
    return t(f"glosses.{card}") or None if t.has(f"glosses.{card}") else None


def player_name(t: Translator, names: Sequence[str], seat: int) -> str:
    return names[seat] or t("names.player", number=seat + 1)


def player(t: Translator, names: Sequence[str], seat: int) -> Span:
    return Span("player", player_name(t, names, seat), str(seat))


def amount(t: Translator, track: str, count: int) -> Text:
    """ "2 Helium", as the object of a verb."""
    return say(t, f"names.amount.{track}", count=count)


def card_list(t: Translator, cards: Sequence[str]) -> Text:
    return listed(t, [Term("card", card).form(t) for card in cards])


def signed(points: int) -> str:
    return f"{points:+d}".replace("-", "−") if points else "0"
