"""Statements, and what the store needs of a database.

SQL is written once, with `:name` parameters and these marks, which each driver spells its own way:

    {now}       the database's clock, in seconds
    {each}      the items of the JSON array in the parameter `:items`, as rows with a column `value`
    {listed}    after a column: true if it equals the first element of one of those items
    {won}       true if the transaction's first statement changed a row
    {group}     where a FROM clause would stand: the statement may be sent as one with the same of other transactions
    {equals[x]} `= :x`, in the WHERE clause of such an update
    {unique[x]} `:x`, where such an insert puts it in the column `x`, and no other transaction has that value
    {unlocked}  at the end of a SELECT in a write: locks its rows, and passes over those that are locked already
    {arrival}   the order in which the audit events of the inbox are chained
    {bytes[x]}  the bytes of the parameter `:x`, which is a hash in hex digits
    {unhex[x]}  the same, of any expression `x`
    {hex[x]}    the hex digits of the column `x`, which holds a hash as bytes
    {hashes}    `{listed}` for such a column, where the items give hex digits

A transaction is a list of statements, and is one round trip. Its statements don't see each other's changes on
PostgreSQL, so no two may touch one row. If the first is `required`, all the others must test {won}.

{group} is for an insert of one row, or a required update of one. A transaction whose statements all have it may be
grouped, and then sees no more of the others in its group than of any that runs beside it. If it begins with a required
insert, that needs {unique[x]} too.
"""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ..contract.errors import StoreError
from ..protocol.change import Now

PATIENCE = 5.0
"""Seconds for which a call waits on a store that is locked or unreachable, unless it was opened with another."""
LONG_PATIENCE = 120.0
"""The same for lists and upkeep."""

Row = tuple[Any, ...]
Values = Mapping[str, Any] | Row
"""By name or, which is quicker to bind, in the order in which the names first appear."""


class Spelling:
    """How a driver spells a mark that takes a name."""

    def __init__(self, template: str) -> None:
        self._template = template

    def __getitem__(self, name: str) -> str:
        return self._template.format(name)


class Statement(NamedTuple):
    """One statement of a transaction, with its parameters."""

    sql: str
    values: Values
    required: bool = False
    """If it changes no row, the whole transaction is a Conflict."""


class Conflict(Exception):
    """What the transaction was decided from has changed, so none of it was written. Read again."""


class InDoubt(StoreError):
    """The transaction may have been committed, or may yet be."""


class Interrupted(InDoubt):
    """The connection broke, and another may do better."""


class Driver(Protocol):
    """One database. Its methods raise Conflict or StoreError, and never the database library's own errors."""

    async def open(self) -> int:
        """Connect, and return the store's format: 0 if the database has no store."""

    async def migrate(self) -> int:
        """Bring the tables to today's format, in one transaction and under a lock. Returns the format it found."""

    async def read(
        self, sql: str, values: Mapping[str, Any], *, long: bool = False, one_row: bool = False
    ) -> list[Row]:
        """The rows of a query. A `long` one is kept out of the way of calls, and has longer to finish.

        One that always gives exactly `one_row` may be sent together with the same query of other calls.
        """

    async def write(
        self, statements: Sequence[Statement], *, long: bool = False, alone: bool = False, durable: bool = True
    ) -> None:
        """One transaction. `alone` says that no other call is under way, so there is nothing to commit with.

        Unless `durable`, it needn't wait for the disk or a standby. It then survives this process, but a crash of the
        database's machine may lose it, whole, until a durable transaction has followed it.
        """

    async def sibling(self) -> Driver:
        """A driver for the same database, for use on the event loop that calls this."""

    async def close(self) -> None:
        """Close its connections."""


def insert(table: str, columns: Mapping[str, Any], *, required: bool = False, tail: str = "") -> Statement:
    """An insert of one row. `tail` is SQL to follow it, such as an ON CONFLICT clause."""
    values = tuple(columns.values())
    return Statement(_insert_sql(table, tuple(columns), tuple(map(type, values)), tail), values, required)


def update(table: str, columns: Mapping[str, Any], where: Mapping[str, Any], *, also: str = "") -> Statement:
    """A required update of the rows whose columns equal `where`, and that meet the SQL in `also`."""
    values = *columns.values(), *where.values()
    return Statement(_update_sql(table, tuple(columns), tuple(where), tuple(map(type, values)), also), values, True)


def _term(name: str, kind: type) -> str:
    return f"{{now}} + :{name}" if kind is Now else f":{name}"


@functools.lru_cache(maxsize=1024)
def _insert_sql(table: str, names: tuple[str, ...], kinds: tuple[type, ...], tail: str) -> str:
    terms = ", ".join(map(_term, names, kinds))
    return f"INSERT INTO {table} ({', '.join(names)}) SELECT {terms} {{group}} WHERE {{won}} {tail}"


@functools.lru_cache(maxsize=1024)
def _update_sql(table: str, names: tuple[str, ...], where: tuple[str, ...], kinds: tuple[type, ...], also: str) -> str:
    changes = [f"{name} = {_term(name, kind)}" for name, kind in zip(names, kinds, strict=False)]
    tests = [
        f"{name} IS NOT DISTINCT FROM :was_{name}" if kind is type(None) else f"{name} {{equals[was_{name}]}}"
        for name, kind in zip(where, kinds[len(names) :], strict=True)
    ]
    fence = " AND ".join([*tests, *filter(None, [also]), "{won}"])
    return f"UPDATE {table} SET {', '.join(changes)} {{group}} WHERE {fence}"
