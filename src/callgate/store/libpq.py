"""Transactions of one statement each, sent straight through libpq.

A cursor and its adapters cost about as much as PostgreSQL takes to commit, and a write needs neither: its values are
text, numbers and bytes, and its answer is one digit.
"""

from __future__ import annotations

import asyncio
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from psycopg import AsyncConnection, errors, pq
from psycopg.pq.abc import PGconn, PGresult

from .sql import Now

# Text and nulls are left for the server to type.
_OIDS = {bytes: 17, int: 20, float: 701, Now: 701}
_MOST_PREPARED = 200
_SYNC, _FAILED = pq.ExecStatus.PIPELINE_SYNC, pq.ExecStatus.FATAL_ERROR
_Shape = tuple[bytes, tuple[type, ...]]


@dataclass(slots=True)
class Transaction:
    text: bytes
    values: list[Any]
    answer: asyncio.Future[bytes | Exception]

    def tell(self, answer: bytes | Exception) -> None:
        if not self.answer.done():
            self.answer.set_result(answer)


class _Session:
    """What is known of one connection."""

    def __init__(self) -> None:
        self.prepared: dict[_Shape, bytes] = {}
        self.warned = False

    def hear(self, notice: errors.Diagnostic) -> None:
        self.warned |= notice.severity_nonlocalized == "WARNING"

    def vouched(self, answer: bytes | errors.Error) -> bytes | errors.Error:
        # A commit whose wait for a standby was cancelled succeeds with only a warning, and a failover would lose it.
        warned, self.warned = self.warned, False
        return errors.OperationalError("a commit wasn't confirmed by its standby") if warned else answer


class Sender:
    def __init__(self) -> None:
        self._sessions: weakref.WeakKeyDictionary[AsyncConnection[Any], _Session] = weakref.WeakKeyDictionary()

    async def send(self, connection: AsyncConnection[Any], group: Sequence[Transaction]) -> None:
        """Each commits or fails by itself. Raises psycopg's errors if the connection fails."""
        wire, direct = connection.pgconn, connection.prepare_threshold is not None
        if len(group) > 1 and not direct:
            # A pooler may hand the server to another client between them.
            for transaction in group:
                await self.send(connection, [transaction])
            return
        if (session := self._sessions.get(connection)) is None:
            session = self._sessions[connection] = _Session()
            connection.add_notice_handler(session.hear)
        names, session.warned, ready = session.prepared, False, []
        for transaction in group:
            shape = transaction.text, tuple(map(type, transaction.values))
            try:
                if direct and shape not in names and len(names) < _MOST_PREPARED:
                    wire.send_prepare(name := b"callgate_%d" % len(names), transaction.text, _types(shape))
                    if isinstance(answer := await _answer(wire, piped=False), errors.Error):
                        raise answer
                    names[shape] = name
                ready.append((transaction, shape, _encoded(transaction.values)))
            except (errors.DataError, errors.ProgrammingError) as fault:
                transaction.tell(fault)
        if piped := len(ready) > 1:
            wire.enter_pipeline_mode()
        for transaction, shape, values in ready:
            if shape in names:
                wire.send_query_prepared(names[shape], values)
            else:
                wire.send_query_params(transaction.text, values, _types(shape))
            if piped:
                wire.pipeline_sync()
        for transaction, _, _ in ready:
            transaction.tell(session.vouched(await _answer(wire, piped=piped)))
        if piped:
            wire.exit_pipeline_mode()


def _types(shape: _Shape) -> list[int]:
    return [_OIDS.get(kind, 0) for kind in shape[1]]


def _encoded(values: list[Any]) -> list[bytes | None]:
    texts = [None if v is None else (f"\\x{v.hex()}" if type(v) is bytes else f"{v}").encode() for v in values]
    # libpq would end the text there, without a word.
    if b"\x00" in b"".join(filter(None, texts)):
        raise errors.DataError("text can't hold NUL")
    return texts


async def _answer(wire: PGconn, *, piped: bool) -> bytes | errors.Error:
    """The next transaction's. Its row comes before its commit, so it counts only once all of its results are in."""
    loop = asyncio.get_running_loop()
    answer: bytes | errors.Error | None = None
    while wire.flush():
        await _ready(wire, loop.add_writer, loop.remove_writer)
    while True:
        while wire.is_busy():
            await _ready(wire, loop.add_reader, loop.remove_reader)
            wire.consume_input()
        result = wire.get_result()
        if result is not None and result.status == _FAILED:
            answer = _error(result)
            # The server is going away, perhaps after committing.
            if result.error_field(pq.DiagnosticField.SEVERITY_NONLOCALIZED) != b"ERROR":
                wire.finish()
                raise answer
        elif result is not None and result.status != _SYNC:
            answer = (result.get_value(0, 0) if result.ntuples else None) or b""
        elif answer is not None and (result is not None or not piped):
            return answer
        elif wire.status != pq.ConnStatus.OK or answer is None:
            wire.finish()
            raise errors.OperationalError("the connection was lost")


async def _ready(wire: PGconn, watch: Callable[..., object], forget: Callable[[int], object]) -> None:
    socket, ready = wire.socket, asyncio.get_running_loop().create_future()
    watch(socket, lambda: None if ready.done() else ready.set_result(None))
    try:
        await ready
    finally:
        forget(socket)


def _error(result: PGresult) -> errors.Error:
    state = (result.error_field(pq.DiagnosticField.SQLSTATE) or b"").decode()
    try:
        return errors.lookup(state)(result.get_error_message())
    except KeyError:
        return errors.OperationalError(result.get_error_message())
