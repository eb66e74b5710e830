"""PostgreSQL, for many machines. Each transaction is sent as one statement, so no lock outlasts a round trip."""

from __future__ import annotations

import asyncio
import contextlib
import copy
import functools
import os
import re
import socket
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from typing import Any, TypeVar

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import AsyncConnectionPool, PoolClosed

from ..contract.errors import StoreError
from .libpq import Sender, Transaction
from .sql import LONG_PATIENCE, PATIENCE, Conflict, Driver, Interrupted, Row, Statement

Connection = psycopg.AsyncConnection[Row]
T = TypeVar("T")

_MARKS = {
    "now": "date_part('epoch', statement_timestamp())",
    "each": "jsonb_array_elements(CAST(:items AS jsonb))",
    "won": "TRUE",
    "name": 'TEXT COLLATE "C"',
    "clustered": "",
}
_PARAMETER = re.compile(r"(?<![:\w']):([a-z_]\w*)")
_RACES = (errors.UniqueViolation, errors.SerializationFailure, errors.DeadlockDetected)
_LARGEST_GROUP = 16
_MIGRATION_LOCK = int.from_bytes(b"callgate")
_BOOTSTRAP = """
CREATE TABLE IF NOT EXISTS callgate_migrations (version INTEGER);
CREATE OR REPLACE FUNCTION callgate_lost_race() RETURNS BIGINT LANGUAGE plpgsql AS $$
BEGIN RAISE 'another Callgate call came first; this one reads again' USING ERRCODE = '40001'; END $$;
"""


@functools.lru_cache(maxsize=1024)
def _compile(parts: tuple[tuple[str, bool], ...], *, joined: bool) -> tuple[bytes, tuple[tuple[int, str], ...]]:
    """One statement, and for each of its parameters the part and name that it comes from."""
    sources: list[tuple[int, str]] = []

    def number(index: int, found: re.Match[str]) -> str:
        sources.append((index, found[1]))
        return f"${len(sources)}"

    follower = _MARKS | {"won": "EXISTS (SELECT 1 FROM s0)"} if parts[0][1] else _MARKS
    texts = [
        _PARAMETER.sub(functools.partial(number, index), sql.format_map(follower if index else _MARKS))
        for index, (sql, _) in enumerate(parts)
    ]
    if not joined:
        return texts[0].encode(), tuple(sources)
    steps = ", ".join(f"s{index} AS ({text} RETURNING 1)" for index, text in enumerate(texts))
    # Losing at the first statement writes nothing, so only the others need an error to roll back.
    cases = [
        f"WHEN NOT EXISTS (SELECT 1 FROM s{index}) THEN {'callgate_lost_race()' if index else '0'}"
        for index, (_, required) in enumerate(parts)
        if required
    ]
    verdict = f"CASE {' '.join(cases)} ELSE 1 END" if cases else "1"
    return f"WITH {steps} SELECT {verdict}".encode(), tuple(sources)


async def _configure(connection: Connection) -> None:
    # Behind a pooler the server changes from one statement to the next, and what was prepared is lost.
    found = await (await connection.execute("SELECT pg_backend_pid()", prepare=False)).fetchone()
    connection.prepare_threshold = 1 if found == (connection.info.backend_pid,) else None


async def _rows(connection: Connection, text: bytes, values: list[Any], long: bool) -> list[Row]:
    # Lists are planned afresh, since the best index depends on the values.
    return await (await connection.execute(text, values, prepare=False if long else None, binary=True)).fetchall()


def _abandon(group: list[Transaction], _: object) -> None:
    for transaction in group:
        if not transaction.answer.done():
            transaction.tell(Interrupted("The store was closed meanwhile."))


