"""`Database`: tools whose work is one transaction of the application's own database."""

from __future__ import annotations

import functools
import inspect
import sys
import time
from collections.abc import Awaitable, Callable
from typing import Any, Generic, ParamSpec, TypeVar, Unpack, cast, overload

from sqlalchemy import Engine, MetaData, SingletonThreadPool, StaticPool
from sqlalchemy.ext.asyncio import AsyncEngine
from sqlalchemy.util import greenlet_spawn

from ... import internal
from ...contract.errors import DeclarationError
from ...contract.principal import Context
from ...contract.tool import Options, Tool
from . import transaction
from .body import Body
from .rows import Rows
from .transaction import Transaction

P = ParamSpec("P")
R = TypeVar("R")
E = TypeVar("E", Engine, AsyncEngine)


class Database(Generic[E]):
    """A SQLite or PostgreSQL database of the application's, by its sync or async engine. It connects only when used.

    It keeps two tables of its own there, in `schema` if one is given, and makes them if they are missing.

    Results are kept there encrypted. A call's `key` is honoured for as long as its row stays, even after the gate's
    store has been purged or restored. MySQL, and SQLite in memory, are refused with DeclarationError.
    """

    def __init__(self, engine: E, *, schema: str | None = None) -> None:
        if not isinstance(engine, Engine | AsyncEngine):
            raise DeclarationError("Database takes an engine, from create_engine or create_async_engine")
        if engine.dialect.name not in ("sqlite", "postgresql"):
            raise DeclarationError(f"Database works on SQLite and PostgreSQL, not on {engine.dialect.name}")
        if isinstance(engine.pool, StaticPool | SingletonThreadPool):
            raise DeclarationError(
                "Database needs a connection for each transaction: keep SQLite in a file, with its default pool"
            )
        self.engine: E = engine
        # An async engine is this sync one, driven from a greenlet. So each step is written once, for both.
        self._sync_engine = engine.sync_engine if isinstance(engine, AsyncEngine) else engine
        self._rows = Rows(schema)

    @property
    def metadata(self) -> MetaData:
        """Its tables, for an application that makes all tables by migration."""
        return self._rows.metadata

    def tool(
        self,
        _function: None = None,
        /,
        *,
        name: str | None = None,
        description: str | None = None,
        **options: Unpack[Options],
    ) -> Callable[[Callable[P, R]], Tool[P, R]]:
        """As `@tool`, for a function with a `Session` parameter, or an `AsyncSession` one on an async engine.

        A write's work is committed once the function returns, together with a row under the write's key. So it needs
        no `lookup` or `settle`, and any error before the commit makes it `failed`.

        Its hooks get no session. A read leaves no row, and fails if it changes anything. Committing the session's
        connection fails the write. The database's own words go to the log and the audit trail, never to the model.

        A function that runs past its `timeout` may still commit. One whose worker froze past its lease too never can,
        and the write may run again. But a worker that freezes while it holds the row's lock, or SQLite's, which a write
        holds throughout, leaves it unknown until its connection ends. PostgreSQL's
        `idle_in_transaction_session_timeout` bounds that.
        """

        def declare(function: Callable[P, R]) -> Tool[P, R]:
            title = getattr(function, "__name__", "") if name is None else name
            text = inspect.cleandoc(function.__doc__ or "") if description is None else description
            scope = sys._getframe(1).f_locals  # noqa: SLF001
            try:
                return cast("Tool[P, R]", self._declare(title, text, Body(function, scope, self.engine), options))
            except DeclarationError as fault:
                raise DeclarationError(f"Tool {title!r}: {fault}") from None

        if _function is not None:
            raise DeclarationError("Write @db.tool(effect=..., permission=...), with its options")
        return declare

    @overload
    def purge(self: Database[Engine], *, older_than: float) -> int: ...

    @overload
    def purge(self: Database[AsyncEngine], *, older_than: float) -> Awaitable[int]: ...

    def purge(self, *, older_than: float) -> int | Awaitable[int]:
        """Remove the rows written more than `older_than` seconds ago, and say how many. Await it on an async engine.

        An unknown write that is older than that can then be settled only by a person.
        """
        if not older_than >= 0:
            raise ValueError(f"older_than must be 0 or more seconds, not {older_than!r}.")
        removed: int | Awaitable[int] = self._in_its_style(self._purge)(before=time.time() - older_than)
        return removed

    def _declare(self, name: str, description: str, body: Body, options: Options) -> Tool[..., Any]:
        if options.get("effect") == "read":
            return _DatabaseTool(name, description, self._in_its_style(self._read, body), body, options)
        settled_at_once: Options = {"settle": 0, **options}
        made = _DatabaseTool(name, description, self._in_its_style(self._write, body), body, settled_at_once)
        made.lookup(self._in_its_style(self._look_up))
        internal.set_fence(made, self._in_its_style(self._fence))
        return made

    def _in_its_style(self, step: Callable[..., object], *leading: object) -> Callable[..., Any]:
        """The step as a plain function for a sync engine, and as an async one for an async engine."""
        bound = functools.partial(step, *leading)

        @functools.wraps(bound)
        async def awaited(**arguments: Any) -> object:
            return await greenlet_spawn(bound, **arguments)

        return awaited if isinstance(self.engine, AsyncEngine) else bound

    def _write(self, body: Body, /, **arguments: Any) -> object:
        ctx = arguments[body.context]
        attempt = Transaction(self._rows, ctx)
        with attempt.judged(), self._sync_engine.connect() as connection:
            return attempt.write(connection, lambda: body.run(connection, arguments))

    def _read(self, body: Body, /, **arguments: Any) -> object:
        ctx = arguments[body.context]
        attempt = Transaction(self._rows, ctx)
        with attempt.judged(), self._sync_engine.connect() as connection:
            return attempt.read(connection, lambda: body.run(connection, arguments))

    def _look_up(self, ctx: Context) -> object:
        with self._sync_engine.connect() as connection:
            return transaction.look_up(connection, self._rows, ctx)

    def _fence(self, ctx: Context) -> object:
        with self._sync_engine.connect() as connection:
            return transaction.fence(connection, self._rows, ctx)

    def _purge(self, before: float) -> int:
        with self._sync_engine.connect() as connection:
            return transaction.purge(connection, self._rows, before)


class _DatabaseTool(Tool[..., Any]):
    """Calling it directly runs the bare function, on a session of the caller's own."""

    def __init__(self, name: str, description: str, run: Callable[..., Any], body: Body, options: Options) -> None:
        super().__init__(name, description, run, body.signature, options)
        self._bare = body.function

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._bare(*args, **kwargs)
