"""What the calls of one open gate share."""

from __future__ import annotations

import asyncio
import dataclasses
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from ...contract.options import Limits
from ...contract.principal import Principal
from ...contract.result import Result
from ...contract.secrets.redaction import describe
from ...registry.catalogue import Catalogue
from ...store.audit.events import AuditEvent
from ...store.store import Store
from ...store.tables.controls import Controls
from .budgets import Guard
from .cache import Cache
from .keeper import Keeper, log
from .listener import Listener
from .queues import Changes, Queues
from .threads import Threads
from .throttles import Throttles

if TYPE_CHECKING:
    from ..call.call import Call

T = TypeVar("T")
# Closing waits this long beyond a write's timeout, however short the lease.
_LEAST_GRACE = 10.0


@dataclass(frozen=True)
class Settings:
    catalogue: Catalogue
    limits: Limits
    roles: Mapping[str, frozenset[str]]
    deps: Any
    identity: Callable[[Principal], Any] | None
    on_event: Callable[[AuditEvent], object] | None

    def with_roles(self, principal: Principal) -> Principal:
        """The principal with the permissions that its roles give."""
        if not isinstance(principal, Principal):
            raise TypeError(f"Expected a Principal, not {type(principal).__name__}.")
        if not principal.roles:
            return principal
        return dataclasses.replace(principal, permissions=self.granted(principal).union(principal.permissions))

    def granted(self, principal: Principal) -> frozenset[str]:
        return frozenset().union(*(self.roles.get(role, ()) for role in principal.roles))


class Engine:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.catalogue = settings.catalogue
        self.limits = settings.limits
        self.store = store
        self.vault = store.vault
        self.loop = asyncio.get_running_loop()
        self.threads = Threads()
        self.guard = Guard(self.limits)
        self.throttles = Throttles()
        self.cache = Cache()
        self.queues = Queues()
        self.changes = Changes()
        self.keeper = Keeper(store, self.limits.lease)
        self.own_tools: dict[str, Callable[[Call], Awaitable[Result]]] = {}
        """Tools that the gate runs itself once they are admitted."""
        self.closing = False
        self.callers = 0
        self._work: dict[asyncio.Task[Any], float] = {}
        self._listener = None
        if settings.on_event:
            self._listener = Listener(settings.on_event, self.threads, self.limits.hook_timeout)
            store.on_stored = self._listener.hear

    @property
    def controls(self) -> Controls:
        return self.keeper.controls

    def spawn(self, work: Coroutine[Any, Any, T], *, needs: float = 0.0) -> asyncio.Task[T]:
        """Work that outlives its caller. Closing waits for it: `needs` seconds from now, and then a grace."""
        task = self.loop.create_task(work)
        self._work[task] = time.monotonic() + needs
        task.add_done_callback(self._done)
        return task

    def _done(self, task: asyncio.Task[Any]) -> None:
        del self._work[task]
        if not task.cancelled() and (fault := task.exception()):
            log.warning("Work in the background failed: %s", describe(fault))

    async def close(self) -> None:
        self.closing = True
        self.changes.announce_all()
        try:
            began, grace = time.monotonic(), max(self.limits.lease, _LEAST_GRACE)
            while (self._work or self.callers) and time.monotonic() < max([began, *self._work.values()]) + grace:
                await asyncio.sleep(0.005)
        finally:
            # What is abandoned here becomes unknown when its lease runs out.
            for task in list(self._work):
                task.cancel()
            await asyncio.gather(*self._work, return_exceptions=True)
            try:
                await self.keeper.close()
                if self._listener:
                    await self._listener.close()
            finally:
                self.threads.close()
                await self.store.close()
