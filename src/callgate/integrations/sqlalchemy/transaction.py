"""One attempt's transaction, and the gate's questions about it. An async engine runs all this with `run_sync`."""

from __future__ import annotations

import contextlib
import re
import time
from collections.abc import Callable, Iterator
from typing import Any

from sqlalchemy import Connection, event, func, select
from sqlalchemy.engine.interfaces import IsolationLevel
from sqlalchemy.exc import StatementError

from ... import internal
from ...contract.errors import Unavailable
from ...contract.principal import Context
from . import faults
from .rows import Rows

_ENDS_TRANSACTION = re.compile(
    r"^\s*(COMMIT|END|ABORT)\b|(^|;)\s*(COMMIT|ROLLBACK)(\s+WORK|\s+TRANSACTION)?\s*(;|$)", re.IGNORECASE
)
_NOT_YOURS = "The transaction is Callgate's to end. The function may use session.commit() and session.rollback()."
_LOCK_WAIT = "250ms"


class Transaction:
    """The function's work and the write's row, committed together or not at all.

    The row is written last. A worker that freezes inside the function then holds no lock on it, and can be fenced.
    """

    def __init__(self, rows: Rows, ctx: Context) -> None:
        self._rows, self._ctx = rows, ctx
        self._may_have_committed = False

    @contextlib.contextmanager
    def judged(self) -> Iterator[None]:
        """Put it round connecting and `write` or `read`. An error that leaves no doubt becomes one that says so."""
        try:
            yield
        except Exception as fault:
            if isinstance(fault, StatementError):
                # They may be secrets that the function has made or read, which the gate can't know to mask.
                fault.hide_parameters = True
            if self._may_have_committed or (meaning := faults.after_rollback(fault)) is fault:
                raise
            self._ctx.note(database_error=faults.code_of(fault) or type(fault).__name__)
            raise meaning from fault

    def write(self, connection: Connection, work: Callable[[], Any]) -> object:
        """Runs `work`, unless this write has been committed already, and gives its result."""
        rows, ctx = self._rows, self._ctx
        rows.create(connection)
        # In a transaction of its own: under SERIALIZABLE, this read would make any two writes conflict.
        earlier = self._earlier_result(connection)
        connection.rollback()
        if earlier is not None:
            return earlier
        with _begun(connection, ctx):
            if connection.dialect.name == "sqlite":
                rows.lock_sqlite(connection)
                # The wait for the lock may have been for an earlier attempt.
                if (earlier := self._earlier_result(connection)) is not None:
                    return earlier
            with _kept_open(connection):
                result, sealed = internal.seal_result(ctx, work())
            if not rows.store_result(connection, ctx, sealed):
                if (earlier := self._earlier_result(connection)) is None:
                    raise Unavailable
                return earlier
            # Only an attempt that is past its deadline can have been fenced, and that fence purged since.
            if time.time() > ctx.deadline and rows.is_purged(connection, ctx.deadline):
                raise Unavailable
            self._commit(connection)
            return result

    def read(self, connection: Connection, work: Callable[[], Any]) -> object:
        """Runs the function of a read, which fails if it changes anything."""
        with _begun(connection, self._ctx):
            if connection.dialect.name != "sqlite":
                connection.exec_driver_sql("SET TRANSACTION READ ONLY")
                with _kept_open(connection):
                    return work()
            driver = _driver(connection)
            if not driver.in_transaction:
                connection.exec_driver_sql("BEGIN")
            changes = driver.total_changes
            with _kept_open(connection):
                result = work()
            if driver.total_changes != changes:
                raise RuntimeError('A read changed the database, and was rolled back: say effect="write".')
            return result

    def _earlier_result(self, connection: Connection) -> object:
        """None if no attempt has committed. Raises Unavailable if this one has been fenced."""
        row = self._rows.read(connection, self._ctx)
        # A store that was put back or purged sends an explicit key again, and counts its attempts from 1 again.
        is_of_an_earlier_execution = row.result is not None and row.first_sent_at != self._ctx.first_sent_at
        if row.fenced >= self._ctx.attempt and not is_of_an_earlier_execution:
            raise Unavailable
        if row.result is None:
            return None
        self._may_have_committed = True
        return internal.unseal_result(self._ctx, row.result)

    def _commit(self, connection: Connection) -> None:
        self._may_have_committed = True
        try:
            connection.commit()
        except Exception as fault:
            self._may_have_committed = not faults.refused_commit(fault)
            raise


