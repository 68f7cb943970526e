"""A stored game: each turn's opening snapshot, its answers, and what happened in it.

Reading a record never runs the rules again, so a later fix to a card rewrites no finished game.
Only the turn in progress is replayed, from its snapshot, when a game is resumed.
"""

import json
from dataclasses import dataclass, field
from typing import Any

from redrising.errors import IllegalMove, InvalidSave
from redrising.game.engine import saving
from redrising.game.engine.events import Event, LogEntry, event_for
from redrising.game.engine.game import Game

RECORD_FORMAT = 1
MAX_RECORD_BYTES = 8_000_000
_KIND = "redrising-record"
_RESULT_PARTS = ("total", "core", "bonus", "fleet", "helium", "sovereign", "influence", "excess")


@dataclass
class Turn:
    """A player's turn, the END abilities, or (last in a finished game) the final table."""

    snapshot: dict[str, Any]
    answers: list[str]
    log: list[LogEntry]
    opening: int = 1  # how many entries of the log came before the snapshot

    def game(self) -> Game:
        """The game as this turn began, with no history."""
        return Game.restore(self.snapshot)

    def events(self) -> tuple[Event, ...]:
        """With nothing hidden."""
        return tuple(event_for(entry, -1) for entry in self.log)


@dataclass
class Record:
    turns: list[Turn]
    result: dict[str, Any] | None = None
    seats: list[str | None] = field(default_factory=list)  # each seat's bot; None for a person

    def game_at(self, index: int) -> Game:
        """The game as that turn began, with the history up to there."""
        turn = self.turns[index]
        log = [entry for earlier in self.turns[:index] for entry in earlier.log]
        return Game.restore(turn.snapshot, log + turn.log[: turn.opening], trusted=True)

    def dumps(self) -> str:
        data = {
            "kind": _KIND,
            "format": RECORD_FORMAT,
            "seats": self.seats,
            "result": self.result,
            "turns": [vars(turn) for turn in self.turns],
        }
        return json.dumps(data, separators=(",", ":"))

    @classmethod
    def loads(cls, text: str | bytes) -> "Record":
        if len(text) > MAX_RECORD_BYTES:
            raise InvalidSave("engine.record_too_large", megabytes=MAX_RECORD_BYTES // 10**6)
        try:
            data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
        except (ValueError, RecursionError) as error:
            raise InvalidSave("engine.not_a_record") from error
        if not isinstance(data, dict) or data.get("kind") != _KIND:
            raise InvalidSave("engine.not_a_record")
        saving.check_format(data, RECORD_FORMAT)
        try:
            return _checked(data)
        except (LookupError, TypeError) as error:
            raise InvalidSave("engine.damaged", part="turns") from error


def _checked(data: dict[str, Any]) -> Record:
    turns = [Turn(**turn) for turn in data["turns"]]
    players = len(turns[0].game().seating)
    for turn in turns:
        game = turn.game()
        turn.log = saving.read_entries(turn.log, players)
        saving.require(
            len(game.seating) == players
            and game.turn_starts
            and (game.decision is not None or turn is turns[-1])
            and isinstance(turn.answers, list)
            and all(isinstance(answer, str) for answer in turn.answers)
            and type(turn.opening) is int
            and 0 <= turn.opening <= len(turn.log),
            "turns",
        )
    seats, result = data["seats"], data["result"]
    saving.require(
        isinstance(seats, list)
        and len(seats) in (0, players)
        and all(seat is None or isinstance(seat, str) for seat in seats),
        "seats",
    )
    saving.require(result is None if game.result is None else _fits(result, game.result), "result")
    return Record(turns, result, seats)


def _fits(stored: Any, counted: dict[str, Any]) -> bool:
    """The same players and cards. The points may differ, if a fix has changed them since."""
    seats = range(len(counted["players"]))
    return (
        isinstance(stored["winners"], list)
        and len(stored["winners"]) > 0
        and all(type(seat) is int and seat in seats for seat in stored["winners"])
        and len(stored["players"]) == len(seats)
        and all(
            then["name"] == now["name"]
            and all(type(then[part]) is int and abs(then[part]) < 10**12 for part in _RESULT_PARTS)
            and [card["id"] for card in then["cards"]] == [card["id"] for card in now["cards"]]
            and all(
                type(card[part]) is int for card in then["cards"] for part in ("value", "bonus")
            )
            for then, now in zip(stored["players"], counted["players"], strict=True)
        )
    )


class RecordedGame:
    """A game that writes its record as it is played."""

    def __init__(self, game: Game, record: Record | None = None) -> None:
        self.game = game
        if record is None:
            log = list(game.log)
            record = Record([Turn(game.snapshot(), [], log, len(log))], game.result)
        self.record = record
        self.restarted = False  # a rules fix made the current turn's stored answers illegal

    @classmethod
    def resume(cls, record: Record) -> "RecordedGame":
        """Go on from the very decision. The record is taken over, and grows from here."""
        turn = record.turns[-1]
        start = record.game_at(len(record.turns) - 1)
        resumed = cls(start.clone(), record)
        answers, length = turn.answers, len(record.turns)
        turn.answers, turn.log = [], turn.log[: turn.opening]
        try:
            for answer in answers:
                resumed.apply(answer)
        except IllegalMove:
            del record.turns[length:]
            turn.answers, turn.log, record.result = [], turn.log[: turn.opening], start.result
            resumed.game, resumed.restarted = start, True
        return resumed

    def apply(self, option: str) -> list[LogEntry]:
        """Returns the log entries that the answer made."""
        entries = self.game.apply_logged(option)
        turn = self.record.turns[-1]
        turn.answers.append(option)
        if self.game.turn_starts:
            cut = next(index for index, entry in enumerate(entries) if opens_turn(entry))
            turn.log += entries[:cut]
            opening = entries[cut:]
            self.record.turns.append(Turn(self.game.snapshot(), [], opening, len(opening)))
            self.record.result = self.game.result
        else:
            turn.log += entries
        return entries


def opens_turn(entry: LogEntry) -> bool:
    return entry[0] in ("scoring", "game_over") or (entry[0] == "turn" and entry[3] != "bought")
