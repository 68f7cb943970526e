"""What an organiser may ask of a club. The fields' docstrings are also the API's reference.

A command changes the club in place or raises a `Refusal`. Sent twice, it counts once.
"""

import datetime
from random import Random
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from redrising.game.cards.terms import MAX_PLAYERS, MIN_PLAYERS
from redrising.game.scoring.result import winners
from redrising.tools.club import draw, model
from redrising.tools.club.model import Club, ClubTable, Member, Night, Round
from redrising.tools.errors import Conflict, Refusal
from redrising.tools.players.finished import ranks
from redrising.tools.table.commands import Strict
from redrising.tools.table.model import MAX_TIMER_SECONDS, MIN_TIMER_SECONDS
from redrising.tools.table.seating import clean_name

MIN_TOTAL, MAX_TOTAL = -200, 999

Date = Annotated[
    str,
    Field(pattern=r"^\d{4}-\d\d-\d\d$", examples=["2026-12-29"]),
    AfterValidator(lambda text: datetime.date.fromisoformat(text).isoformat()),
]
Number = Annotated[int, Field(ge=1, lt=2**31)]
Typed = Annotated[str, Field(max_length=200)]


def club_name(typed: str) -> str:
    return _name(typed, model.MAX_CLUB_NAME_LENGTH)


def _name(typed: str, *limit: int) -> str:
    if name := clean_name(typed, *limit):
        return name
    raise Refusal("server.name_missing")


class RenameClub(Strict):
    do: Literal["rename_club"]
    name: Typed

    def apply(self, club: Club) -> None:
        club.name = club_name(self.name)


class SetSeason(Strict):
    do: Literal["set_season"]
    season: Number
    """The next one's number begins it. The last one's goes back, while the new one has no night."""

    def apply(self, club: Club) -> None:
        latest = max((night.season for night in club.nights), default=0)
        if self.season - latest not in (0, 1):
            raise Conflict("club.error.season_order")
        club.season = self.season


class AddMembers(Strict):
    do: Literal["add_members"]
    names: Annotated[list[Typed], Field(min_length=1, max_length=model.MAX_MEMBERS)]
    """A name that the roster has, or had, is that member."""
    night: Date | None = None
    """They are also present at this night."""

    def apply(self, club: Club) -> None:
        for name in map(_name, self.names):
            member = club.member_named(name)
            if member is None:
                _require_room(len(club.members) + 1, model.MAX_MEMBERS, "members")
                club.last_member += 1
                club.members.append(member := Member(club.last_member, name))
            member.retired = False
            if self.night:
                _arrive(club.open_night(self.night), member.id)


class RenameMember(Strict):
    do: Literal["rename_member"]
    member: Number
    name: Typed

    def apply(self, club: Club) -> None:
        member, name = club.member(self.member), _name(self.name)
        if club.member_named(name) not in (None, member):
            raise Conflict("club.error.name_on_roster", name=name)
        member.name = name


class RemoveMember(Strict):
    """Somebody who has sat at a table leaves the roster, and stays in the standings."""

    do: Literal["remove_member"]
    member: Number

    def apply(self, club: Club) -> None:
        for night in club.nights:
            _leave(night, self.member)
        if any(self.member in table.members for night in club.nights for table in night.tables):
            club.member(self.member).retired = True
        else:
            club.members = [member for member in club.members if member.id != self.member]


class OfNight(Strict):
    night: Date


class BeginNight(OfNight):
    """Earlier nights that have all their results are closed."""

    do: Literal["begin_night"]

    def apply(self, club: Club) -> None:
        if any(night.date == self.night for night in club.nights):
            return
        _require_room(len(club.nights) + 1, model.MAX_NIGHTS, "nights")
        for night in club.nights:
            if night.date < self.night and night.rounds:
                night.closed |= all(table.finished for table in night.tables)
        club.nights.append(Night(self.night, club.season))
        club.nights.sort(key=lambda night: night.date)


class CloseNight(OfNight):
    """A closed night takes no change, from a pad either."""

    do: Literal["close_night"]
    closed: bool = True

    def apply(self, club: Club) -> None:
        night = club.night(self.night)
        for played in night.rounds if self.closed else ():
            for table in played.tables:
                if not table.finished:
                    raise Conflict("club.error.no_result", round=played.number, table=table.number)
        night.closed = self.closed


