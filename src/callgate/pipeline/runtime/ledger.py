"""Reading executions together with the time, and changing them together with their audit events."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from ...protocol.change import Change
from ...protocol.execution import ExecutionRow, Moment
from ...store.audit.events import EventRow
from ...store.sql import Statement
from ...store.store import Store
from ...store.tables import executions
from .clock import Jumps
from .holdings import Holdings
from .leases import LeaseWatch
from .queues import Changes
from .work import Work

_REMEMBERED = 256


class Sighting(NamedTuple):
    """An execution as it was `at` one moment."""

    write: ExecutionRow
    at: Moment


class Ledger:
    """Where the protocol's decisions get their rows, and where its changes go."""

    def __init__(
        self, store: Store, holdings: Holdings, changes: Changes, work: Work, leases: LeaseWatch, jumps: Jumps
    ) -> None:
        self._holdings, self._leases, self._jumps = holdings, leases, jumps
        self._store, self._changes, self._work = store, changes, work
        self._just_changed: deque[tuple[str, int]] = deque(maxlen=_REMEMBERED)
        """The latest executions that this process has changed, each with the revision that it had before."""

    async def load(self, execution_id: str) -> Sighting | None:
        found = await executions.load(self._store, execution_id)
        return found and self.sighting(*found)

    async def load_watched(self, execution_id: str) -> Sighting | None:
        """The same, for a reader that looks only once: if the lease looks expired, it waits to see whether it is."""
        seen = await self.load(execution_id)
        if seen and seen.write.lease_until < seen.at.now and not seen.at.silent:
            await self._work.pause(self._leases.time_left(seen.write))
            return await self.load(execution_id)
        return seen

    def sighting(self, write: ExecutionRow, now: float) -> Sighting:
        """For a row that has just been read, when the database's time was `now`."""
        return Sighting(write, Moment(now, not self._leases.time_left(write), self._jumps.steady_for(now)))

    async def commit(self, change: Change, events: Sequence[EventRow], also: Sequence[Statement] = ()) -> None:
        """Raises Conflict if the execution is no longer as the change saw it."""
        await self._holdings.commit([executions.change(change), *also], events)
        self._just_changed.append((change.seen.id, change.seen.revision))
        self._changes.announce(change.seen.resource)

    async def await_change(self, write: ExecutionRow, seconds: float) -> None:
        """Sleeps, but wakes if this process changes a write to the same resource, or begins to close."""
        # The change may have been announced while the row was being read.
        if (write.id, write.revision) not in self._just_changed:
            await self._changes.wait(write.resource, seconds)
