"""Whether an `Embargo` still stands. Nothing is stored to lift one."""

import time
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select

from redrising.hosts.server.storage.database import Database
from redrising.hosts.server.storage.schema import TABLES
from redrising.tools.players.finished import FinishedGame
from redrising.tools.table.changes import Table
from redrising.tools.table.model import Embargo


async def is_lifted(database: Database, table: Table) -> bool:
    embargo = table.seating.embargo
    if embargo is None or (table.id in embargo.tables and not table.state.result):
        return False  # so a move costs no query
    if embargo.tables:
        return not await database.read(standing, [embargo])
    return time.time() >= embargo.until


def standing(connection: Connection, embargoes: Collection[Embargo]) -> set[Embargo]:
    awaited = {table_id for embargo in embargoes for table_id in embargo.tables}
    query = select(TABLES.c.id).where(TABLES.c.id.in_(awaited), TABLES.c.status != "over")
    unfinished, now = set(connection.scalars(query) if awaited else ()), time.time()
    return {it for it in embargoes if now < it.until or not unfinished.isdisjoint(it.tables)}


def withheld(connection: Connection, games: Sequence[FinishedGame]) -> set[str]:
    """The ids of those of a player's own games that their page and their export must leave out."""
    binding = {it.embargo for it in games if it.embargo and not it.embargo.spares_players}
    stand = standing(connection, binding)
    return {game.id for game in games if game.embargo in stand}
