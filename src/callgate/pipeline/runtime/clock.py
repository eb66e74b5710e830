"""The worker's clock and the waiting times of an open gate. Both are given to it, so that a test can replace them."""

from __future__ import annotations

import math
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

_LEAST_JUMP = 0.25


@dataclass(frozen=True)
class Clock:
    """This process's time. It paces waits and retries; what is true of a write is decided on the database's clock."""

    steady: Callable[[], float] = time.monotonic
    wall: Callable[[], float] = time.time


class Jumps:
    """Notices when the database's clock jumps forward, by holding it against this process's steady clock."""

    def __init__(self, clock: Clock) -> None:
        self._steady = clock.steady
        self._most_ahead = math.inf
        """How far, at most, the database's clock was ahead of the steady one when it was last read."""
        self._jumped_at = -math.inf

    def steady_for(self, now: float) -> float:
        """Seconds since the last jump. `now` is a reading of the database's clock that has just arrived."""
        here = self._steady()
        if now - here > self._most_ahead + _LEAST_JUMP:
            self._most_ahead, self._jumped_at = now - here, here
        return here - self._jumped_at

    async def compare(self, read_clock: Callable[[], Awaitable[float]]) -> None:
        """Called now and then, so that a slow drift isn't taken for a jump."""
        asked = self._steady()
        now = await read_clock()
        self.steady_for(now)
        self._most_ahead = now - asked


@dataclass(frozen=True)
class Tuning:
    """Waits, in seconds, and bounds that are Callgate's own business. An application's are in `Limits`."""

    racing: float = 30.0
    """How long beyond its timeout a write goes on losing races. They are lost quickly, so this allows many."""
    switch_age: float = 1.0
    """The oldest reading of the kill switches on which a write is sent."""
    straggling_claim: float = 60.0
    """How long a claim that was cut off is still looked for, once the store answers again."""
    least_grace: float = 10.0
    """How long closing waits beyond a write's timeout, however short the lease."""
    step_patience: Mapping[str, float] = field(
        default_factory=lambda: {"RATE_LIMITED": 60.0, "RESOURCE_BUSY": 2.0, "EARLIER_CALL_UNSETTLED": 2.0}
    )
    """By code, how long a step that is turned away waits in place before its plan is left to recovery."""
    approvals_poll: float = 0.5
    """How often an open gate looks for approved calls to run."""
    temporal: float = 5.0
    """How long a caller waits for Temporal to answer, and then for a worker to take its plan up."""
    counts_age: float = 0.5
    """The oldest reading of what other processes have counted of a task on which its budget is checked."""
    cache_bytes: int = 64_000_000
    tasks_remembered: int = 20_000
    errors_remembered: int = 128
    """For each task."""
