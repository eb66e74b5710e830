"""PostgreSQL, for many machines. Each transaction is sent as one statement, so no lock outlasts a round trip."""

from __future__ import annotations

import asyncio
import math
import operator
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import AsyncConnectionPool, PoolClosed, PoolTimeout

from ...contract.errors import StoreError
from ...contract.pacing import unhurried
from .. import schema
from ..sql import LONG_PATIENCE, Conflict, Driver, InDoubt, Interrupted, Row, Statement
from . import postgres_sql
from .groups import Groups
from .lane import Lost, Unconfirmed
from .lanes import Connection, Lanes

_RACES = (errors.UniqueViolation, errors.SerializationFailure, errors.DeadlockDetected)
_MIGRATION_LOCK = int.from_bytes(b"callgate")
_READ_ONLY_PATIENCE = 1.0
"""Seconds for which a write that met a read-only server tries new connections."""
_HOST_PATIENCE = 2
"""Seconds to connect to one of several hosts, so that a silent one leaves time for the next. libpq allows no less."""
_ROWS_AT_ONCE = 4
_LARGEST_MEMBER = 20_000
"""Bytes of values, past which a statement gains nothing from a group."""


async def _configure(connection: Connection) -> None:
    # Behind a pooler the server changes from one statement to the next, and what was prepared is lost.
    found = await (await connection.execute("SELECT pg_backend_pid()", prepare=False)).fetchone()
    if found == (connection.info.backend_pid,):
        connection.prepare_threshold = 1
        # The statements do their own fencing, so a stricter level would only make them fail and be sent again.
        await connection.execute("SET default_transaction_isolation = 'read committed'", prepare=False)
        # A plan that is made while a table is small would read all of it, and is kept while the table grows. Where
        # there is no index to use, the setting makes a statement look costly enough to compile, so that is off too.
        await connection.execute("SET enable_seqscan = off; SET jit = off", prepare=False)


