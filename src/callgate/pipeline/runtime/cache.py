"""Recent answers of reads, kept in this process."""

from __future__ import annotations

import asyncio
import copy
import heapq
from collections import defaultdict
from typing import NamedTuple

from ...contract.returns import Answer
from ...contract.tool import AnyTool
from .clock import Clock
from .sizes import size_of

_ANSWERS = 10_000
_SWEEP_EVERY = 1.0


class Entry(NamedTuple):
    """A read's answer, in a copy that no caller has."""

    value: object
    """What the tool returned, which only its `visible` hook needs."""
    answer: Answer
    size: int


class _Kept(NamedTuple):
    expires_at: float
    era: int
    entry: Entry


class Cache:
    """A write to a system makes all that was read from it stale. When it is full, what expires first goes first."""

    def __init__(self, clock: Clock, most_bytes: int) -> None:
        self._now, self._most_bytes = clock.steady, most_bytes
        self._answers: dict[str, _Kept] = {}
        self._by_expiry: list[tuple[float, str]] = []
        self.size = 0
        self._writes: defaultdict[str | None, int] = defaultdict(int)
        self._timer: asyncio.TimerHandle | None = None

    def clear(self, system: str | None) -> None:
        self._writes[system] += 1

    def era(self, tool: AnyTool) -> int:
        """Taken before a read begins, so that one that overlaps a write isn't kept."""
        return self._writes[tool.system]

    def get(self, tool: AnyTool, key: str) -> Entry | None:
        """Its answer must be copied before a caller is given it."""
        kept = self._answers.get(key)
        if kept and kept.expires_at > self._now() and kept.era == self.era(tool):
            return kept.entry
        return None

    def entry(self, value: object, answer: Answer) -> Entry | None:
        """None for a huge answer, which would push out all the others. Any thread may call this."""
        size = size_of((value, answer), self._most_bytes)
        return Entry(value, copy.deepcopy(answer), size) if size <= self._most_bytes / 4 else None

    def put(self, tool: AnyTool, key: str, era: int, entry: Entry | None) -> None:
        self._drop(key)
        if entry is None:
            return
        kept = self._answers[key] = _Kept(self._now() + (tool.cache or 0), era, entry)
        self.size += entry.size
        heapq.heappush(self._by_expiry, (kept.expires_at, key))
        self._sweep()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _sweep(self) -> None:
        now, queue = self._now(), self._by_expiry
        while queue and (queue[0][0] <= now or len(queue) > _ANSWERS or self.size > self._most_bytes):
            expires_at, key = heapq.heappop(queue)
            if (kept := self._answers.get(key)) and kept.expires_at == expires_at:
                self._drop(key)
        if queue and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_SWEEP_EVERY, self._sweep_unasked)

    def _sweep_unasked(self) -> None:
        self._timer = None
        self._sweep()

    def _drop(self, key: str) -> None:
        if kept := self._answers.pop(key, None):
            self.size -= kept.entry.size
