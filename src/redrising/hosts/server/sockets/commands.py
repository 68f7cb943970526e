"""The messages that a table's socket accepts."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from redrising.hosts.server.api import requests
from redrising.i18n import LANGUAGES


class Message(requests.Strict):
    id: requests.Word | None = None  # repeated in the reply


class Move(requests.Move):
    type: Literal["move"]


class Undo(Message, requests.Undo):
    type: Literal["undo"]


class HandOver(Message, requests.HandOver):
    type: Literal["hand_over"]


class TakeBack(Message, requests.OneSeat):
    type: Literal["take_back"]


class Hint(Message, requests.OneSeat):
    type: Literal["hint"]


class Rematch(Message):
    type: Literal["rematch"]


class Show(Message):
    type: Literal["show"]
    seat: requests.SeatNumber | None


class Language(Message):
    type: Literal["language"]
    language: Literal[LANGUAGES]  # type: ignore[valid-type]


class Ping(Message):
    type: Literal["ping"]


Command = Move | Undo | HandOver | TakeBack | Hint | Rematch | Show | Language | Ping
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])
