"""One PostgreSQL connection in libpq's pipeline mode, on which each statement is a transaction of its own.

psycopg's cursor, and its way of waiting for a socket, cost about as much as PostgreSQL takes to commit. Against
psycopg's plain pool, lanes carry about 1.4 times the writes for one caller, and 1.6 times for 32.
"""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from psycopg import AsyncConnection, errors, pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq.abc import PGresult

from ..sql import Row

Shape = tuple[bytes, tuple[int, ...] | None]

_MOST_PREPARED = 200
_PLAN_LIFE = 1000
"""A statement is prepared again after so many runs, since a plan that was made for a small table may take a poor index.

Discarding its plan isn't enough: once PostgreSQL has found a kept plan costly, it plans every later run afresh.
"""
_QUIET = 0.005
_ROWS, _SYNC, _FAILED = pq.ExecStatus.TUPLES_OK, pq.ExecStatus.PIPELINE_SYNC, pq.ExecStatus.FATAL_ERROR
_DONE, _BINARY, _AUTO = pq.ExecStatus.COMMAND_OK, pq.Format.BINARY, PyFormat.AUTO


class Prepared(dict[Shape, bytes | None]):
    """A connection's statements, each with its name once the server has accepted it."""

    def __init__(self) -> None:
        super().__init__()
        self.runs: Counter[Shape] = Counter()
        self.numbers = itertools.count()


class Lost(errors.OperationalError):
    """The connection broke after the statement was sent."""


class Unconfirmed(errors.OperationalError):
    """The commit's wait for a standby was cancelled, so a failover would lose it."""


@dataclass(slots=True)
class Query:
    """A statement that returns rows."""

    text: bytes
    values: Sequence[Any]
    answer: asyncio.Future[list[Row]]
    sent_at: float = 0.0
    rows: list[Row] | None = None
    fault: Exception | None = None
    preparing: tuple[Shape, bytes] | None = None

    def tell(self, fault: Exception | None) -> None:
        """Give its caller the fault, or else the rows."""
        if self.answer.done():
            return
        if fault:
            self.answer.set_exception(fault)
        else:
            self.answer.set_result(self.rows or [])


class Lane:
    """A connection that takes further statements while earlier ones are unanswered, and answers them in order."""

    def __init__(self, connection: AsyncConnection[Row], prepared: Prepared | None, freed: Callable[[], None]) -> None:
        """Without `prepared`, nothing is. `freed` is called whenever queries have been answered."""
        self.sent: deque[Query] = deque()
        self.used_at = time.monotonic()
        self.open = True
        self._connection, self._wire, self._prepared, self._freed = connection, connection.pgconn, prepared, freed
        self._adapter, self._loop, self._socket = Transformer(connection), asyncio.get_running_loop(), self._wire.socket
        self._warned = False
        connection.add_notice_handler(self._hear)
        self._wire.enter_pipeline_mode()
        self._loop.add_reader(self._socket, self._on_readable)
        self._read()

    def is_idle(self) -> bool:
        """What is sent down a dead connection is in doubt, so one that has been quiet is checked first."""
        if self.open and not self.sent and time.monotonic() - self.used_at > _QUIET:
            self._read()
        return self.open and not self.sent

    def send(self, query: Query) -> None:
        """Send a statement, preparing it if it is new to this connection. Its `answer` tells what came of it."""
        wire, adapter, prepared = self._wire, self._adapter, self._prepared
        try:
            values = adapter.dump_sequence(query.values, [_AUTO] * len(query.values))
        except (errors.Error, UnicodeError) as fault:
            return query.tell(errors.DataError(f"a value can't be sent ({type(fault).__name__})"))
        self.used_at = query.sent_at = time.monotonic()
        self.sent.append(query)
        shape = query.text, adapter.types
        name = prepared.get(shape) if prepared else None
        try:
            if name and prepared:
                prepared.runs[shape] += 1
                if prepared.runs[shape] >= _PLAN_LIFE:
                    wire.send_query_params(b"DEALLOCATE " + name, None)
                    del prepared[shape], prepared.runs[shape]
                    name = None
            elif prepared is not None and shape not in prepared and len(prepared) < _MOST_PREPARED:
                prepared[shape], name = None, b"callgate_%d" % next(prepared.numbers)
                query.preparing = shape, name
                wire.send_prepare(name, query.text, adapter.types)
            if name:
                wire.send_query_prepared(name, values, adapter.formats, _BINARY)
            else:
                wire.send_query_params(query.text, values, adapter.types, adapter.formats, _BINARY)
            wire.pipeline_sync()
            if wire.flush():
                self._loop.add_writer(self._socket, self._flush)
        except errors.Error as fault:
            self.close(fault)

    def close(self, cause: Exception | None = None) -> None:
        """With a `cause`, or with queries unanswered, the connection is closed too."""
        if not self.open:
            return
        self.open = False
        for forget in (self._loop.remove_reader, self._loop.remove_writer):
            # libpq may have closed the socket already.
            with contextlib.suppress(OSError):
                forget(self._socket)
        self._connection.remove_notice_handler(self._hear)
        if not (cause or self.sent):
            with contextlib.suppress(errors.Error):
                self._wire.exit_pipeline_mode()
                return
        self._wire.finish()
        while self.sent:
            self.sent.popleft().tell(Lost(str(cause or "no answer came")))

    def _flush(self) -> None:
        try:
            if not self._wire.flush():
                self._loop.remove_writer(self._socket)
        except errors.Error as fault:
            self.close(fault)

    def _on_readable(self) -> None:
        self._read()
        self._freed()

    def _read(self) -> None:
        wire, sent = self._wire, self.sent
        try:
            wire.consume_input()
            if not sent:
                # If that was the server's farewell, this finds the end of the stream before anything is sent down it.
                wire.consume_input()
            while sent and not wire.is_busy():
                if result := wire.get_result():
                    self._take(sent[0], result)
                elif wire.status != pq.ConnStatus.OK:
                    raise Lost("the connection was lost")
        except errors.Error as fault:
            self.close(fault)

    def _take(self, query: Query, result: PGresult) -> None:
        status = result.status
        if status == _ROWS:
            self._adapter.set_pgresult(result)
            query.rows = self._adapter.load_rows(0, result.ntuples, tuple)
        elif status == _SYNC:
            # Its rows came before its commit, so they count only now.
            warned, self._warned = self._warned, False
            self.sent.popleft().tell(query.fault or (Unconfirmed("no standby confirmed a commit") if warned else None))
        elif status == _FAILED:
            query.fault = _error(result)
            if result.error_field(pq.DiagnosticField.SEVERITY_NONLOCALIZED) != b"ERROR":
                # The server is going away, perhaps after committing.
                raise query.fault
        elif status == _DONE and query.preparing and self._prepared is not None:
            shape, name = query.preparing
            self._prepared[shape] = name

    def _hear(self, notice: errors.Diagnostic) -> None:
        # A server that is going down warns too, under a code of its own.
        self._warned |= notice.severity_nonlocalized == "WARNING" and notice.sqlstate == "01000"


def _error(result: PGresult) -> errors.Error:
    state = (result.error_field(pq.DiagnosticField.SQLSTATE) or b"").decode()
    try:
        return errors.lookup(state)(result.get_error_message())
    except KeyError:
        return errors.OperationalError(result.get_error_message())
