"""Callgate's tables in the application's database, and every statement on them.

A write has one row, under its downstream key, and whoever changes that row first decides the attempt. The attempt
stores its result there as it commits, unless it has been fenced. The gate fences it before it believes that it had no
effect, unless a result is there. A fence names an attempt, so a later one under the same key can still run.
"""

from __future__ import annotations

import time
from typing import NamedTuple

from sqlalchemy import (
    Column,
    Connection,
    Double,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    false,
    func,
    inspect,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError

from ...contract.principal import Context


class Row(NamedTuple):
    """A write's row as it was read. The defaults stand for no row."""

    result: bytes | None = None
    """Encrypted. It is there if and only if the write's work was committed."""
    fenced: int = 0
    """No attempt up to this one may commit."""
    first_sent_at: float | None = None


class Rows:
    """No method but `create` ends the transaction that it runs in."""

    def __init__(self, schema: str | None) -> None:
        self.metadata = MetaData(schema=schema)
        self._writes = Table(
            "callgate_writes",
            self.metadata,
            Column("key", String(32), primary_key=True),
            Column("result", LargeBinary),
            Column("fenced", Integer, nullable=False),
            Column("first_sent_at", Double, nullable=False),
            Column("written_at", Double, nullable=False, index=True),
        )
        self._purges = Table("callgate_purges", self.metadata, Column("up_to", Double, primary_key=True))
        self._created = False

    def create(self, connection: Connection) -> None:
        """Makes the tables that are missing, once, and commits."""
        for table in () if self._created else self.metadata.sorted_tables:
            try:
                table.create(connection, checkfirst=True)
                connection.commit()
            except DBAPIError:
                # Another worker may have made it at the same moment.
                connection.connection.rollback()
                connection.rollback()
                if not inspect(connection).has_table(table.name, table.schema):
                    raise
                connection.rollback()
        self._created = True

    def lock_sqlite(self, connection: Connection) -> None:
        """Begins a transaction that holds SQLite's one write lock. Its driver begins one only for a change."""
        connection.execute(self._writes.delete().where(false()))

    def read(self, connection: Connection, ctx: Context) -> Row:
        """The row of the write that `ctx` is about."""
        row = self._writes.c
        query = select(row.result, row.fenced, row.first_sent_at).where(row.key == ctx.idempotency_key)
        return Row(*connection.execute(query).first() or ())

    def store_result(self, connection: Connection, ctx: Context, sealed: bytes) -> bool:
        """False if the attempt has been fenced, or another has committed. It must then be rolled back."""
        return self._decide(connection, ctx, result=sealed)

    def fence(self, connection: Connection, ctx: Context) -> None:
        """Shuts out this attempt and all before it. It waits for one that is committing, and then changes nothing."""
        self._decide(connection, ctx, fenced=ctx.attempt)

    def _decide(self, connection: Connection, ctx: Context, **decision: object) -> bool:
        row, changes = self._writes.c, {"first_sent_at": ctx.first_sent_at, "written_at": time.time(), **decision}
        insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
        undecided = row.result.is_(None) & (row.fenced < ctx.attempt)
        statement = insert(self._writes).values({"key": ctx.idempotency_key, "fenced": 0, **changes})
        upsert = statement.on_conflict_do_update(index_elements=[row.key], set_=changes, where=undecided)
        return connection.execute(upsert, execution_options={"preserve_rowcount": True}).rowcount == 1

    def purge(self, connection: Connection, before: float) -> int:
        """Removes the rows written before that time, and notes the time, since a miss no longer proves anything."""
        removed = connection.execute(self._writes.delete().where(self._writes.c.written_at < before)).rowcount
        if removed and not self.is_purged(connection, before):
            connection.execute(self._purges.delete().where(self._purges.c.up_to < before))
            connection.execute(self._purges.insert().values(up_to=before))
        return removed

    def is_purged(self, connection: Connection, moment: float) -> bool:
        """Whether a row that was written at that moment may have been removed."""
        up_to = connection.scalar(select(func.max(self._purges.c.up_to)))
        return up_to is not None and moment <= up_to
