"""One socket at one table: a task that obeys its commands, and one that pushes what it may see."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from typing import Any, Protocol

from fastapi import WebSocket
from pydantic import ValidationError

from redrising.errors import RedRisingError
from redrising.hosts.server.context import client_of, language_of, runtime_of
from redrising.hosts.server.problems import Malformed, describe
from redrising.hosts.server.services.limits import Rate
from redrising.hosts.server.services.live import Table
from redrising.hosts.server.sockets import commands
from redrising.hosts.server.sockets.admission import receive, send
from redrising.tools.errors import Conflict, Unavailable
from redrising.tools.table.model import Scene

_RETRY_SECONDS = 1
_OTHER_MESSAGES_PER_MINUTE = 600  # that change no game, and so meet no other limit
_all_but_view = attrgetter(*(field.name for field in fields(Scene) if field.name != "view"))


class Painter(Protocol):
    """Turns what one viewer may know into the rest of a message."""

    def paint(self, scene: Scene) -> dict[str, Any]: ...

    def paint_hint(self, scene: Scene, hint: Any) -> dict[str, Any]: ...


class TableSocket:
    def __init__(
        self, socket: WebSocket, table: Table, painter_for: Callable[[str], Painter], page: bool
    ) -> None:
        self._socket = socket
        self._table = table
        self._page = page
        self._runtime = runtime_of(socket)
        self._tables = self._runtime.tables
        self._client = client_of(socket)
        self._language = language_of(socket)
        self._painter_for = painter_for
        self._painter = painter_for(self._language)
        self._chatter = Rate(_OTHER_MESSAGES_PER_MINUTE, 60, "server.too_many_moves")
        self._shown: int | None = None
        self._sent: object = None
        self._seats_sent: object = None
        self._tasks = asyncio.TaskGroup()

    async def serve(self) -> None:
        """Ends only by an exception: the client has gone, or is sent away."""
        self._beat_in(random.random())  # apart from the sockets that reconnected with it
        try:
            with self._table.watchers.watch() as self._changed:
                async with self._tasks:
                    self._tasks.create_task(self._keep_pushing())
                    while True:
                        await self._handle(await receive(self._socket))
        finally:
            self._heartbeat.cancel()

    def _beat_in(self, beats: float) -> None:
        seconds = beats * self._runtime.heartbeat_seconds
        self._heartbeat = asyncio.get_running_loop().call_later(seconds, self._beat)

    def _beat(self) -> None:
        """Note that this viewer is still here, and notice if anybody else has come or gone."""
        self._beat_in(1)
        if self._tables.glance(self._table, self._client) != self._seats_sent:
            self._changed.set()

    async def _keep_pushing(self) -> None:
        while True:
            self._changed.clear()
            try:
                await self._push()
            except Unavailable:  # the socket stays, and catches up when the database is back
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                await self._changed.wait()

    async def _look(self) -> Scene:
        await self._tables.live.refresh(self._table)
        return await self._tables.look(self._table, self._client, self._shown, self._page)

    async def _push(self) -> None:
        scene = await self._look()
        # A message for a change that this viewer cannot see would itself tell of it.
        appearance = (_all_but_view(scene), scene.view and scene.view.waiting_for)
        if appearance == self._sent:
            return
        self._sent, self._seats_sent = appearance, scene.seats
        message: dict[str, Any] = {
            "type": "scene",
            "status": scene.status,
            "rematch": scene.rematch,
        }
        message |= {"version": scene.version, "seat": scene.seat, "curtain": scene.curtain}
        if scene.view or not self._page:
            message |= self._painter.paint(scene)
        await send(self._socket, message)

    def _push_again(self) -> None:
        self._sent = None
        self._changed.set()

    async def _handle(self, text: str | bytes) -> None:
        try:
            command = commands.COMMAND.validate_json(text)
        except ValidationError as error:
            self._chatter.spend("")
            await self._refuse(None, Malformed.of(error.errors()))
            return
        if not isinstance(command, commands.Move | commands.Undo):
            self._chatter.spend("")
        try:
            reply = await self._obey(command)
        except RedRisingError as error:
            self._chatter.spend("")
            await self._refuse(command.id, error)
            if isinstance(error, Conflict):
                self._push_again()
        else:
            if reply:
                await send(self._socket, reply | {"id": command.id})

    async def _obey(self, command: commands.Command) -> dict[str, Any] | None:
        tables, table_id, client = self._tables, self._table.id, self._client
        match command:
            case commands.Move(seat=seat, version=version, option=option):
                await tables.move(table_id, client, seat, version, option, command.id)
            case commands.Undo():
                await tables.undo(table_id, client, command.seat, command.version)
            case commands.HandOver():
                await tables.hand_over(table_id, client, command.seat, command.level)
            case commands.TakeBack():
                await tables.take_back(table_id, client, command.seat)
            case commands.Rematch():
                return {"type": "rematch", "table": await tables.rematch(table_id, client)}
            case commands.Hint():
                self._tasks.create_task(self._hint(command))
                return None
            case commands.Show():
                if command.seat is not None:
                    self._table.state.seating.require_holder(client, command.seat)
                self._shown = command.seat
                self._push_again()
            case commands.Language():
                self._language = command.language
                self._painter = self._painter_for(command.language)
                self._push_again()
            case commands.Ping():
                return {"type": "pong"}
        return {"type": "ack"}

    async def _hint(self, command: commands.Hint) -> None:
        try:
            version = self._table.state.version(command.seat) if self._holds(command.seat) else 0
            hint = await self._tables.hint(self._table.id, self._client, command.seat)
            scene = await self._look()
            if (scene.seat, scene.version) != (command.seat, version):
                raise Conflict("server.stale")  # or another player has the screen by now
        except RedRisingError as error:
            await self._refuse(command.id, error)
        else:
            painted = self._painter.paint_hint(scene, hint)
            await send(self._socket, {"type": "hint", "id": command.id} | painted)

    def _holds(self, seat: int) -> bool:
        return seat in self._table.state.seating.held_by(self._client)

    async def _refuse(self, message_id: str | None, error: RedRisingError) -> None:
        problem = describe(error, self._language)
        await send(self._socket, {"type": "error", "id": message_id, **problem})
