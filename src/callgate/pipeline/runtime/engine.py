"""The parts of one open gate: where they are made, and the order in which they are closed."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from ...contract.result import Result
from ...store.store import Store
from ...store.tables.controls import Controls
from .budgets import Guard
from .cache import Cache
from .clock import Jumps
from .keeper import Keeper
from .leases import LeaseWatch
from .ledger import Ledger
from .listener import Listener
from .queues import Changes, Queues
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
        self.threads = Threads()
        self.guard = Guard(self.limits, clock, self.tuning)
        self.throttles = Throttles(clock)
        self.cache = Cache(clock)
        self.queues = Queues()
        self.keeper = Keeper(store, self.limits.lease, jumps)
        self.ledger = Ledger(store, changes, self.work, LeaseWatch(clock, 2 * self.keeper.renews_every), jumps)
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
            try:
                await self.keeper.close()
                if self._listener:
                    await self._listener.close()
            finally:
                self.threads.close()
                await self.store.close()
