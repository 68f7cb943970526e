"""A question to one seat, and the fixed vocabulary of its answers."""

from typing import NamedTuple

from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import COLOURS, LOCATIONS, MAX_PLAYERS


class Decision(NamedTuple):
    seat: int
    kind: str  # one of KINDS
    options: tuple[str, ...]
    source: str | None = None  # the card, House or die face that causes the question
    card: str | None = None  # the card being placed or asked about; its place if it is face down
    location: str | None = None  # where the picked card will go, when that is settled
    other: int | None = None  # the seat that put the question, when it is not this one


# What each kind of decision offers. "card" is an id, or a place when the card is face down.
KINDS = {
    "turn": "a hand card to deploy (`lead` with an empty hand), or `scout`",
    "deploy": "the location to deploy `card` to",
    "scout": "the location for the scouted `card`, whose bonus follows",
    "gain": "the closing gain: a location or `deck`",
    "place": "the location that `card` (or the stack beneath `source`) goes on; no bonus",
    "take": "a card to take; `yes` for `card`; a location for its top card; `no`; `done`",
    "banish": "a card to banish, or a location for its top card (Alia: top non-Gold); `no`",
    "shift": "a card to move, or a location for its top card",
    "tuck": "a card to put directly beneath `source`, or a location for its top card",
    "redeploy": "a card to deploy to `location`",
    "lift": "`yes` or `no`: lift the bottom `card` onto `source`",
    "claim": "`yes` or `no`: show The Howlers to take `card` instead of banishing it",
    "dispose": "`banish` for the flipped `card`, or a location to put it on",
    "return": "a banished card to bring back, or `done`",
    "deck_end": "`top` or `bottom` of the deck for `card`",
    "order": "the next flipped card to go under the deck, or `done` for the order they came in",
    "hide_where": "the next location for a face-down card, when the deck is too short for all",
    "hide": "the seen card to lay face down on `location`",
    "pay": "`yes` or `no`: pay the price on `source`",
    "offer_show": "`yes` or `no`: show the cards that `source` asks for",
    "show": "a hand card to show",
    "colour": "a colour to name",
    "bonus": "one of the tracks, or of the die's faces",
    "opponent": "a seat; `no` where the ability is optional",
    "name_card": "a card of the hand just seen, which belongs to `other`",
    "block": "a hand card to block `other` with, or `no`",
    "discard": "a card of your own hand to banish; `no` where that is optional",
    "surrender": "a card of your own hand to give to `other`",
    "buy_turn": "`yes` to pay for a turn at once, `no` to pay the smaller price",
    "accept": "`yes` or `no`: gain what `source` offers",
    "end_order": "the hand card whose END ability comes next",
}

# In these a location stands for a card that lies on it; in all others, for the location itself.
PICKS_A_CARD = frozenset({"gain", "take", "banish", "shift", "tuck", "lift", "redeploy"})

YES, NO, DONE = "yes", "no", "done"
YES_NO = (YES, NO)
SEATS = tuple(f"seat:{seat}" for seat in range(MAX_PLAYERS))
SEAT_OF = {option: seat for seat, option in enumerate(SEATS)}
WORDS = (
    *("lead", "scout", "deck", YES, NO, DONE, "top", "bottom"),
    *("fleet", "helium", "influence", "banish", "reveal"),
)


def place_name(pile: str, depth: int) -> str:
    """`mars:0` is the bottom card of Mars; `deck:0` is the top of the deck."""
    return f"{pile}:{depth}"


def parse_place(place: str) -> tuple[str, int]:
    pile, _, depth = place.partition(":")
    return pile, int(depth)


PLACES = tuple(place_name(location, depth) for location in LOCATIONS for depth in range(len(CARDS)))
VOCABULARY = (*CARDS, *LOCATIONS, *COLOURS, *SEATS, *WORDS, *PLACES)