class DeleteNight(OfNight):
    do: Literal["delete_night"]

    def apply(self, club: Club) -> None:
        club.nights = [night for night in club.nights if night.date != self.night]


class Attend(OfNight):
    """Who is in the next draw. No table that is drawn already changes."""

    do: Literal["attend"]
    member: Number
    present: bool = True

    def apply(self, club: Club) -> None:
        (_arrive if self.present else _leave)(
            club.open_night(self.night), club.member(self.member).id
        )


class OfRound(OfNight):
    round: Number

    def round_in(self, club: Club) -> Round:
        return club.open_night(self.night).round(self.round)


class Draw(OfRound):
    """Seat those present for the next round."""

    do: Literal["draw"]
    tables: Number | None = None
    """How many. Left out, their size is as near to four as it can be."""
    again: bool = False
    """Replace the last round, in which no table may have begun."""

    def apply(self, club: Club) -> None:
        night = club.open_night(self.night)
        if self.round < night.next_round and not self.again:
            return
        if self.round != night.next_round - self.again:
            raise Conflict("club.error.seats_changed")
        if self.again and any(table.begun for table in night.rounds.pop().tables):
            raise Conflict("club.error.round_begun")
        people = len(night.present)
        if people < MIN_PLAYERS:
            raise Conflict("club.error.too_few")
        count = self.tables or draw.usual_count(people)
        if count not in draw.table_counts(people):
            raise Conflict("club.error.table_count", people=people, tables=count)
        _require_tables(club, count)
        others = [it for it in club.nights_of(night.season) if it is not night]
        earlier = [table for other in others for table in other.tables]
        tables = draw.draw(night.present, count, earlier, night.tables, Random())
        night.rounds.append(Round(self.round, tables))


class DeleteRound(OfRound):
    do: Literal["delete_round"]

    def apply(self, club: Club) -> None:
        night = club.open_night(self.night)
        night.rounds = [played for played in night.rounds if played.number != self.round]


class Reseat(OfRound):
    """Seat a latecomer, move somebody, or take them out of the round."""

    do: Literal["reseat"]
    member: Number
    table: Number | None = None
    """A number that no table has opens a new one. Left out, they sit this round out."""

    def apply(self, club: Club) -> None:
        night, played = club.open_night(self.night), self.round_in(club)
        source = played.table_of(club.member(self.member).id)
        if (source and source.number) == self.table:
            return
        target = next((table for table in played.tables if table.number == self.table), None)
        for table in (source, target):
            if table and not table.can_reseat:
                raise Conflict("club.error.table_begun", table=table.number)
        if source:
            source.seats = [seat for seat in source.seats if seat.member != self.member]
        if self.table:
            if target is None:
                _require_tables(club, 1)
                played.tables.append(target := ClubTable(self.table, []))
            if len(target.seats) == MAX_PLAYERS:
                raise Conflict("club.error.no_free_seat", table=target.number)
            draw.seat_latecomer(target, self.member, Random())
            if not source and played is night.rounds[-1]:
                _arrive(night, self.member)
        _tidy(night)


class PlayOnline(OfRound):
    """Open online tables, whose seats are kept for those who were drawn."""

    do: Literal["play_online"]
    tables: Annotated[list[Number], Field(max_length=model.MAX_PRESENT)] | None = None
    """Their numbers. Left out: all that have not begun."""
    same_deal: bool = False
    """They get the same cards and Houses, and none can be watched until all have finished."""
    timer: Annotated[int, Field(ge=MIN_TIMER_SECONDS, le=MAX_TIMER_SECONDS)] | None = None
    """Seconds for a turn."""

    def tables_in(self, club: Club) -> list[ClubTable]:
        """Those that are yet to be opened."""
        played = self.round_in(club)
        if self.tables == []:
            raise Refusal("club.error.no_table_chosen")
        numbers = self.tables or [table.number for table in played.tables if not table.begun]
        tables = [table for table in map(played.table, sorted({*numbers})) if not table.online]
        for table in tables:
            _require_opponent(table)
            if table.begun:
                raise Conflict("club.error.table_begun", table=table.number)
        return tables


