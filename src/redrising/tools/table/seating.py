"""Who sits where, and the table's options: everything about a table but the game itself."""

import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, get_args

from redrising.game.cards.terms import MAX_PLAYERS, MIN_PLAYERS
from redrising.game.engine.game import Game
from redrising.i18n import Translator
from redrising.tools.errors import Conflict, Forbidden, NotFound, Refusal
from redrising.tools.table.model import (
    MAX_NAME_LENGTH,
    MAX_TIMER_SECONDS,
    MIN_TIMER_SECONDS,
    Client,
    FixedDeal,
    Level,
    Options,
    SeatKind,
    SeatPlan,
    new_secret,
)

MAX_DEVICES = 20  # that hold one seat
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    house: str | None  # as chosen; None for a random one
    bot: str | None  # the level of the bot that plays it now
    holders: tuple[str, ...]  # the clients that may play it; none for a bot's own seat
    key: str  # the secret that adds a holder

    @property
    def open(self) -> bool:
        return not self.holders and not self.bot


@dataclass(frozen=True, slots=True)
class Seating:
    seats: tuple[Seat, ...]
    options: Options
    invitation: str
    fixed: FixedDeal | None
    bot_seed: int  # drawn apart from the game's seed, of which it tells nothing
    rematch: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Seating":
        return cls(
            tuple(Seat(**seat | {"holders": tuple(seat["holders"])}) for seat in data["seats"]),
            Options(**data["options"]),
            data["invitation"],
            FixedDeal(**data["fixed"]) if data["fixed"] else None,
            data["bot_seed"],
            data["rematch"],
        )

    @property
    def members(self) -> set[str]:
        return {holder for seat in self.seats for holder in seat.holders}

    def held_by(self, client: Client) -> tuple[int, ...]:
        return tuple([at for at, seat in enumerate(self.seats) if client.key in seat.holders])

    def require_holder(self, client: Client, seat: int | None = None) -> None:
        held = self.held_by(client)
        if not held or (seat is not None and seat not in held):
            raise Forbidden("server.not_your_seat")

    def with_seat(self, at: int, **changes: Any) -> "Seating":
        seats = list(self.seats)
        seats[at] = replace(seats[at], **changes)
        return replace(self, seats=tuple(seats))

    def joined(self, client: Client, key: str, name: str) -> "Seating":
        if not _same_secret(key, self.invitation):
            raise NotFound("server.dead_link")
        name = clean_name(name)
        if not name:
            raise Refusal("server.name_missing")
        namesakes = [seat for seat in self.seats if seat.name.casefold() == name.casefold()]
        if any(client.key in seat.holders for seat in namesakes):
            return self
        free = next((at for at, seat in enumerate(self.seats) if seat.open), None)
        if free is None:
            raise Conflict("server.table_full")
        if namesakes:
            raise Conflict("server.name_taken", name=name)
        return self.with_seat(free, name=name, holders=(client.key,))

    def carried(self, client: Client, key: str) -> "Seating":
        for at, seat in enumerate(self.seats):
            if seat.holders and _same_secret(key, seat.key):
                if client.key in seat.holders:
                    return self
                if len(seat.holders) >= MAX_DEVICES:
                    raise Conflict("server.too_many_devices", limit=MAX_DEVICES)
                return self.with_seat(at, holders=(*seat.holders, client.key))
        raise NotFound("server.dead_link")

    def with_bot(self, at: int, level: str) -> "Seating":
        _check_level(level)
        name = self.seats[at].name or _unused_name("Bot", [s.name for s in self.seats])
        return self.with_seat(at, name=name, bot=level)

    def renewed(self) -> "Seating":
        """The same people at a new table, with new secrets and a random deal."""
        seats = tuple(
            replace(seat, key=new_secret(), bot=None if seat.holders else seat.bot)
            for seat in self.seats
        )
        options = replace(self.options, guided=False)
        return Seating(seats, options, new_secret(), None, secrets.randbits(63))

    def dealt(self) -> tuple["Seating", Game]:
        """A new game, and this seating turned to match it."""
        names = [seat.name or f"#{at + 1}" for at, seat in enumerate(self.seats)]
        variant = self.options.variant
        if self.fixed and self.fixed.position is not None:
            position = _named(self.fixed.position, names) | ({"variant": True} if variant else {})
            return self, Game.from_position(position, seed=self.fixed.seed)
        seed = self.fixed.seed if self.fixed else None
        houses = [seat.house for seat in self.seats]
        game = Game.new(players=names, seed=seed, houses=houses, variant=variant)
        return replace(self, seats=tuple(self.seats[at] for at in game.seating)), game


def plan_seating(
    host: Client,
    plans: Sequence[SeatPlan],
    options: Options,
    fixed: FixedDeal | None,
    language: str,
) -> Seating:
    if not MIN_PLAYERS <= len(plans) <= MAX_PLAYERS:
        raise Refusal("server.seat_count", least=MIN_PLAYERS, most=MAX_PLAYERS)
    if any(plan.kind not in get_args(SeatKind) for plan in plans):
        raise Refusal("server.seat_kind")
    if not any(plan.kind == "here" for plan in plans):
        raise Refusal("server.nobody_here")
    if options.timer is not None and not MIN_TIMER_SECONDS <= options.timer <= MAX_TIMER_SECONDS:
        raise Refusal("server.timer_range", least=MIN_TIMER_SECONDS, most=MAX_TIMER_SECONDS)
    seats = tuple(
        Seat(
            name,
            plan.house,
            _check_level(plan.level) if plan.kind == "bot" else None,
            (host.key,) if plan.kind == "here" else (),
            new_secret(),
        )
        for plan, name in zip(plans, _names(plans, Translator(language)), strict=True)
    )
    if fixed and fixed.position is not None:  # its own names are never used, nor checked
        fixed = replace(fixed, position=_named(fixed.position, [""] * len(seats)))
    return Seating(seats, options, new_secret(), fixed, 0 if fixed else secrets.randbits(63))


def clean_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("server.name_too_long", limit=MAX_NAME_LENGTH)
    kinds = {unicodedata.category(letter) for letter in name}
    if kinds & {"Cc", "Cs"} or _DIRECTION_CONTROLS.intersection(name):
        raise Refusal("server.name_characters")
    return name if any(kind[0] in "LNPS" for kind in kinds) else ""


def _names(plans: Sequence[SeatPlan], t: Translator) -> list[str]:
    names = ["" if plan.kind == "friend" else clean_name(plan.name) for plan in plans]
    for at, plan in enumerate(plans):
        if names[at] and names[at].casefold() in [name.casefold() for name in names[:at]]:
            raise Refusal("server.name_taken", name=names[at])
        if not names[at] and plan.kind != "friend":
            stem = "Bot" if plan.kind == "bot" else t("server.player")
            names[at] = _unused_name(stem, names)
    return names


def _unused_name(stem: str, names: Sequence[str]) -> str:
    number = 1
    while f"{stem} {number}".casefold() in [name.casefold() for name in names]:
        number += 1
    return f"{stem} {number}"


def _named(position: dict[str, Any], names: list[str]) -> dict[str, Any]:
    players = position.get("players")
    if not isinstance(players, list) or len(players) != len(names):
        raise Refusal("server.position_seats")
    return position | {
        "players": [
            player | {"name": name} if isinstance(player, dict) else player
            for player, name in zip(players, names, strict=True)
        ]
    }


def _check_level(level: str) -> str:
    if level not in get_args(Level):
        raise Refusal("server.unknown_level")
    return level


def _same_secret(given: str, secret: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, secret)
