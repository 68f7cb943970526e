"""Players' own rows."""

import time
from collections.abc import Mapping

from sqlalchemy import Connection, select, text, update

from redrising.hosts.server.storage.schema import DEVICES, PLAYERS

_ENROL = text(
    "INSERT INTO players (id, name, active_at) VALUES (:id, :name, :now) ON CONFLICT DO NOTHING"
)


def enrol(connection: Connection, names: Mapping[str, str]) -> None:
    """See that these players, by id, have rows. One without a name takes the one given."""
    for player, name in sorted(names.items()):
        known = connection.scalar(select(PLAYERS.c.name).where(PLAYERS.c.id == player))
        if known is None:
            connection.execute(_ENROL, {"id": player, "name": name, "now": time.time()})
        elif name and not known:
            connection.execute(update(PLAYERS).where(PLAYERS.c.id == player).values(name=name))


def name_of(connection: Connection, player: str) -> str:
    return connection.scalar(select(PLAYERS.c.name).where(PLAYERS.c.id == player)) or ""


def player_on(connection: Connection, device: str) -> str:
    return connection.scalar(select(DEVICES.c.player).where(DEVICES.c.id == device)) or device
