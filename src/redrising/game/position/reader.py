"""Reads the JSON shape of a position, strictly. Files as people write them are `sheets`' job."""

from collections.abc import Mapping

from redrising.errors import InvalidPosition
from redrising.game.cards.catalogue import CARDS
from redrising.game.cards.terms import COLOURS, HOUSES, LOCATIONS, MAX_PLAYERS, TRACK_LIMIT
from redrising.game.position.consistency import check_facts
from redrising.game.position.facts import BANISHED_AT_START, FACTS
from redrising.game.position.model import PlayerPosition, Position
from redrising.game.position.values import fault, flag, number, quoted, record, sequence, word

FORMAT = 1
MAX_HAND = 25  # in files and forms; the scorer itself has no limit
MAX_NAME = 100
MAX_COUNTER = 1_000_000  # Helium and rounds, which the rules leave unbounded

ROOT = "position"
PLAYER_KEYS = (
    "name",
    "house",
    "hand",
    "helium",
    "fleet",
    "influence",
    "sovereign",
    "hacker",
    "wild",
)
FLAG_KEYS = ("exact_deck", "end_triggered", "extra_turn", "variant")
TABLE_KEYS = (
    "format",
    "players",
    "locations",
    "banished",
    BANISHED_AT_START,
    "facts",
    "deck",
    "turn",
    "round",
    *FLAG_KEYS,
)
FACT_KEYS = tuple(key for key in FACTS if key != BANISHED_AT_START)


def read_position(data: object, *, max_hand: int | None = None) -> Position:
    """The position that `data` describes. Raises `InvalidPosition`, naming cause and place."""
    return _Reader(max_hand).position(data)


