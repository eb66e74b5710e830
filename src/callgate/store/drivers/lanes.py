"""Sharing short PostgreSQL statements among lanes, whose connections are borrowed from the pool while calls come."""

from __future__ import annotations

import asyncio
import contextlib
import time
import weakref
from collections import deque
from collections.abc import AsyncIterator, Sequence
from typing import Any

from psycopg import AsyncConnection, errors
from psycopg_pool import AsyncConnectionPool, PoolClosed

from ..sql import Row
from .lane import Lane, Prepared, Query

Connection = AsyncConnection[Row]

_DEPTH = 16
_STUCK = 0.05
"""Nothing is sent behind a statement that has taken this long, since it may be waiting for a lock."""
_IDLE = 1.0
_RENEW_EVERY = 0.5
_TICK = 0.1
"""Patience is counted in these and not by the clock, so that a blocked event loop isn't taken for a silent store."""


class Lanes:
    """Up to `most` lanes. A statement fails after `patience` seconds without a lane, or without an answer."""

    def __init__(self, pool: AsyncConnectionPool[Connection], most: int, patience: float) -> None:
        self._pool, self._most, self._patience = pool, most, patience
        self._loop = asyncio.get_running_loop()
        self._lanes: dict[Lane, int] = {}
        """Those that take statements, each with how many at once."""
        self._waiting: deque[tuple[Query, int]] = deque()
        """Each with the tick at which it came."""
        self._ticks = 0
        self._renewed_at = -_RENEW_EVERY
        self._ticker: asyncio.TimerHandle | None = None
        self._drivers: set[asyncio.Task[None]] = set()
        self._borrowing = self._asking_whole = self._lent_whole = 0
        self._prepared: weakref.WeakKeyDictionary[Connection, Prepared] = weakref.WeakKeyDictionary()

    def ask(self, text: bytes, values: Sequence[Any]) -> asyncio.Future[list[Row]]:
        """Send a statement as soon as a lane can take it. The future gives its rows, or raises psycopg's error."""
        query = Query(text, values, self._loop.create_future())
        if not self._waiting and (lane := self._choose()):
            lane.send(query)
        elif self._pool.closed:
            query.tell(PoolClosed("the store is closed"))
        else:
            self._waiting.append((query, self._ticks))
            self._ticker = self._ticker or self._loop.call_later(_TICK, self._tick)
            self._add_lane()
        return query.answer

    @property
    def are_busy(self) -> bool:
        """Whether any statement is unanswered."""
        for lane in self._lanes:
            if lane.sent:
                return True
        return bool(self._waiting)

    @contextlib.asynccontextmanager
    async def whole(self) -> AsyncIterator[Connection]:
        """A connection for one long query. Lanes give theirs up for it if the server allows no more."""
        self._asking_whole += 1
        try:
            connection = await self._pool.getconn(timeout=1)
        finally:
            self._asking_whole -= 1
        self._lent_whole += 1
        try:
            yield connection
        finally:
            self._lent_whole -= 1
            await self._pool.putconn(connection)

    async def renew(self) -> None:
        """Replace every connection, since their server may no longer be the primary. What was sent is answered."""
        if time.monotonic() > self._renewed_at + _RENEW_EVERY and not self._pool.closed:
            self._renewed_at = time.monotonic()
            self._lanes.clear()
            await self._pool.drain()

    async def close(self) -> None:
        """Fail the statements that are waiting, and give every connection back."""
        waiting, self._waiting, self._most = self._waiting, deque(), 0
        for query, _ in waiting:
            query.tell(PoolClosed("the store is closed"))
        for driver in self._drivers:
            driver.cancel()
        await asyncio.gather(*self._drivers, return_exceptions=True)

    def _choose(self) -> Lane | None:
        """The first that is idle, so that its server stays warm. Commits on one lane take turns, so they share last."""
        for lane in self._lanes:
            if lane.is_idle():
                return lane
        if len(self._drivers) - self._borrowing < self._most:
            return None
        recent = time.monotonic() - _STUCK
        moving = [
            lane
            for lane, depth in self._lanes.items()
            if lane.open and len(lane.sent) < depth and lane.sent[0].sent_at > recent
        ]
        return min(moving, key=lambda lane: len(lane.sent), default=None)

    def _tick(self) -> None:
        self._ticks += 1
        while self._waiting and (self._ticks - self._waiting[0][1]) * _TICK >= self._patience:
            self._waiting.popleft()[0].tell(errors.OperationalError("it can't be reached, or has no connection free"))
        self._ticker = self._loop.call_later(_TICK, self._tick) if self._waiting else None

    def _send_waiting(self) -> None:
        while self._waiting:
            query, _ = self._waiting[0]
            if not query.answer.done():
                if not (lane := self._choose()):
                    return
                lane.send(query)
            self._waiting.popleft()

    def _add_lane(self) -> None:
        if self._borrowing < len(self._waiting) and len(self._drivers) < self._most:
            self._borrowing += 1
            driver = asyncio.create_task(self._drive())
            self._drivers.add(driver)
            driver.add_done_callback(self._replace)

    def _replace(self, driver: asyncio.Task[None]) -> None:
        self._drivers.discard(driver)
        self._send_waiting()
        self._add_lane()

    async def _drive(self) -> None:
        """A lane's life."""
        try:
            connection = await self._pool.getconn(timeout=1)
        except errors.Error:
            return await asyncio.sleep(0.01)
        finally:
            self._borrowing -= 1
        try:
            # A pooler may hand the server to another client between two statements.
            direct = connection.prepare_threshold is not None
            lane = Lane(
                connection, self._prepared.setdefault(connection, Prepared()) if direct else None, self._send_waiting
            )
            with contextlib.closing(lane):
                await self._serve(lane, _DEPTH if direct else 1)
                if lane.sent:
                    # If its host has gone silent, each idle connection would cost another caller the same wait.
                    await self.renew()
                    await _cancel(lane, connection)
        finally:
            await self._pool.putconn(connection)

    async def _serve(self, lane: Lane, depth: int) -> None:
        """Until it is broken, idle, stalled, or wanted for a long query."""
        self._lanes[lane] = depth
        ages: dict[float, int] = {}
        try:
            self._send_waiting()
            while lane.open and (lane.sent or (lane in self._lanes and time.monotonic() < lane.used_at + _IDLE)):
                ages = {query.sent_at: ages.get(query.sent_at, -1) + 1 for query in lane.sent}
                if max(ages.values(), default=0) * _TICK >= self._patience:
                    return
                await asyncio.sleep(_TICK)
                if self._asking_whole and not self._lent_whole:
                    self._lanes.pop(lane, None)
        finally:
            self._lanes.pop(lane, None)


async def _cancel(lane: Lane, connection: Connection) -> None:
    """Each cancellation stops one statement, and any that is left would commit once it could."""
    with contextlib.suppress(errors.Error, OSError):
        for _ in range(2 * _DEPTH):
            if lane.sent:
                await connection.cancel_safe(timeout=1)
                await asyncio.sleep(0.02)
    # One may still be on its way, so the connection can't be used again.
    lane.close(TimeoutError("no answer came"))