class OfTable(OfRound):
    table: Number

    def table_in(self, club: Club) -> ClubTable:
        return self.round_in(club).table(self.table)


class OpenPad(OfTable):
    """Give the table a score pad with its names, unless it has one. Any member may."""

    do: Literal["open_pad"]

    def table_in(self, club: Club) -> ClubTable:
        table = super().table_in(club)
        _require_opponent(table)
        if not table.pad and table.begun:
            raise Conflict("club.error.table_begun", table=table.number)
        return table


class Total(Strict):
    member: Number
    total: Annotated[int, Field(ge=MIN_TOTAL, le=MAX_TOTAL)] | None
    """Null for somebody who left before the end: they come last."""


class EnterTotals(OfTable):
    """Set or correct a result. It stands, whatever the table's pad says."""

    do: Literal["enter_totals"]
    totals: Annotated[list[Total], Field(max_length=MAX_PLAYERS)]
    sovereign: Number | None = None
    """The member with the Sovereign token, which breaks a tie for the best total."""

    def apply(self, club: Club) -> None:
        table = self.table_in(club)
        _require_opponent(table)
        if table.online and not table.finished:
            raise Conflict("club.error.still_online", table=table.number)
        members, given = table.members, {it.member: it.total for it in self.totals}
        seated = sorted(it.member for it in self.totals) == sorted(members)
        if not seated or self.sovereign not in (None, *members):
            raise Conflict("club.error.seats_changed")
        left = [at for at, member in enumerate(members) if given[member] is None]
        if len(left) == len(members):
            raise Refusal("club.error.all_left")
        totals = [MIN_TOTAL - 1 if (it := given[member]) is None else it for member in members]
        won = winners(totals, members.index(self.sovereign) if self.sovereign else None)
        for seat, rank in zip(table.seats, ranks(totals, won, left), strict=True):
            seat.total, seat.rank = given[seat.member], rank
        table.typed, table.pad_differs = True, False


class ClearTable(OfTable):
    """Take back the result and let go of the pad. An unfinished online game is deleted."""

    do: Literal["clear_table"]
    typed_only: bool = False
    """Keep the pad or the online game, whose result counts again."""

    def apply(self, club: Club) -> None:
        table = self.table_in(club)
        if table.typed or not self.typed_only:
            table.clear_result()
        if not self.typed_only:
            table.pad = table.online = table.invitation = None
            table.same_deal = False


class DeleteTable(OfTable):
    do: Literal["delete_table"]

    def apply(self, club: Club) -> None:
        night = club.open_night(self.night)
        for played in night.rounds:
            if played.number == self.round:
                played.tables = [table for table in played.tables if table.number != self.table]
        _tidy(night)


ClubCommand = (
    RenameClub | SetSeason | AddMembers | RenameMember | RemoveMember
    | BeginNight | CloseNight | DeleteNight | Attend
    | Draw | DeleteRound | Reseat | PlayOnline
    | OpenPad | EnterTotals | ClearTable | DeleteTable
)  # fmt: skip
COMMANDS: dict[str, type[ClubCommand]] = {
    get_args(command.model_fields["do"].annotation)[0]: command for command in get_args(ClubCommand)
}


def _arrive(night: Night, member: int) -> None:
    if member not in night.present:
        _require_room(len(night.present) + 1, model.MAX_PRESENT, "present")
        night.present.append(member)


def _leave(night: Night, member: int) -> None:
    night.present = [other for other in night.present if other != member]


def _tidy(night: Night) -> None:
    for played in night.rounds:
        played.tables = sorted((it for it in played.tables if it.seats), key=lambda it: it.number)
    night.rounds = [played for played in night.rounds if played.tables]


def _require_opponent(table: ClubTable) -> None:
    if len(table.seats) < MIN_PLAYERS:
        raise Conflict("club.error.alone", table=table.number)


def _require_tables(club: Club, more: int) -> None:
    _require_room(sum(len(it.tables) for it in club.nights) + more, model.MAX_TABLES, "tables")


def _require_room(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Conflict(f"club.error.too_many_{what}", limit=limit)
