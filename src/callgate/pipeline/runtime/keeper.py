"""What must go on even while the application's event loop is blocked: leases, shared state and the audit trail."""

from __future__ import annotations

import asyncio
import concurrent.futures
import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any

from ...contract.errors import StoreError
from ...store.audit import chain, tallies
from ...store.audit.events import EventRow, insert_events
from ...store.drivers.thread import apart
from ...store.sql import Conflict
from ...store.store import Store
from ...store.tables import controls, executions, places, plans
from .chores import every
from .clock import Jumps
from .timeouts import Running

log = logging.getLogger("callgate")

_BEAT = 0.25
# Whoever finds a lease expired watches it for a few renewals, so they are frequent even if the lease is long.
_LONGEST_RENEWAL = 1.0
_BATCH_EVENTS = 1000
_BATCH_CHARS = 4_000_000
_BACKLOG = 20_000
_TALLY_EVENTS = 500

Exchange = Callable[[Store], Awaitable[None]]
"""Shares with other processes what may lag by a moment. It is run on opening, at each beat, and on closing."""


class Keeper:
    """A thread with its own event loop and its own connections."""

    def __init__(self, store: Store, lease: float, jumps: Jumps, exchanges: Sequence[Exchange]) -> None:
        self.attempts: dict[tuple[str, int], Running | None] = {}
        """Those whose leases it renews, each with its body once that has begun."""
        self.plans: set[tuple[str, str]] = set()
        self.places: set[places.Held] = set()
        self.controls = controls.Controls()
        self.controls_at = 0.0
        self._main = self._store = store
        self._lease, self._jumps, self._exchanges = lease, jumps, exchanges
        self.renews_every = min(lease / 4, _LONGEST_RENEWAL)
        self._trailing: deque[EventRow] = deque()
        self._swap = threading.Lock()
        self._loop = asyncio.SelectorEventLoop()
        self._flushing, self._exchanging = asyncio.Lock(), asyncio.Lock()
        self._chores: list[asyncio.Task[None]] = []
        self._thread = threading.Thread(target=self._serve, name="callgate-keeper", daemon=True)

    async def start(self) -> None:
        self._thread.start()
        await self._do(self._start())
        await self.read_controls(self._main)

    def store_soon(self, event: EventRow) -> None:
        """Store this event soon, and keep trying if the store is down."""
        if len(self._trailing) < 2 * _BACKLOG:
            self._trailing.append(event)
        else:
            log.error("The store is too far behind, so the audit event %s (%s) is lost.", event.id, event.kind)

    @property
    def controls_age(self) -> float:
        """Seconds since the switches were read."""
        return time.monotonic() - self.controls_at

    async def flush(self) -> None:
        if self._trailing:
            await self._do(self._flush())

    async def read_controls(self, store: Store) -> None:
        began = time.monotonic()
        found = await controls.load(store)
        with self._swap:
            # A slow read mustn't put back what a later one has replaced.
            if began > self.controls_at:
                self.controls, self.controls_at = found, began

    async def close(self) -> None:
        """If a write's thread is still running, its lease is kept for as long as it lives."""
        try:
            await self._do(self._finish())
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)
            if not self.attempts:
                await apart(self._thread.join)

    def _serve(self) -> None:
        with contextlib.closing(self._loop):
            self._loop.run_forever()
            self._loop.run_until_complete(self._linger())

    async def _linger(self) -> None:
        renewing = asyncio.create_task(every(self.renews_every, self._renew))
        while self.attempts:
            await asyncio.sleep(min(self._lease / 4, _BEAT))
            self.attempts = {held: body for held, body in self.attempts.items() if body and body.in_thread}
        renewing.cancel()
        await asyncio.wait((renewing,))
        if self._store is not self._main:
            await self._store.close()
        await self._loop.shutdown_default_executor()

    async def _do(self, work: Coroutine[Any, Any, None]) -> None:
        running: concurrent.futures.Future[None] = asyncio.run_coroutine_threadsafe(work, self._loop)
        await asyncio.shield(asyncio.wrap_future(running))

    async def _start(self) -> None:
        self._store = await self._main.sibling()
        await self._jumps.compare(self._store.now)
        await self._exchange()
        self._chores = [
            asyncio.create_task(every(_BEAT, self._exchange)),
            asyncio.create_task(every(_LONGEST_RENEWAL, lambda: self._jumps.compare(self._store.now))),
            asyncio.create_task(every(self.renews_every, self._renew)),
            asyncio.create_task(every(_BEAT, lambda: self.read_controls(self._store))),
            asyncio.create_task(every(_BEAT, self._record)),
        ]

    async def _renew(self) -> None:
        if attempts := list(self.attempts):
            await self._store.commit([executions.renew(attempts, self._lease)])
        if drivers := list(self.plans):
            await self._store.commit([plans.renew(drivers, self._lease)])
        if held := list(self.places):
            await self._store.commit([places.renew(held, self._lease)])

    async def _exchange(self) -> None:
        async with self._exchanging:
            for exchange in self._exchanges:
                await exchange(self._store)

    async def _record(self) -> None:
        await self._flush()
        await chain.extend(self._store)
        await tallies.advance(self._store, least=_TALLY_EVENTS)

    async def _flush(self) -> None:
        async with self._flushing:
            left = len(self._trailing)
            while left:
                batch: list[EventRow] = []
                room = _BATCH_CHARS
                while room > 0 and len(batch) < min(left, _BATCH_EVENTS):
                    batch.append(self._trailing[len(batch)])
                    room -= len(batch[-1].detail)
                await self._store.commit([insert_events(batch)])
                for _ in batch:
                    self._trailing.popleft()
                left -= len(batch)
                if self._store.on_stored:
                    self._store.on_stored(batch)

    async def _finish(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        try:
            await self._record()
            await self._exchange()
        except (StoreError, Conflict) as fault:
            if self._trailing:
                log.error("%d audit events were lost on closing: %s", len(self._trailing), fault)