class Postgres:
    def __init__(self, url: str, connections: int = 10) -> None:
        self._url = url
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
            "connect_timeout": given.get("connect_timeout", int(PATIENCE)),
            "prepare_threshold": None,
        }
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
        self._sender = Sender()
        self._gathered: list[Transaction] = []
        self._tasks: set[asyncio.Task[None]] = set()

    async def read(self, sql: str, values: Mapping[str, Any], *, long: bool = False) -> list[Row]:
        text, sources = _compile(((sql, False),), joined=False)
        given = [values[name] for _, name in sources]
        return await self._execute(functools.partial(_rows, text=text, values=given, long=long), long)

    async def write(self, statements: Sequence[Statement], *, long: bool = False, alone: bool = False) -> None:
        text, sources = _compile(tuple([(sql, required) for sql, _, required in statements]), joined=True)
        parts = [values for _, values, _ in statements]
        given = [parts[index][name] for index, name in sources]
        answer: object
        if long:
            answer = (await self._execute(functools.partial(_rows, text=text, values=given, long=True), True))[0][0]
        else:
            loop = asyncio.get_running_loop()
            transaction = Transaction(text, given, loop.create_future())
            if alone:
                await self._send([transaction])
            else:
                if not self._gathered:
                    loop.call_soon(self._send_gathered)
                self._gathered.append(transaction)
            answer = await transaction.answer
        if answer in (0, b"0") or isinstance(answer, _RACES):
            raise Conflict
        if isinstance(answer, psycopg.Error):
            raise StoreError(f"PostgreSQL failed: {self._cause(answer)}")
        if isinstance(answer, Exception):
            raise copy.copy(answer)

    def _send_gathered(self) -> None:
        """A group's commits take turns. Where they are slow, its callers go on at different times, and so split up."""
        gathered, self._gathered = self._gathered, []
        for start in range(0, len(gathered), _LARGEST_GROUP):
            group = gathered[start : start + _LARGEST_GROUP]
            # Closing may cancel it, even before it has begun.
            self._background(self._send(group)).add_done_callback(functools.partial(_abandon, group))

    async def _send(self, group: list[Transaction]) -> None:
        try:
            await self._execute(functools.partial(self._sender.send, group=group), False)
        except Exception as fault:
            for transaction in group:
                transaction.tell(fault)

    def _background(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _execute(self, work: Callable[[Connection], Awaitable[T]], long: bool) -> T:
        try:
            connection = await self._pool.getconn(timeout=1)
        except PoolClosed:
            raise StoreError("The store is closed.") from None
        except psycopg.Error:
            raise Interrupted("PostgreSQL can't be reached, or has no connection free.") from None
        watch = asyncio.get_running_loop().call_later(LONG_PATIENCE if long else PATIENCE, self._abort, connection)
        try:
            return await work(connection)
        except _RACES:
            raise Conflict from None
        except psycopg.Error as fault:
            kind = Interrupted if connection.broken or connection.closed else StoreError
            raise kind(f"PostgreSQL failed: {self._cause(fault)}") from None
        finally:
            late = watch.when() <= asyncio.get_running_loop().time()
            watch.cancel()
            if late:
                # A cancellation may be on its way to this connection.
                await connection.close()
            await self._pool.putconn(connection)

    def _abort(self, connection: Connection) -> None:
        async def abort() -> None:
            with contextlib.suppress(psycopg.Error, OSError):
                # Each stops one statement of a pipeline, and any that is left would commit once it could.
                for _ in range(2 * _LARGEST_GROUP):
                    await connection.cancel_safe(timeout=1)
                    await asyncio.sleep(0.02)
            await asyncio.sleep(1)
            # The server is out of reach; this wakes the reader.
            with (
                contextlib.suppress(psycopg.Error, OSError),
                socket.socket(fileno=os.dup(connection.fileno())) as s,
            ):
                s.shutdown(socket.SHUT_RDWR)

        self._background(abort())

    async def migrate(self, scripts: Sequence[str]) -> int:
        try:
            async with await psycopg.AsyncConnection.connect(self._url, **self._options) as connection:
                found = await _version(connection)
                if found < len(scripts):
                    found = await _migrate(connection, scripts)
        except (psycopg.Error, UnicodeError) as fault:
            raise StoreError(f"The PostgreSQL store can't be opened: {self._cause(fault)}") from None
        await self._pool.open()
        return found

    def _cause(self, fault: Exception) -> str:
        # Only the first line, since the detail can quote a row.
        cause = str(fault).strip().partition("\n")[0]
        if self._url.count("@") > 1 or "@" in self._url.partition("://")[2].partition("/")[2].partition("?")[0]:
            return "its URL is ambiguous. Percent-encode any @ or / in the password."
        return cause.replace(self._password, "***") if self._password else cause

    async def sibling(self) -> Driver:
        sibling = Postgres(self._url, connections=3)
        await sibling._pool.open()
        return sibling

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self._pool.close(timeout=1)


async def _version(connection: Connection) -> int:
    exists = "SELECT 1 FROM pg_tables WHERE tablename = 'callgate_migrations' AND schemaname = current_schema()"
    if not await (await connection.execute(exists)).fetchone():
        return 0
    row = await (await connection.execute("SELECT max(version) FROM callgate_migrations")).fetchone()
    return int(row[0] or 0) if row else 0


async def _migrate(connection: Connection, scripts: Sequence[str]) -> int:
    async with connection.transaction():
        await connection.execute("SELECT pg_advisory_xact_lock($1)", [_MIGRATION_LOCK])
        await connection.execute(_BOOTSTRAP)
        found = await _version(connection)
        for version, script in enumerate(scripts[found:], found + 1):
            await connection.execute(script.format_map(_MARKS).encode())
            await connection.execute("INSERT INTO callgate_migrations VALUES ($1)", [version])
    return found