def look_up(connection: Connection, rows: Rows, ctx: Context) -> object:
    """The write's result, or None if it hasn't been committed so far."""
    rows.create(connection)
    sealed = rows.read(connection, ctx).result
    return None if sealed is None else internal.unseal_result(ctx, sealed)


def fence(connection: Connection, rows: Rows, ctx: Context) -> object:
    """The write's result, or None if this attempt hasn't been committed and now never will be."""
    with _begun(connection, ctx):
        if connection.dialect.name != "sqlite":
            # A worker that froze as it was committing holds the row. Until it thaws or dies, nobody can tell.
            connection.execute(select(func.set_config("lock_timeout", _LOCK_WAIT, True)))
        rows.fence(connection, ctx)
        connection.commit()
    found = look_up(connection, rows, ctx)
    if found is None and rows.is_purged(connection, ctx.first_sent_at or 0):
        raise LookupError("Rows as old as this write's have been purged, so a person has to settle it.")
    return found


def purge(connection: Connection, rows: Rows, before: float) -> int:
    """Returns how many rows it removed."""
    rows.create(connection)
    with _begun(connection):
        removed = rows.purge(connection, before)
        connection.commit()
    return removed


@contextlib.contextmanager
def _begun(connection: Connection, ctx: Context | None = None) -> Iterator[None]:
    """A real transaction, even on an engine that commits each statement. What isn't committed in it is rolled back."""
    is_sqlite = connection.dialect.name == "sqlite"
    autocommits = connection.dialect.detect_autocommit_setting(connection.connection)
    try:
        if autocommits:
            _set_isolation(connection, "SERIALIZABLE" if is_sqlite else "READ COMMITTED")
        connection.begin()
        if ctx and not is_sqlite:
            who = {"callgate.tenant": ctx.principal.tenant, "callgate.user": ctx.principal.user}
            connection.execute(select(*(func.set_config(name, value, True) for name, value in who.items())))
        yield
    except BaseException:
        # After a commit that failed, SQLAlchemy sends no rollback, and SQLite would keep the work for the next user.
        if not connection.invalidated:
            try:
                connection.connection.rollback()
            except Exception:
                connection.invalidate()
        raise
    finally:
        connection.rollback()
        if autocommits and not connection.invalidated:
            try:
                _set_isolation(connection, "AUTOCOMMIT")
            except Exception:
                connection.invalidate()


def _set_isolation(connection: Connection, level: IsolationLevel) -> None:
    # Not with `execution_options`, after which the pool restores the level that SQLAlchemy knows of. If it was the
    # driver that was told to autocommit, the application's later statements would then never be committed.
    assert connection.connection.dbapi_connection is not None
    connection.dialect.set_isolation_level(connection.connection.dbapi_connection, level)


@contextlib.contextmanager
def _kept_open(connection: Connection) -> Iterator[None]:
    """Stops the function from ending the transaction behind its session's back, even if it swallows the error."""
    if connection.dialect.name == "sqlite" and not _driver(connection).in_transaction:
        raise RuntimeError("This connection commits each statement by itself: open it without autocommit=True.")
    tried = False

    def refuse(*_: object) -> None:
        nonlocal tried
        tried = True
        raise RuntimeError(_NOT_YOURS)

    def inspect(_connection: object, _cursor: object, statement: str, *_: object) -> None:
        if tried or _ENDS_TRANSACTION.search(statement):
            refuse()

    listeners = {"commit": refuse, "rollback": refuse, "before_cursor_execute": inspect}
    for name, listener in listeners.items():
        event.listen(connection, name, listener)  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name, listener in listeners.items():
            event.remove(connection, name, listener)  # type: ignore[arg-type]
    if tried:
        refuse()


def _driver(connection: Connection) -> Any:
    return connection.connection.driver_connection
