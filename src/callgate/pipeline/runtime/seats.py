"""Waiting for a seat of a tool's concurrency limit, in turn with other processes, and freeing a dead worker's."""

from __future__ import annotations

import math

from ...contract.tool import AnyTool
from ...store.sql import Statement
from ...store.store import Store
from ...store.tables import places
from .clock import Clock
from .holdings import Holdings
from .queues import Backoff
from .work import Work

_PATIENT_FOR = 0.05
"""A process hears at once of the seats that it frees itself, so a busy one could keep them all. A caller that has
been first in its own process for this long asks to be next of all."""
_NEXT_FOR = 1.0
"""How long a caller stays next without asking again. If it dies, the seats are idle for that long."""
_POLL_WHEN_NEXT = 0.005


def seats_of(tool: AnyTool) -> str:
    return f"seats {tool.name}"


class Seats:
    def __init__(
        self, store: Store, holdings: Holdings, work: Work, clock: Clock, lease: float, silence: float
    ) -> None:
        """A lease that looks expired is believed once it has been seen unchanged for `silence` seconds.

        It also looks so after the database's clock has jumped, and after an outage in which nobody could renew it.
        """
        self._store, self._holdings, self._work, self._now = store, holdings, work, clock.steady
        self._lease, self._silence = lease, silence
        self._in_line: set[str] = set()
        """The holders here that have been made next."""
        self._lapsed_since: dict[str, dict[tuple[str, float], float]] = {}

    def taking(self, tool: AnyTool, holder: str) -> list[Statement]:
        name = seats_of(tool)
        statements = [places.take_seat(name, tool.concurrency or 0, holder, self._lease)]
        if holder in self._in_line:
            statements.append(places.give_back([(places.line_for(name), holder)]))
        return statements

    async def await_free(self, tool: AnyTool, holder: str, deadline: float) -> bool:
        """True once a seat seems to be there for this holder. False at the deadline, or if the gate is closing."""
        name, began, poll = seats_of(tool), self._now(), Backoff(0.005, 0.05)
        extended = False
        while True:
            seats = await places.seats(self._store, name, tool.concurrency or 0)
            if seats.any_free and seats.next_in_line in (None, holder):
                return True
            verdict_at = await self._reclaim(name, seats.lapsed)
            if seats.lapsed and not extended:
                # Else callers with a short timeout, each in a short-lived process, would never free it.
                deadline, extended = max(deadline, verdict_at + _NEXT_FOR / 4), True
            if self._now() >= deadline or self._work.closing:
                return False
            if seats.next_in_line is None and self._now() - began > _PATIENT_FOR:
                self._in_line.add(holder)
                await self._holdings.take([places.take(places.line_for(name), 1, holder, _NEXT_FOR)], [])
                continue
            await self._holdings.await_release(name, _POLL_WHEN_NEXT if seats.next_in_line == holder else poll())

    def leave_line(self, tool: AnyTool, holder: str) -> None:
        if holder in self._in_line:
            self._in_line.remove(holder)
            self._holdings.release([(places.line_for(seats_of(tool)), holder)])

    async def _reclaim(self, name: str, lapsed: dict[str, float]) -> float:
        """Frees the seats whose leases have stayed silent. Gives the time at which the first was, or will be."""
        now, known = self._now(), self._lapsed_since.get(name, {})
        self._lapsed_since[name] = watched = {lease: known.get(lease, now) for lease in lapsed.items()}
        for (holder, held_until), since in watched.items():
            if now - since >= self._silence:
                await self._holdings.take([places.reclaim(name, holder, held_until)], [])
        return min(watched.values(), default=math.inf) + self._silence