class Postgres:
    """The `Driver` for a PostgreSQL database, on one event loop. Up to `lanes` of its `connections` serve calls."""

    def __init__(self, url: str, patience: float, connections: int = 10, lanes: int = 7) -> None:
        self._url, self._patience = url, patience
        try:
            given = conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):
            # The library's message can quote the password.
            raise StoreError(
                "The store's URL can't be read. Write postgresql://user:password@host:port/database, "
                "and percent-encode any special character in the password."
            ) from None
        self._password = str(given.get("password") or "")
        self._options: dict[str, Any] = {
            "autocommit": True,
            "cursor_factory": psycopg.AsyncRawCursor,
            "client_encoding": "utf8",
            "connect_timeout": given.get("connect_timeout", math.ceil(patience)),
            "prepare_threshold": None,
        }
        if "," in f"{given.get('host', '')}{given.get('hostaddr', '')}":
            # libpq would otherwise settle for the first host that answers, which may be the standby.
            self._options["target_session_attrs"] = given.get("target_session_attrs", "read-write")
            self._options["connect_timeout"] = given.get("connect_timeout", _HOST_PATIENCE)
        # A short reconnect_timeout keeps the pool's backoff from growing through a long outage.
        self._pool: AsyncConnectionPool[Connection] = AsyncConnectionPool(
            url,
            kwargs=self._options,
            min_size=1,
            max_size=connections,
            configure=_configure,
            reconnect_timeout=0.5,
            open=False,
        )
        self._lanes = Lanes(self._pool, lanes, patience)
        self._groups = Groups(self._lanes, patience)

    async def read(
        self, sql: str, values: Mapping[str, Any], *, long: bool = False, one_row: bool = False
    ) -> list[Row]:
        text, (names,) = postgres_sql.query(sql)
        given = [values[name] for name in names]
        may_join = one_row and not long and self._is_worth_grouping(given)
        group = postgres_sql.group_of_queries(sql, tuple(map(type, given))) if may_join else None
        if group and (row := await self._join(group, given)):
            return [row]
        return await self._execute(text, given, long)

    async def write(
        self, statements: Sequence[Statement], *, long: bool = False, alone: bool = False, durable: bool = True
    ) -> None:
        parts = tuple([(sql, required) for sql, _, required in statements])
        text, names = postgres_sql.transaction(parts, durable)
        given: list[Any] = []
        for (_, values, _), own in zip(statements, names, strict=True):
            given += values if isinstance(values, tuple) else [values[name] for name in own]
        may_join = not (long or alone) and self._is_worth_grouping(given)
        group = postgres_sql.group_of_transactions(parts, durable, tuple(map(type, given))) if may_join else None
        # A member may have lost only to another of its group, after which it might still have gone through.
        if group and (row := await self._join(group, given)) and row[0]:
            return
        if not (await self._execute(text, given, long))[0][0]:
            raise Conflict

    def _is_worth_grouping(self, values: list[Any]) -> bool:
        """A statement that finds the server idle goes at once."""
        return self._lanes.are_busy and sum(map(operator.length_hint, values)) <= _LARGEST_MEMBER

    async def _join(self, group: bytes, values: list[Any]) -> Row | None:
        try:
            return await self._groups.join(group, values)
        except psycopg.Error as fault:
            raise self._meaning(fault) from None

    async def _execute(self, text: bytes, values: list[Any], long: bool) -> list[Row]:
        try:
            return await self._serialized(text, values, long)
        except psycopg.Error as fault:
            raise self._meaning(fault) from None

    def _meaning(self, fault: psycopg.Error) -> Conflict | StoreError:
        if isinstance(fault, _RACES):
            return Conflict()
        if isinstance(fault, PoolTimeout):
            return Interrupted("PostgreSQL can't be reached, or has no connection free.")
        if isinstance(fault, PoolClosed):
            return StoreError("The store is closed.")
        kind = Interrupted if isinstance(fault, Lost) else InDoubt if isinstance(fault, Unconfirmed) else StoreError
        return kind(f"PostgreSQL failed: {self._cause(fault)}")

    async def _serialized(self, text: bytes, values: list[Any], long: bool) -> list[Row]:
        """Run a statement as READ COMMITTED would, even where a pooler keeps us from choosing the level.

        That level waits for a row that another transaction is changing, and then looks at it again. The stricter ones
        fail instead. Each statement is a whole transaction, so it is safe to send it again.

        A connection that is read-only stays so after a switchover, so a write that meets one is sent on a new one.
        """
        began = time.monotonic()
        while True:
            try:
                return await (self._at_length(text, values) if long else self._lanes.ask(text, values))
            except errors.SerializationFailure as fault:
                if postgres_sql.LOST_RACE in str(fault):
                    raise
                if time.monotonic() > began + self._patience:
                    raise StoreError(f"PostgreSQL failed: {self._cause(fault)}") from None
            except errors.ReadOnlySqlTransaction:
                if time.monotonic() > began + min(self._patience, _READ_ONLY_PATIENCE):
                    raise
                await self._lanes.renew()
                await asyncio.sleep(0.1)

    async def _at_length(self, text: bytes, values: list[Any]) -> list[Row]:
        """On a connection of its own, and planned afresh, since the best index for a list depends on the values."""
        async with self._lanes.whole() as connection:
            try:
                # psycopg cancels the statement on the server too.
                async with asyncio.timeout(LONG_PATIENCE):
                    cursor = await connection.execute(text, values, prepare=False, binary=True)
                rows: list[Row] = []
                # Each row may have megabytes to copy and decode.
                async for _ in unhurried(range(0, cursor.rowcount, _ROWS_AT_ONCE)):
                    rows += await cursor.fetchmany(_ROWS_AT_ONCE)
                return rows
            except TimeoutError:
                await connection.close()
                raise Lost("no answer came") from None
            except psycopg.Error as fault:
                raise Lost(str(fault)) if connection.broken or connection.closed else fault from None

    async def open(self) -> int:
        found = await self._prepare(_version)
        await self._pool.open()
        return found

    async def migrate(self) -> int:
        return await self._prepare(_migrate)

    async def _prepare(self, work: Callable[[Connection], Awaitable[int]]) -> int:
        """On a connection outside the pool, which would hide why it can't connect."""
        try:
            async with await psycopg.AsyncConnection.connect(self._url, **self._options) as connection:
                return await work(connection)
        except (psycopg.Error, UnicodeError) as fault:
            raise StoreError(f"The PostgreSQL store can't be opened: {self._cause(fault)}") from None

    def _cause(self, fault: Exception) -> str:
        # Only the first line, since the detail can quote a row.
        cause = str(fault).strip().partition("\n")[0]
        if self._url.count("@") > 1 or "@" in self._url.partition("://")[2].partition("/")[2].partition("?")[0]:
            return "its URL is ambiguous. Percent-encode any @ or / in the password."
        return cause.replace(self._password, "***") if self._password else cause

    async def sibling(self) -> Driver:
        sibling = Postgres(self._url, self._patience, connections=3, lanes=2)
        await sibling._pool.open()
        return sibling

    async def close(self) -> None:
        # The pool first, since an open one would warn of each connection that a lane gives up unanswered.
        try:
            await self._pool.close(timeout=1)
        finally:
            await self._lanes.close()


async def _version(connection: Connection) -> int:
    exists = "SELECT 1 FROM pg_tables WHERE tablename = 'callgate_migrations' AND schemaname = current_schema()"
    if not await (await connection.execute(exists)).fetchone():
        return 0
    row = await (await connection.execute("SELECT max(version) FROM callgate_migrations")).fetchone()
    return int(row[0] or 0) if row else 0


async def _migrate(connection: Connection) -> int:
    # At a stricter level, whoever waited for the lock wouldn't see what its holder had done.
    await connection.set_isolation_level(psycopg.IsolationLevel.READ_COMMITTED)
    async with connection.transaction():
        await connection.execute("SELECT pg_advisory_xact_lock($1)", [_MIGRATION_LOCK])
        await connection.execute(postgres_sql.BOOTSTRAP)
        found = await _version(connection)
        await connection.execute(schema.migration(found, "postgres", postgres_sql.MARKS).encode())
    return found