class _Reader:
    def __init__(self, max_hand: int | None) -> None:
        self.max_hand = max_hand
        self.card_places: dict[str, str] = {}
        self.house_places: dict[str, str] = {}
        self.sovereign_place: str | None = None
        self.face_down: set[str] = set()

    def position(self, data: object) -> Position:
        table = record(data, ROOT, TABLE_KEYS)
        if number(table.get("format", FORMAT), "format", 1, MAX_COUNTER) > FORMAT:
            raise fault("newer_format", "format")
        players = self.players(table.get("players", ()))
        locations = record(table.get("locations", {}), "locations", LOCATIONS, "location")
        position = Position(
            players=players,
            stacks=tuple(self.stack(locations.get(name, ()), name) for name in LOCATIONS),
            face_down=frozenset(self.face_down),
            banished=self.cards(table.get("banished", ()), "banished"),
            deck=self.cards(table.get("deck", ()), "deck"),
            turn=number(table.get("turn", 0), "turn", 0, len(players) - 1),
            round=number(table.get("round", 1), "round", 1, MAX_COUNTER),
            facts=_facts(table.get("facts", {})),
            board_listed="locations" in table,
            banished_listed="banished" in table,
        )
        for key in FLAG_KEYS:
            setattr(position, key, flag(table.get(key, False), key))
        if (at_start := table.get(BANISHED_AT_START)) is not None:
            position.banished_at_start = number(at_start, BANISHED_AT_START, 0, len(CARDS))
        check_facts(position)
        return position

    def players(self, data: object) -> tuple[PlayerPosition, ...]:
        entries = sequence(data, "players")
        if not entries:
            raise InvalidPosition("position.no_players")
        if len(entries) > MAX_PLAYERS:
            raise InvalidPosition("position.too_many_players", found=len(entries), most=MAX_PLAYERS)
        return tuple(self.player(entry, f"players[{seat}]") for seat, entry in enumerate(entries))

    def player(self, data: object, place: str) -> PlayerPosition:
        entry = record(data, place, PLAYER_KEYS)
        listed = sequence(entry.get("hand", ()), f"{place}.hand")
        if self.max_hand is not None and len(listed) > self.max_hand:
            raise fault("hand_too_large", f"{place}.hand", most=self.max_hand)
        hand = self.cards(listed, f"{place}.hand")
        # The flipped card stays on the deck and may have gone anywhere since: it takes no place.
        flipped = entry.get("hacker")
        return PlayerPosition(
            name=_name(entry.get("name"), f"{place}.name"),
            house=self.house(entry.get("house"), f"{place}.house"),
            hand=hand,
            helium=number(entry.get("helium", 0), f"{place}.helium", 0, MAX_COUNTER),
            fleet=number(entry.get("fleet", 0), f"{place}.fleet", 0, TRACK_LIMIT),
            influence=number(entry.get("influence", 0), f"{place}.influence", 0, TRACK_LIMIT),
            sovereign=self.sovereign(entry.get("sovereign", False), f"{place}.sovereign"),
            hacker=None if flipped is None else word("card", flipped, f"{place}.hacker", CARDS),
            no_flip="hacker" in entry and flipped is None,
            wild=_pins(record(entry.get("wild", {}), f"{place}.wild", CARDS, "card"), hand, place),
        )

    def house(self, data: object, place: str) -> str | None:
        if data is None:
            return None
        house = word("house", data, place, HOUSES)
        if house in self.house_places:
            first = self.house_places[house]
            raise fault("house_twice", place, house=quoted(house), first=first)
        self.house_places[house] = place
        return house

    def sovereign(self, data: object, place: str) -> bool:
        if not flag(data, place):
            return False
        if self.sovereign_place is not None:
            raise fault("two_sovereigns", place, first=self.sovereign_place)
        self.sovereign_place = place
        return True

    def stack(self, data: object, location: str) -> tuple[str, ...]:
        place = f"locations.{location}"
        entries = enumerate(sequence(data, place))
        return tuple(self.stacked_card(entry, f"{place}[{index}]") for index, entry in entries)

    def stacked_card(self, data: object, place: str) -> str:
        if not isinstance(data, Mapping):
            return self.card(data, place)
        entry = record(data, place, ("card", "face_down"))
        if "card" not in entry:
            raise fault("card_missing", place)
        card = self.card(entry["card"], place)
        if flag(entry.get("face_down", False), f"{place}.face_down"):
            self.face_down.add(card)
        return card

    def cards(self, data: object, place: str) -> tuple[str, ...]:
        entries = enumerate(sequence(data, place))
        return tuple(self.card(entry, f"{place}[{index}]") for index, entry in entries)

    def card(self, data: object, place: str) -> str:
        card = word("card", data, place, CARDS)
        if card in self.card_places:
            raise fault("card_twice", place, card=CARDS[card].name, first=self.card_places[card])
        self.card_places[card] = place
        return card


def _name(data: object, place: str) -> str:
    if data is None:
        return ""
    if not isinstance(data, str):
        raise fault("not_text", place, value=quoted(data))
    if len(data) > MAX_NAME:
        raise fault("name_too_long", place, most=MAX_NAME)
    return data


def _pins(pins: Mapping[str, object], hand: tuple[str, ...], player: str) -> dict[str, str | None]:
    wild: dict[str, str | None] = {}
    for card_id, choice in pins.items():
        card, place = CARDS[card_id], f"{player}.wild.{card_id}"
        if card.colour not in ("gray", "orange"):
            raise fault("not_wild", place, card=card.name)
        if card_id not in hand:
            raise fault("wild_not_in_hand", place, card=card.name)
        if choice is None:
            wild[card_id] = None
        elif card.colour == "orange":
            wild[card_id] = word("card", choice, place, CARDS)
        elif choice == "gray":
            raise fault("already_gray", place, card=card.name)
        else:
            wild[card_id] = word("colour", choice, place, COLOURS)
    return wild


def _facts(data: object) -> dict[str, int]:
    return {
        key: int(flag(value, f"facts.{key}"))
        if FACTS[key].yes_or_no
        else number(value, f"facts.{key}", 0, FACTS[key].at_most)
        for key, value in record(data, "facts", FACT_KEYS).items()
    }
