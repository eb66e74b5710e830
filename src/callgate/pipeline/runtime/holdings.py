"""The seats and locks that this process holds in the store: kept while they are needed, and given back cheaply."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Sequence

from ...contract.errors import StoreError
from ...store.audit.events import EventRow
from ...store.sql import Conflict, Statement
from ...store.store import Store
from ...store.tables import places
from ...store.tables.places import Delay, Held
from .queues import Backoff, Changes
from .work import Work

_RIDE_WAIT = 0.002
"""How long a place that is no longer needed waits for a transaction to take it along."""
_DELAY_WAIT = 0.25
"""The same for a delay, which has to be stored only before its window ends."""


class Holdings:
    """An attempt's end is nearly always followed by a commit, so giving its seat back needs no round trip."""

    def __init__(self, store: Store, work: Work, changes: Changes, renewed: set[Held], lease: float) -> None:
        """The keeper renews the leases of whatever is in `renewed`."""
        self._store, self._work, self._changes, self._renewed, self._lease = store, work, changes, renewed, lease
        self._unneeded: list[Held] = []
        self._delays: list[Delay] = []
        self._timer: asyncio.TimerHandle | None = None
        self._returning = self._closed = False

    def new_holder(self) -> str:
        return self._store.ids.new("hd")

    async def take(self, statements: Sequence[Statement], kept: Sequence[Held]) -> bool:
        """False if a place wasn't to be had. Otherwise those in `kept` are held until they are released."""
        try:
            # A write's claim follows, and takes this to the disk with it.
            await self._store.commit(statements, alone=self._work.alone, durable=False)
        except Conflict:
            return False
        except BaseException:
            # It may have been committed all the same.
            self.release(kept)
            raise
        self._renewed.update(kept)
        return True

    async def lock(self, name: str) -> Held | None:
        """Takes a limit of one place, whose name begins with `places.LOCK`. None if someone has it."""
        if any(name == unneeded for unneeded, _ in self._unneeded):
            await self._commit_riders()
        held = name, self.new_holder()
        return held if await self.take([places.take(name, 1, held[1], self._lease)], [held]) else None

    def release(self, held: Sequence[Held]) -> None:
        self._renewed.difference_update(held)
        self._unneeded += held
        if held and not (self._returning or self._closed):
            self._returning = True
            self._work.spawn(self._return_the_rest())

    def prolong(self, delays: Sequence[Delay]) -> None:
        self._delays += delays
        if self._delays and not (self._timer or self._closed):
            self._timer = asyncio.get_running_loop().call_later(_DELAY_WAIT, self._store_delays)

    async def commit(
        self, statements: Sequence[Statement], events: Sequence[EventRow] = (), *, durable: bool = True
    ) -> None:
        """`Store.commit`, which also gives back the places that have been released, and stores the delays."""
        riding, self._unneeded = self._unneeded, []
        if riding:
            statements = [*statements, places.give_back(riding)]
        delays, self._delays = self._delays, []
        if delays:
            statements = [*statements, places.prolong(delays)]
        try:
            await self._store.commit(statements, events, alone=self._work.alone, durable=durable)
        except BaseException as fault:
            self.release(riding)
            if isinstance(fault, Conflict):
                self.prolong(delays)
            raise
        for name, _ in riding:
            self._changes.announce(name)

    async def await_release(self, name: str, seconds: float) -> None:
        """Sleeps, but wakes if this process gives back a place of that limit, or begins to close."""
        await self._changes.wait(name, seconds)

    def close(self) -> None:
        """What is released from now on is left until its lease runs out."""
        self._closed = True
        if self._timer:
            self._timer.cancel()

    def _store_delays(self) -> None:
        self._timer = None
        if self._delays:
            self._work.spawn(self._commit_riders())

    async def _commit_riders(self) -> None:
        if self._unneeded or self._delays:
            await self.commit([], durable=False)

    async def _return_the_rest(self) -> None:
        pause = Backoff(_RIDE_WAIT, 1.0)
        try:
            while self._unneeded:
                await asyncio.sleep(pause())
                try:
                    with contextlib.suppress(Conflict):
                        await self._commit_riders()
                        pause = Backoff(_RIDE_WAIT, 1.0)
                except StoreError:
                    if self._work.closing:
                        # Their leases will run out.
                        return
        finally:
            self._returning = False
