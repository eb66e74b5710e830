"""What a lookup or a `verify` hook has last said of each open write, so that all who wait for it can share that."""

from __future__ import annotations

from collections import OrderedDict
from typing import NamedTuple

from ...protocol.execution import ExecutionRow
from ...protocol.reconcile import Finding
from .clock import Clock

_MOST = 10_000


class _Said(NamedTuple):
    finding: Finding
    revision: int
    said_at: float


class Findings:
    """They only spare a waiter from asking again. What settles a write is shared through the ledger."""

    def __init__(self, clock: Clock) -> None:
        self._now = clock.steady
        self._said: OrderedDict[str, _Said] = OrderedDict()

    def note(self, write: ExecutionRow, finding: Finding) -> None:
        self._said.pop(write.id, None)
        self._said[write.id] = _Said(finding, write.revision, self._now())
        if len(self._said) > _MOST:
            self._said.popitem(last=False)

    def since(self, write: ExecutionRow, asked_at: float) -> Finding | None:
        """An answer that has come since then, about the write as it still is."""
        said = self._said.get(write.id)
        return said.finding if said and said.said_at > asked_at and said.revision == write.revision else None
