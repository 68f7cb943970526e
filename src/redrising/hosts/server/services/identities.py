"""Which player each device is. Remembered, so that a move costs no query; changes come as news."""

from collections.abc import Iterable

from redrising.hosts.server.storage import players
from redrising.hosts.server.storage.database import Database

_REMEMBERED = 20_000


class Identities:
    def __init__(self, database: Database, origin: str) -> None:
        self._database = database
        self._origin = origin
        self._players: dict[str, str] = {}
        self._forgettings = 0

    async def player_on(self, device: str) -> str:
        while (player := self._players.pop(device, None)) is None:
            forgettings = self._forgettings
            found = await self._database.read(players.player_on, device)
            if forgettings == self._forgettings:  # or it may have changed while it was read
                self._players[device] = found
        self._players[device] = player  # the least recently used first
        if len(self._players) > _REMEMBERED:
            del self._players[next(iter(self._players))]
        return player

    def forget(self, devices: Iterable[str] | None = None) -> None:
        self._forgettings += 1
        for device in list(self._players if devices is None else devices):
            self._players.pop(device, None)
