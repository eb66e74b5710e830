"""What an attempt needs first: its breaker closed, a thread, and room in the rate and concurrency of all processes."""

from __future__ import annotations

import asyncio
import functools
from collections.abc import Callable
from typing import NamedTuple

from ...contract.refusals import Refusal, refusal
from ...contract.tool import AnyTool
from ...store.store import Store
from ...store.tables import places
from ...store.tables.places import Delay, Held
from .breakers import Breakers, left_alone, system_of
from .clock import Clock
from .holdings import Holdings
from .queues import Queues
from .seats import Seats, seats_of
from .threads import Threads

_GATHER = 0.25
"""A refused caller is told to wait up to this much longer if more places are free by then. Otherwise a crowd that
obeys `retry_after` comes back all at once for one place, again and again."""
_PROMPT = 0.005
"""An attempt that begins this soon after taking of the rate counts as having begun then."""
_CLAIMED_WITHIN = 1.0
"""How soon a write that has taken of the rate is expected to be claimed."""


class _Rate(NamedTuple):
    name: str
    calls: int
    seconds: int
    text: str


@functools.cache
def _rates(tool: str, text: str) -> list[_Rate]:
    """The strictest for each window. A window's places outlast a change of its number, and serve every version."""
    import limits

    loosest_first = sorted(limits.parse_many(text), key=lambda rate: -rate.amount)
    strictest = {rate.get_expiry(): rate for rate in loosest_first}
    return [_Rate(f"rate {per} {tool}", rate.amount, per, str(rate)) for per, rate in sorted(strictest.items())]


class Slot:
    """Permission to make one attempt, held until it ends."""

    __slots__ = ("_breakers", "_holdings", "_tool", "free_thread", "key", "probe", "rates", "seat")

    def __init__(self, tool: AnyTool, key: str, breakers: Breakers, holdings: Holdings) -> None:
        self.key = key
        self._tool, self._breakers, self._holdings = tool, breakers, holdings
        self.free_thread: Callable[[], None] | None = None
        self.seat: Held | None = None
        self.rates: tuple[list[_Rate], str, float] | None = None
        """Those that it has taken of, under which name, and when it asked for them."""
        self.probe: Held | None = None
        """The lock that makes it the one attempt that an open breaker lets through."""

    def begin(self, now: float) -> None:
        """The body is being entered. After a slow claim, the downstream would otherwise see more than the rate."""
        if self.rates:
            rates, holder, asked_at = self.rates
            if (late := now - asked_at) > _PROMPT:
                self._holdings.prolong([Delay(rate.name, holder, rate.seconds, late) for rate in rates])

    def report(self, *, healthy: bool | None) -> None:
        """None for an attempt that says nothing of the downstream."""
        if healthy is not None:
            self._breakers.report(self._tool, healthy=healthy, by_probe=self.probe is not None)
        self._end_probe()

    def release(self) -> None:
        """Once the body has really ended."""
        self._end_probe()
        if self.seat:
            self._holdings.release([self.seat])
            self.seat = None
        if self.free_thread:
            self.free_thread()
            self.free_thread = None

    def _end_probe(self) -> None:
        if self.probe:
            self._holdings.release([self.probe])
            self.probe = None


