"""Rate limits, concurrency limits and circuit breakers, all within one process."""

from __future__ import annotations

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass

from ...contract.refusals import refusal
from ...contract.tool import AnyTool
from .clock import Clock


@dataclass(slots=True)
class _Circuit:
    clock: Clock
    failures: int = 0
    open_until: float | None = None
    probing: bool = False

    def check(self) -> None:
        if self.open_until is not None and (self.probing or self.clock.steady() < self.open_until):
            left = self.open_until - self.clock.steady()
            message = "The system behind this tool is failing, so it is being left alone for a while."
            raise refusal("CIRCUIT_OPEN", message, retry_after=round(left + 0.001, 3) if left > 0 else 1)


class _Rate:
    def __init__(self, text: str) -> None:
        import limits

        self._rates = limits.parse_many(text)
        self._window = limits.strategies.MovingWindowRateLimiter(limits.storage.MemoryStorage())

    def check(self, *, take: bool) -> None:
        for rate in self._rates:
            if not self._window.test(rate):
                wait = max(self._window.get_window_stats(rate).reset_time - time.time(), 0) + 0.001
                raise refusal("RATE_LIMITED", f"This tool takes at most {rate}.", retry_after=round(wait, 3))
        for rate in self._rates if take else ():
            self._window.hit(rate)


class Slot:
    """Permission to make one attempt, held until it ends."""

    __slots__ = ("_circuit", "_probe", "_seat", "_tool")

    def __init__(self, tool: AnyTool, circuit: _Circuit, seat: asyncio.Semaphore | None) -> None:
        self._tool, self._circuit, self._seat = tool, circuit, seat
        self._probe = circuit.open_until is not None
        circuit.probing |= self._probe

    def report(self, *, healthy: bool) -> None:
        """A business refusal is a healthy answer."""
        circuit, breaker = self._circuit, self._tool.breaker
        # Only the probe speaks for an open circuit: other attempts began before it opened.
        if breaker and (self._probe or circuit.open_until is None):
            circuit.failures = 0 if healthy else circuit.failures + 1
            opens = not healthy and (self._probe or circuit.failures >= breaker.failures)
            circuit.open_until = circuit.clock.steady() + breaker.cooldown if opens else None
        self._end_probe()

    def release(self) -> None:
        """Once the body has really ended."""
        self._end_probe()
        if self._seat:
            self._seat.release()
            self._seat = None

    def _end_probe(self) -> None:
        if self._probe:
            self._probe = self._circuit.probing = False


class Throttles:
    """The rates, seats and breakers of all tools."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._circuits: defaultdict[tuple[str, str], _Circuit] = defaultdict(lambda: _Circuit(clock))
        self._rates: dict[tuple[str, str], _Rate] = {}
        self._seats: dict[tuple[str, int], asyncio.Semaphore] = {}

    def binds(self, tool: AnyTool) -> bool:
        """Whether one call's passing can be why another is refused."""
        return bool(tool.rate or tool.concurrency or self._circuit(tool).open_until is not None)

    def check(self, tool: AnyTool, *, take: bool) -> None:
        self._circuit(tool).check()
        if tool.rate:
            if (tool.name, tool.rate) not in self._rates:
                self._rates[tool.name, tool.rate] = _Rate(tool.rate)
            self._rates[tool.name, tool.rate].check(take=take)

    async def enter(self, tool: AnyTool) -> Slot:
        """Waits for a seat up to the tool's timeout."""
        seat = None
        if tool.concurrency:
            seat = self._seats.setdefault((tool.name, tool.concurrency), asyncio.Semaphore(tool.concurrency))
            try:
                async with asyncio.timeout(tool.timeout):
                    await seat.acquire()
            except TimeoutError:
                raise refusal("RATE_LIMITED", "Too many calls of this tool are running.", retry_after=1) from None
        circuit = self._circuit(tool)
        try:
            circuit.check()
        except BaseException:
            if seat:
                seat.release()
            raise
        return Slot(tool, circuit, seat)

    def _circuit(self, tool: AnyTool) -> _Circuit:
        if tool.breaker is None:
            return _Circuit(self._clock)
        return self._circuits[("system", tool.system) if tool.system else ("tool", tool.name)]
