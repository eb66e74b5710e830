"""The runner that drives plans in this process."""

from __future__ import annotations

import asyncio
import contextlib
import os
from typing import Protocol

from ...contract.errors import StoreError
from ...pipeline.runtime.engine import Engine
from ...pipeline.runtime.queues import Backoff
from ...store.sql import Conflict
from ...store.tables import plans
from ...store.tables.plans import PlanRow
from ...store.tables.requests import Origin
from ..core.driver import drive
from ..steps.hands import GateHands


class Runner(Protocol):
    async def drive(self, row: PlanRow, caller: Origin | None, *, wait: bool) -> None:
        """See that the stored plan is driven; with `wait`, until it has finished or come to rest.

        It goes on if this call is cancelled. If it can't be started now, recovery will ask again.
        """

    async def close(self) -> None: ...


class Embedded:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._driving: dict[str, asyncio.Task[bool]] = {}

    async def drive(self, row: PlanRow, caller: Origin | None, *, wait: bool) -> None:
        engine, pause = self._engine, Backoff(0.02, 0.5)
        while not engine.work.closing:
            if ours := row.id not in self._driving:
                self._driving[row.id] = engine.work.spawn(self._drive(row, caller))
            if not wait:
                return
            task = self._driving[row.id]
            await asyncio.wait((task,))
            if ours and (task.cancelled() or task.result()):
                return
            # Another driver had it. Once that has let go, one more look costs little and misses nothing.
            if not (await plans.pulse(engine.store, row.id)).unfinished:
                return
            if ours:
                await engine.work.pause(pause())

    async def _drive(self, row: PlanRow, caller: Origin | None) -> bool:
        """False if another process is driving it."""
        engine, driver = self._engine, os.urandom(8).hex()
        try:
            with contextlib.suppress(StoreError):
                await engine.store.commit([plans.take(row.id, driver, engine.limits.lease)])
                engine.keeper.plans.add((row.id, driver))
                with contextlib.suppress(StoreError):
                    await drive(GateHands(engine, row, caller), follow=caller is not None)
                await engine.store.commit([plans.release(row.id, driver)])
        except Conflict:
            return False
        finally:
            engine.keeper.plans.discard((row.id, driver))
            del self._driving[row.id]
        return True

    async def close(self) -> None:
        """Its drivers stop by themselves when the gate is closing."""
