"""Circuit breakers. A call asks and tells only this process's copy, which the keeper exchanges with the store."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections.abc import Iterable
from typing import NamedTuple

from ...contract.options import Breaker
from ...contract.refusals import Refusal, refusal
from ...contract.tool import AnyTool
from ...store.sql import Conflict
from ...store.store import Store
from ...store.tables import breakers
from ...store.tables.breakers import BreakerRow
from .clock import Clock

_MOST_UNSENT = 1000
_TRIES = 3
"""If other processes come first that often, the reports wait for the next exchange."""


class Circuit(NamedTuple):
    """Its time is on this process's steady clock."""

    failures: int = 0
    open_until: float | None = None


CLOSED = Circuit()


class Report(NamedTuple):
    """How the downstream took one attempt."""

    healthy: bool
    by_probe: bool
    at: float
    breaker: Breaker


def after(circuit: Circuit, report: Report) -> Circuit:
    # Only the probe speaks for an open circuit: other attempts began before it opened.
    if circuit.open_until is not None and not report.by_probe:
        return circuit
    if report.healthy:
        return CLOSED
    failures = circuit.failures + 1
    opens = report.by_probe or failures >= report.breaker.failures
    return Circuit(failures, report.at + report.breaker.cooldown if opens else None)


def _after_all(circuit: Circuit, reports: Iterable[Report]) -> Circuit:
    return functools.reduce(after, reports, circuit)


def system_of(tool: AnyTool) -> str:
    """What a tool shares its breaker and its threads by."""
    return f"system {tool.system}" if tool.system else f"tool {tool.name}"


def left_alone(seconds: float) -> Refusal:
    message = "The system behind this tool is failing, so it is being left alone for a while."
    return refusal("CIRCUIT_OPEN", message, retry_after=round(seconds + 0.001, 3))


class Breakers:
    """Each circuit here is the stored one, followed by this process's reports that haven't been stored yet."""

    def __init__(self, clock: Clock) -> None:
        self._now = clock.steady
        self._circuits: dict[str, Circuit] = {}
        self._stored: dict[str, tuple[int, Circuit]] = {}
        """Each with its revision."""
        self._unsent: dict[str, list[Report]] = {}
        self._lock = threading.Lock()

    def is_open(self, tool: AnyTool) -> bool:
        return self._of(tool).open_until is not None

    def check(self, tool: AnyTool) -> bool:
        """Raises a Refusal during the cooldown. True after it, when an attempt would be the probe."""
        open_until = self._of(tool).open_until
        if open_until is not None and (left := open_until - self._now()) > 0:
            raise left_alone(left)
        return open_until is not None

    def report(self, tool: AnyTool, *, healthy: bool, by_probe: bool) -> None:
        if tool.breaker is None or (healthy and self._of(tool) == CLOSED):
            return
        name, report = system_of(tool), Report(healthy, by_probe, self._now(), tool.breaker)
        with self._lock:
            self._circuits[name] = after(self._of(tool), report)
            if len(unsent := self._unsent.setdefault(name, [])) < _MOST_UNSENT:
                unsent.append(report)

    async def exchange(self, store: Store) -> None:
        """Reads what other processes have reported, and adds this one's."""
        for _ in range(_TRIES):
            with contextlib.suppress(Conflict):
                await self._exchange_once(store)
                break

    async def _exchange_once(self, store: Store) -> None:
        for name, row in (await breakers.load(store)).items():
            if row.revision != self._stored.get(name, (0, CLOSED))[0]:
                open_until = None if row.opens_in is None else self._now() + row.opens_in
                self._adopt(name, row.revision, Circuit(row.failures, open_until), sent=0)
        with self._lock:
            unsent = {name: list(reports) for name, reports in self._unsent.items() if reports}
        for name, reports in unsent.items():
            revision, stored = self._stored.get(name, (0, CLOSED))
            circuit = _after_all(stored, reports)
            opens_in = None if circuit.open_until is None else circuit.open_until - self._now()
            await store.commit([breakers.put(name, BreakerRow(revision + 1, circuit.failures, opens_in))])
            self._adopt(name, revision + 1, circuit, sent=len(reports))

    def _adopt(self, name: str, revision: int, stored: Circuit, *, sent: int) -> None:
        with self._lock:
            self._stored[name] = revision, stored
            self._unsent[name] = self._unsent.get(name, [])[sent:]
            self._circuits[name] = _after_all(stored, self._unsent[name])

    def _of(self, tool: AnyTool) -> Circuit:
        return self._circuits.get(system_of(tool), CLOSED) if tool.breaker and self._circuits else CLOSED
