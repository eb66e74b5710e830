"""Telling a dead worker's lease from a live one that only looks expired.

A lease looks expired after the database's clock has jumped, and after an outage in which nobody could renew it. A
live worker renews it within moments, so it is watched before anything is concluded from it.
"""

from __future__ import annotations

from collections import OrderedDict

from ...protocol.execution import ExecutionRow
from .clock import Clock

_MOST = 100_000


class LeaseWatch:
    """Remembers since when each lease has been seen as it is."""

    def __init__(self, clock: Clock, needed: float) -> None:
        self._steady, self._needed = clock.steady, needed
        self._seen: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def time_left(self, write: ExecutionRow) -> float:
        """For a row that has just been read: how much longer its lease must stay as it is to count as silent."""
        if write.ended_at is not None or not write.holding:
            self._seen.pop(write.id, None)
            return 0.0
        seen = self._seen.get(write.id)
        if seen is None or seen[0] != write.lease_until:
            seen = self._seen[write.id] = write.lease_until, self._steady()
            if len(self._seen) > _MOST:
                self._seen.popitem(last=False)
        return max(seen[1] + self._needed - self._steady(), 0.0)