class Throttles:
    """A tool with neither a rate nor a concurrency never reaches the store from here, unless its breaker is open."""

    def __init__(
        self, store: Store, holdings: Holdings, breakers: Breakers, seats: Seats, threads: Threads, clock: Clock
    ) -> None:
        self._store, self._holdings, self._breakers = store, holdings, breakers
        self._seats, self._threads, self._now = seats, threads, clock.steady
        self._queues = Queues()
        self._used_up: dict[_Rate, tuple[float, float]] = {}
        """Until when a rate is known to have no place free, and when to send its callers back."""

    def binds(self, tool: AnyTool) -> bool:
        """Whether one call's passing can be why another is refused."""
        return bool(tool.rate or tool.concurrency or self._breakers.is_open(tool))

    async def check(self, tool: AnyTool) -> None:
        """For a dry run, which takes nothing."""
        self._breakers.check(tool)
        await self._check_rates(_rates(tool.name, tool.rate) if tool.rate else [])

    async def enter(self, tool: AnyTool, *, takes_rate: bool, key: str) -> Slot:
        """Waits for a thread and a seat, up to the tool's timeout, but never for the rate. `key` is a new write's."""
        rates = _rates(tool.name, tool.rate) if tool.rate and takes_rate else []
        slot, deadline = Slot(tool, key, self._breakers, self._holdings), self._now() + tool.timeout
        try:
            # Only callers that have found no room line up, so that the others can share their commits.
            if tool.name in self._queues or not await self._try(slot, tool, rates, deadline):
                slot.release()
                await self._wait_in_line(slot, tool, rates, deadline)
        except BaseException:
            slot.release()
            raise
        return slot

    async def just_taken(self, tool: AnyTool, key: str) -> float | None:
        """When a write with this key took of the tool's rate, on the database's clock, if that was a moment ago."""
        if not tool.rate:
            return None
        rate = _rates(tool.name, tool.rate)[0]
        return await places.taken_at(self._store, rate.name, key, rate.seconds, _CLAIMED_WITHIN)

    async def _try(
        self, slot: Slot, tool: AnyTool, rates: list[_Rate], deadline: float, holder: str | None = None
    ) -> bool:
        """False if the store had no place for it. The rate is taken last, so that the attempt follows it at once."""
        self._breakers.check(tool)
        self._check_known(rates)
        if not (tool._is_async or slot.free_thread):
            await self._reserve_thread(slot, tool, deadline)
        if self._breakers.check(tool) and not slot.probe:
            slot.probe = await self._holdings.lock(f"{places.LOCK}probe {system_of(tool)}")
            if not slot.probe:
                raise left_alone(1)
        if not (rates or tool.concurrency):
            return True
        holder = holder or self._holdings.new_holder()
        seat = (seats_of(tool), holder) if tool.concurrency else None
        statements = self._seats.taking(tool, holder) if seat else []
        statements += [places.take(rate.name, rate.calls, slot.key or holder, rate.seconds) for rate in rates]
        asked_at = self._now()
        if taken := await self._holdings.take(statements, [seat] if seat else []):
            slot.seat, slot.rates = seat, (rates, slot.key or holder, asked_at)
        return taken

    async def _reserve_thread(self, slot: Slot, tool: AnyTool, deadline: float) -> None:
        """Reads and writes have their own, so that a system's hung reads leave its writes running."""
        room = self._threads.room(f"{system_of(tool)} {'reads' if tool.effect == 'read' else 'writes'}")
        if not await room.enter(deadline - self._now()):
            raise _crowded()
        slot.free_thread = room.leave

    async def _wait_in_line(self, slot: Slot, tool: AnyTool, rates: list[_Rate], deadline: float) -> None:
        """Only the first in this process's line asks the store, so a call costs the same however long the line is."""
        await self._check_rates(rates)
        if not await self._queues.join(tool.name, deadline - self._now()):
            raise _crowded()
        holder = self._holdings.new_holder()
        try:
            while True:
                if tool.concurrency and not await self._seats.await_free(tool, holder, deadline):
                    raise _crowded()
                if await self._try(slot, tool, rates, deadline, holder):
                    return
                await self._check_rates(rates)
                if self._now() > deadline:
                    raise _crowded()
                await asyncio.sleep(0)
        finally:
            self._seats.leave_line(tool, holder)
            self._queues.leave(tool.name)

    async def _check_rates(self, rates: list[_Rate]) -> None:
        self._check_known(rates)
        for rate in rates:
            asked = self._now()
            if full := await places.full(self._store, rate.name, rate.calls):
                self._used_up[rate] = asked + full.first, self._now() + min(full.last, full.first + _GATHER)
        self._check_known(rates)

    def _check_known(self, rates: list[_Rate]) -> None:
        """A rate's places are never given back early, so one that is used up needn't be read again for a while."""
        if not rates:
            return
        now = self._now()
        waits = [(known[1] - now, rate) for rate in rates if (known := self._used_up.get(rate)) and now < known[0]]
        if waits:
            wait, rate = max(waits)
            raise refusal("RATE_LIMITED", f"This tool takes at most {rate.text}.", retry_after=round(wait + 0.002, 3))


def _crowded() -> Refusal:
    return refusal("RATE_LIMITED", "Too many calls of this tool or its system are running.", retry_after=1)
