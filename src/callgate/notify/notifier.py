"""The notices of one open gate. They have a thread, an event loop and connections of their own, so no call waits."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import threading
from concurrent.futures import Future
from typing import TYPE_CHECKING

from ..contract.errors import StoreError
from ..contract.secrets.redaction import describe
from ..pipeline.runtime.chores import every
from ..pipeline.runtime.settings import Settings
from ..store.drivers.thread import apart
from ..store.sql import Conflict
from ..store.store import Store
from ..store.tables import receivers
from .route import Notifying

if TYPE_CHECKING:
    from .courier import Courier

log = logging.getLogger("callgate")


class Notifier:
    """Does nothing for a gate that has no receivers."""

    def __init__(self, notifying: Notifying, settings: Settings) -> None:
        self._notifying, self._settings, self._timing = notifying, settings, notifying.timing
        self._thread: threading.Thread | None = None
        self._stop: Future[float] = Future()
        """Set when the gate closes, to the seconds for which to go on sending."""

    async def start(self, store: Store) -> None:
        """Once this has returned, no event that any process stores is missed."""
        if not (self._notifying.sends and self._notifying.receivers):
            return
        for route in self._notifying.routes(store.vault):
            await receivers.register(store, route.id, route.name, route.receiver.tenant, route.receiver.kinds)
        started: Future[None] = Future()
        self._thread = threading.Thread(target=self._run, args=(store, started), name="callgate-notices", daemon=True)
        self._thread.start()
        await asyncio.shield(asyncio.wrap_future(started))

    async def close(self, *, at_once: bool = False) -> None:
        """Unless `at_once`, what is due is sent first, for a few seconds. The rest stays in the store."""
        if not self._stop.done():
            self._stop.set_result(0 if at_once else self._timing.closing)
        if self._thread:
            await apart(self._thread.join)

    def _run(self, main: Store, started: Future[None]) -> None:
        try:
            # psycopg can't use the loop that is Windows's default.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self._serve(main, started))
        except Exception as fault:
            if started.done():
                log.error("The sending of notices has stopped: %s", describe(fault))
            else:
                started.set_exception(fault)

    async def _serve(self, main: Store, started: Future[None]) -> None:
        # Imported here, so that a gate with no receivers doesn't load an HTTP client.
        from .courier import Courier

        store = await main.sibling()
        try:
            routes = self._notifying.routes(store.vault)
            couriers = [Courier(store, route, self._notifying, self._settings) for route in routes]
            started.set_result(None)
            await self._work(couriers)
        finally:
            await store.close()

    async def _work(self, couriers: list[Courier]) -> None:
        timing = self._timing
        # A task for each, so that a slow receiver delays no other. The keeper reports a store that is down.
        chores = [
            asyncio.create_task(every(interval, chore, name="The sending of notices", ignored=(StoreError,)))
            for courier in couriers
            for interval, chore in (
                (timing.poll, courier.collect),
                (timing.poll, courier.send_due),
                (timing.upkeep, courier.upkeep),
            )
        ]
        try:
            if grace := await asyncio.wrap_future(self._stop):
                chores += (finishing := [asyncio.create_task(self._finish(courier)) for courier in couriers])
                await asyncio.wait(finishing, timeout=grace)
        finally:
            for chore in chores:
                chore.cancel()
            await asyncio.gather(*chores, return_exceptions=True)

    async def _finish(self, courier: Courier) -> None:
        """Send what the gate's last calls have caused."""
        while True:
            with contextlib.suppress(Conflict):
                await courier.collect()
                await courier.send_due()
                if not await courier.is_busy():
                    return
            await asyncio.sleep(self._timing.poll / 4)
