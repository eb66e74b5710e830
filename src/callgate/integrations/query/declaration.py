"""`query_tool`: a read tool made from a SELECT statement and the types of its parameters."""

from __future__ import annotations

import functools
import inspect
import keyword
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from ...contract.errors import DeclarationError
from ...contract.options import Retry
from ...contract.principal import Context, Principal
from ...contract.result import Outcome
from ...contract.tool import AnyTool, tool
from ...contract.values import dumps, plain
from ...store.location import sqlite_file
from . import sqlite
from .statement import Statement, read_statement

Row = Sequence[tuple[str, Any]]
Fetch = Callable[[str, Sequence[Any], float, Principal], Sequence[Row]]

_FROM_PRINCIPAL = {"tenant", "user"}
_OFFSET = Annotated[int, Field(ge=0, le=10**9, description="How many rows to skip, to read the next page.")]
# Under the default `result_chars`: rows that were cut from the model's copy would be skipped by the next page.
_PAGE_CHARS = 14_000


def query_tool(
    name: str,
    description: str,
    sql: str,
    *,
    database: str = "",
    parameters: Mapping[str, Any] | None = None,
    max_rows: int = 50,
    timeout: float = 5,
    **options: Any,
) -> AnyTool:
    """A read tool that runs one SELECT on `database`, a sqlite:/// or postgresql:// URL.

    `parameters` gives each `:name` in the statement a type, or a pair of a type and a default.
    `:tenant` and `:user` are the principal's. Other options are those of `@tool`, so `permission` is required.

    A page ends at `max_rows` or 14,000 characters. Rows are JSON objects: `numeric` is a string, bytes are URL-safe
    base64, and a second column named `id` is `id:1`. Each call opens a connection of its own, and the database stops
    the statement at `timeout`. A PostgreSQL function can act outside the read-only transaction, so limit the role.

    Anything but one SELECT with typed `:name` parameters raises DeclarationError. A missing table or column is
    INTERNAL_ERROR, a database that is down UNAVAILABLE, and a value that it can't hold INVALID_ARGUMENTS.
    """
    try:
        if type(max_rows) is not int or max_rows < 1:
            raise DeclarationError("max_rows is a whole number, 1 or more")
        if "effect" in options:
            raise DeclarationError("a query tool is always a read: leave effect= out")
        fetch = _driver(str(database))
        statement = read_statement(sql, postgres=not str(database).startswith("sqlite:"))
        signature = _signature(statement, parameters or {})
    except DeclarationError as fault:
        raise DeclarationError(f"Tool {name!r}: {fault}") from None

    def query(ctx: Context, offset: int = 0, **arguments: Any) -> Outcome[list[dict[str, Any]]]:
        values = statement.bind(arguments | {"tenant": ctx.principal.tenant, "user": ctx.principal.user})
        found = fetch(statement.page(max_rows + 1, offset), values, timeout, ctx.principal)
        rows = _page(found[:max_rows])
        if len(rows) == len(found):
            return Outcome(rows)
        more = f"For the next page, call again with the same arguments and offset={offset + len(rows)}."
        return Outcome(rows, "There are more rows.", [more])

    query.__signature__ = signature  # type: ignore[attr-defined]
    # A statement that timed out would only load the database again; and each call holds a connection.
    options = {"retry": Retry(attempts=1), "concurrency": 8, **options}
    declare = tool(name=name, description=description, effect="read", timeout=timeout, **options)
    return declare(query)


def _driver(database: str) -> Fetch:
    if database.startswith(("postgresql://", "postgres://")):
        try:
            from . import postgres
        except ImportError:
            raise DeclarationError("PostgreSQL needs the postgres extra: pip install 'callgate[postgres]'") from None
        return functools.partial(postgres.fetch, database)
    if (file := sqlite_file(database)) is None:
        raise DeclarationError("database= is a URL: sqlite:///file.db or postgresql://host/name")
    path = file.resolve()
    return lambda sql, values, timeout, _principal: sqlite.fetch(path, sql, values, timeout)


def _signature(statement: Statement, parameters: Mapping[str, Any]) -> inspect.Signature:
    for name in parameters:
        if name in _FROM_PRINCIPAL:
            raise DeclarationError(
                f":{name} comes from the principal, never from the model: take it out of parameters="
            )
        if name in ("offset", "ctx") or keyword.iskeyword(name):
            raise DeclarationError(f"the name :{name} is reserved: choose another")
        if name not in statement.names:
            raise DeclarationError(f"its statement has no :{name}: use it, or take it out of parameters=")
    for name in sorted(statement.names - _FROM_PRINCIPAL - parameters.keys()):
        mend = f'give it one, as in parameters={{"{name}": str}}'
        # Given a type, :tenant_id would be the model's to choose.
        for meant in (own for own in sorted(_FROM_PRINCIPAL) if own in name.lower()):
            mend = f"write :{meant} for the principal's. Only if the model is to choose it, {mend}"
        raise DeclarationError(f":{name} has no type: {mend}")
    declared = []
    for name, kind in {"ctx": Context, **parameters, "offset": (_OFFSET, 0)}.items():
        annotation, default = kind if isinstance(kind, tuple) else (kind, inspect.Parameter.empty)
        declared.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default))
    return inspect.Signature(declared)


def _page(found: Sequence[Row]) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    room = _PAGE_CHARS
    for columns in found:
        row: dict[str, Any] = {}
        for name, value in columns:
            # A join may give two columns one name. They are told apart as SQLite does it.
            label, repeats = name, 0
            while label in row:
                repeats += 1
                label = f"{name}:{repeats}"
            row[label] = _json(value)
        room -= len(dumps(row)) + 1
        if rows and room < 0:
            break
        rows.append(row)
    return rows


def _json(value: Any) -> Any:
    try:
        return plain(value)
    except (TypeError, ValueError):
        return str(value)
