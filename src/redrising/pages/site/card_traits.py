"""What the card finder filters by, read from the cards' declarations."""

from collections.abc import Iterator
from functools import cache

from redrising.game.cards import points as p
from redrising.game.cards import steps as s
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.sources import SELF, Banished, RandomBanished
from redrising.game.cards.terms import TRACKS
from redrising.game.text.cards import card_text
from redrising.game.text.names import colour_name
from redrising.i18n import Translator

_STEPS_OF_KIND: dict[str, tuple[type[s.Step], ...]] = {
    "take": (
        *(s.Take, s.BanishOrTakeBelow, s.TakeAnyBanished, s.Draw, s.DigFor),
        *(s.Gamble, s.Sift, s.Steal, s.BanishAndDraw),
    ),
    "banish": (
        *(s.Banish, s.BanishOrTakeBelow, s.BanishOrShiftIt, s.BanishAll, s.Gamble),
        *(s.ForceBanish, s.Guess, s.SearchNeighbours, s.BanishAndDraw),
    ),
    "move": (
        *(s.Shift, s.Tuck, s.Lift, s.Bury, s.Deploy, s.ShiftStack, s.BanishOrShiftIt),
        *(s.FlipAndTuck, s.LayFaceDown, s.ReturnBanishedToLocation),
    ),
    "recover": (s.TakeAnyBanished, s.ReturnBanishedToDeck, s.ReturnBanishedToLocation),
    "attack": (
        *(s.ForceBanish, s.Steal, s.Guess, s.SearchNeighbours, s.BanishAndDraw),
        *(s.OpponentsShowOrLose, s.OpponentLoses, s.RichestPays, s.OfferLoan),
    ),
    "helium": (s.RichestPays, s.OfferLoan),
    "sovereign": (s.GainSovereign, s.GainBonusOfOrigin),
    "stop": (s.Stop,),
}
_GAINS_ITS_TRACK = (s.Gain, s.GainPerCard, s.GainPerNamedColour, s.GainPerBanished, s.BothMayGain)
_GAINS_ANY_TRACK = (s.GainChoice, s.Auction, s.GainBonusOfOrigin)

KINDS = (
    *("deploy", "block", "end", "wildcard", "take", "banish", "move", "recover", "attack"),
    *(*TRACKS, "sovereign", "stop", "penalty"),
)


@cache
def ability_kinds(card_id: str) -> tuple[str, ...]:
    card = CARDS[card_id]
    found = {section.kind for section in card_text(Translator(), card_id).sections}
    for step in _flattened((*card.deploy, *card.end)):
        found.update(_kinds_of_step(step))
    if any(isinstance(line, p.When | p.Per) and line.points < 0 for line in card.points):
        found.add("penalty")
    return tuple(kind for kind in KINDS if kind in found)


def search_text(t: Translator, card_id: str) -> str:
    card = card_text(t, card_id)
    return " ".join([card.name, card.gloss or "", colour_name(t, card.colour), str(card.body)])


def _flattened(ability: s.Ability) -> Iterator[s.Step]:
    for step in ability:
        if isinstance(step, s.Branch):
            yield from _flattened(step.steps)
        else:
            yield step


def _kinds_of_step(step: s.Step) -> Iterator[str]:
    # That a card banishes itself is its price, not what one plays it for.
    if isinstance(step, s.Banish) and step.source == SELF:
        return
    yield from (kind for kind, steps in _STEPS_OF_KIND.items() if isinstance(step, steps))
    if isinstance(getattr(step, "source", None), Banished | RandomBanished):
        yield "recover"
    if isinstance(step, _GAINS_ITS_TRACK):
        yield step.track
    if isinstance(step, _GAINS_ANY_TRACK):
        yield from TRACKS
