"""Recording finished games, in the transaction that stores their last change."""

from collections.abc import Sequence

from sqlalchemy import Connection, insert, select, text

from redrising.hosts.server.storage import players
from redrising.hosts.server.storage.schema import FINISHED_GAMES, PLAYED, PLAYERS
from redrising.tools.players.finished import FinishedGame
from redrising.tools.players.from_tables import Finish

_KEEP_PAD = text(
    """INSERT INTO finished_games (id, pad_id, body) VALUES (:id, :id, :body)
    ON CONFLICT (id) DO UPDATE SET body = excluded.body"""
)
_CREDIT = text("INSERT INTO played (player, game) VALUES (:player, :id) ON CONFLICT DO NOTHING")


def record_tables(connection: Connection, finishes: Sequence[Finish]) -> None:
    """Runs exactly once for each table, on whichever instance stores its last move."""
    everybody = {player for finish in finishes for player in finish.held}
    # Locked in one order, so that instances cannot deadlock. A deleted player has no row.
    found = select(PLAYERS.c.id).where(PLAYERS.c.id.in_(everybody)).order_by(PLAYERS.c.id)
    known = set(connection.scalars(found.with_for_update(key_share=True)))
    for game, held in finishes:
        row = {"id": game.id, "table_id": game.id, "body": game.dumps()}
        connection.execute(insert(FINISHED_GAMES), row)
        played = [
            {"player": player, "game": game.id, "seat": None if more else seat}
            for player, (seat, *more) in held.items()
            if player in known
        ]
        if played:
            connection.execute(insert(PLAYED), played)


def record_pad(connection: Connection, pad_id: str, game: FinishedGame | None, player: str) -> None:
    """Runs at every change of a pad, whose result can be corrected for ever."""
    players.enrol(connection, {player: ""})
    connection.execute(_KEEP_PAD, {"id": pad_id, "body": game and game.dumps()})
    connection.execute(_CREDIT, {"id": pad_id, "player": player})
