"""The parts of one open gate: where they are made, and the order in which they are closed."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from ...contract.result import Result
from ...store.store import Store
from ...store.tables.controls import Controls
from .breakers import Breakers
from .budgets import Guard
from .cache import Cache
from .clock import Jumps
from .fairness import Fairness
from .findings import Findings
from .holdings import Holdings
from .keeper import Keeper
from .leases import LeaseWatch
from .ledger import Ledger
from .listener import Listener
from .queues import Changes, Queues
from .seats import Seats
from .settings import Settings
from .threads import Threads
from .throttles import Throttles
from .work import Work


class Engine:
    """It decides nothing. Each part is given only the others that it needs, and none is given the engine."""

    def __init__(self, settings: Settings, store: Store) -> None:
        clock, changes, jumps = settings.clock, Changes(), Jumps(settings.clock)
        self.settings = settings
        self.catalogue = settings.catalogue
        self.limits = settings.limits
        self.clock = clock
        self.tuning = settings.tuning
        self.store = store
        self.vault = store.vault
        self.loop = asyncio.get_running_loop()
        self.work = Work(clock, changes)
        self.fairness = Fairness(clock, self.work, self.limits.large_input_wait)
        self.threads = Threads(self.limits.threads_per_system)
        self.guard = Guard(store, self.limits, clock, self.tuning)
        self.cache = Cache(clock, self.tuning.cache_bytes)
        self.findings = Findings(clock)
        self.queues = Queues()
        breakers, lease = Breakers(clock), self.limits.lease
        self.keeper = Keeper(store, lease, jumps, [breakers.exchange, self.guard.save])
        silence = 2 * self.keeper.renews_every
        self.holdings = Holdings(store, self.work, changes, self.keeper.places, lease)
        seats = Seats(store, self.holdings, self.work, clock, lease, silence)
        self.throttles = Throttles(store, self.holdings, breakers, seats, self.threads, clock)
        self.ledger = Ledger(store, self.holdings, changes, self.work, LeaseWatch(clock, silence), jumps)
        self.own_tools: dict[str, Callable[[Any], Awaitable[Result]]] = {}
        """Tools that the gate runs itself, each as a function of the admitted call."""
        self._listener = None
        if settings.on_event:
            self._listener = Listener(settings.on_event, self.threads, self.limits.hook_timeout)
            store.on_stored = self._listener.hear

    @property
    def controls(self) -> Controls:
        """The kill switches and rollouts, as they were last read."""
        return self.keeper.controls

    async def close(self) -> None:
        self.work.begin_closing()
        try:
            await self.work.drain(max(self.limits.lease, self.tuning.least_grace))
        finally:
            self.holdings.close()
            self.cache.close()
            try:
                await self.keeper.close()
                if self._listener:
                    await self._listener.close()
            finally:
                self.threads.close()
                await self.store.close()
