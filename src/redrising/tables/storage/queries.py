"""Reading and writing tables' logs. Each function runs on a connection that it is given."""

import zlib
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from redrising.tables.storage import news
from redrising.tables.storage.schema import ARCHIVES, DOCUMENTS, ENTRIES, MEMBERS, TABLES


class Write(NamedTuple):
    """One more entry in a table's log. It holds only if `revision` is the next one."""

    table_id: str
    revision: int
    body: str
    status: str
    summary: str
    updated_at: float
    due_at: float | None
    new_members: tuple[str, ...] = ()
    finishes: bool = False


_ADVANCE = update(TABLES).where(
    TABLES.c.id == bindparam("table_id"), TABLES.c.revision == bindparam("previous")
)
_APPEND = insert(ENTRIES)
_ENTRIES_AFTER = (
    select(ENTRIES.c.revision, ENTRIES.c.body)
    .where(ENTRIES.c.table_id == bindparam("id"), ENTRIES.c.revision > bindparam("after"))
    .order_by(ENTRIES.c.revision)
)
_REVISION = select(TABLES.c.revision).where(TABLES.c.id == bindparam("id"))


def append(connection: Connection, origin: str, writes: Sequence[Write]) -> set[str]:
    """Make the writes that are next in their logs, and give the ids of those tables."""
    # In the order of ids, so that two instances' batches cannot deadlock.
    made = [write for write in sorted(writes, key=lambda w: w[0]) if _advance(connection, write)]
    if not made:
        return set()
    connection.execute(
        _APPEND, [{"table_id": w.table_id, "revision": w.revision, "body": w.body} for w in made]
    )
    members = [{"client": key, "table_id": w.table_id} for w in made for key in w.new_members]
    if members:
        connection.execute(insert(MEMBERS), members)
    for write in made:
        if write.finishes:
            _pack(connection, write.table_id)
    news.announce(connection, origin, "tables", {w.table_id: w.revision for w in made})
    return {write.table_id for write in made}


def _advance(connection: Connection, write: Write) -> bool:
    header = {
        "revision": write.revision,
        "status": write.status,
        "summary": write.summary,
        "updated_at": write.updated_at,
        "due_at": write.due_at,
    }
    if write.revision > 1:
        where = {"table_id": write.table_id, "previous": write.revision - 1}
        return connection.execute(_ADVANCE, header | where).rowcount == 1
    if connection.engine.name == "sqlite":
        from sqlalchemy.dialects.sqlite import insert as sqlite_insert

        create: Any = sqlite_insert(TABLES)
    else:
        from sqlalchemy.dialects.postgresql import insert as postgres_insert

        create = postgres_insert(TABLES)
    create = create.on_conflict_do_nothing().returning(TABLES.c.id)
    return connection.scalar(create, header | {"id": write.table_id}) is not None


def _pack(connection: Connection, table_id: str) -> None:
    rows = connection.execute(_ENTRIES_AFTER, {"id": table_id, "after": 0}).all()
    packed = zlib.compress("\n".join(row.body for row in rows).encode(), 3)
    connection.execute(insert(ARCHIVES), {"table_id": table_id, "body": packed})
    connection.execute(delete(ENTRIES).where(ENTRIES.c.table_id == table_id))


def entries_after(connection: Connection, table_id: str, revision: int) -> list[str] | None:
    """The log's entries past `revision`, or None if there is no such table."""
    latest = connection.scalar(_REVISION, {"id": table_id})
    if latest is None:
        return None
    if latest == revision:
        return []
    rows = connection.execute(_ENTRIES_AFTER, {"id": table_id, "after": revision}).all()
    if rows and rows[0].revision == revision + 1:
        return [row.body for row in rows]
    # Read second: entries only ever move from `entries` to `archives`, so none is missed.
    packed = connection.scalar(select(ARCHIVES.c.body).where(ARCHIVES.c.table_id == table_id))
    if packed is None:
        return None
    archived = zlib.decompress(packed).decode().split("\n")
    return archived[revision:] + [row.body for row in rows]


def tables_of(connection: Connection, client: str, count: int) -> Sequence[Row[Any]]:
    """Running games first, so that old finished ones never push them off the list."""
    return connection.execute(
        select(TABLES.c.id, TABLES.c.status, TABLES.c.summary, TABLES.c.updated_at)
        .join(MEMBERS, MEMBERS.c.table_id == TABLES.c.id)
        .where(MEMBERS.c.client == client)
        .order_by(TABLES.c.status == "over", TABLES.c.updated_at.desc())
        .limit(count)
    ).all()


def due(connection: Connection, by: float, count: int) -> list[str]:
    query = select(TABLES.c.id).where(TABLES.c.due_at <= by).order_by(TABLES.c.due_at)
    return list(connection.scalars(query.limit(count)))


def lease(connection: Connection, ids: Collection[str], due_by: float, until: float) -> list[str]:
    """Move `due_at` to `until` for those of `ids` that are due by `due_by`, and name them."""
    # A row that is locked is being moved on, or leased, by somebody else.
    free = (
        select(TABLES.c.id)
        .where(TABLES.c.id.in_(ids), TABLES.c.due_at <= due_by)
        .with_for_update(skip_locked=True)
    )
    leased = list(connection.scalars(free))
    connection.execute(update(TABLES).where(TABLES.c.id.in_(leased)).values(due_at=until))
    return leased


def expired(connection: Connection, before: float, count: int) -> list[str]:
    query = select(TABLES.c.id).where(TABLES.c.updated_at < before)
    return list(connection.scalars(query.limit(count)))


def purge(connection: Connection, origin: str, ids: Collection[str], before: float) -> list[str]:
    """Delete those of the tables `ids`, and all documents, that are unchanged since `before`."""
    old = select(TABLES.c.id).where(TABLES.c.id.in_(ids), TABLES.c.updated_at < before)
    gone = list(connection.scalars(old.with_for_update(skip_locked=True)))
    connection.execute(delete(TABLES).where(TABLES.c.id.in_(gone)))
    for part in (ENTRIES, ARCHIVES, MEMBERS):
        connection.execute(delete(part).where(part.c.table_id.in_(gone)))
    connection.execute(delete(DOCUMENTS).where(DOCUMENTS.c.updated_at < before))
    news.announce(connection, origin, "tables", dict.fromkeys(gone, 0))
    return gone


def probe(connection: Connection) -> None:
    connection.execute(select(TABLES.c.id).limit(1)).all()


def probe_writing(connection: Connection) -> None:
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
