"""The runner that hands plans to Temporal. The ledger has the plan first, so a start that fails loses nothing."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from datetime import timedelta

from temporalio.client import Client, WorkflowFailureError
from temporalio.exceptions import WorkflowAlreadyStartedError
from temporalio.service import RPCError

from ....pipeline.runtime.engine import Engine
from ....pipeline.runtime.queues import Backoff
from ....store.tables import plans
from ....store.tables.plans import PlanRow
from ....store.tables.requests import Origin
from .address import address
from .messages import WORKFLOW, Job

log = logging.getLogger("callgate")


class Temporal:
    def __init__(self, engine: Engine, url: str) -> None:
        self._engine = engine
        self.address = address(url, engine.vault)
        self._client: Client | None = None
        self._connecting = asyncio.Lock()
        self._starting: dict[str, asyncio.Task[bool | None]] = {}
        self._failing = False

    async def drive(self, row: PlanRow, caller: Origin | None, *, wait: bool) -> None:
        # A workflow that is open already may have looked at the plan too early, so one more follows it.
        for _ in range(2):
            if self._engine.work.closing:
                return
            if ours := row.id not in self._starting:
                self._starting[row.id] = self._engine.work.spawn(self._start(row.id, follow=caller is not None))
            if not wait:
                return
            starting = self._starting[row.id]
            await asyncio.wait((starting,))
            if starting.cancelled() or (started := starting.result()) is None:
                return
            if not await self._ended(row.id) or (ours and started):
                return
            if not (await plans.pulse(self._engine.store, row.id)).unfinished:
                return

    async def close(self) -> None:
        """Closing the gate waits for the starts that are under way. The workflows go on without it."""

    def _workflow_id(self, plan_id: str) -> str:
        # With the queue in it, a workflow that is stranded on a queue no longer in use doesn't block its plan.
        return f"{plan_id}@{self.address.queue}"

    async def _start(self, plan_id: str, *, follow: bool) -> bool | None:
        """False if its workflow is open already, and None if Temporal can't be reached."""
        lease = self._engine.limits.lease
        try:
            async with asyncio.timeout(self._engine.tuning.temporal):
                async with self._connecting:
                    self._client = self._client or await self.address.connect()
                await self._client.start_workflow(
                    WORKFLOW,
                    Job(self.address.store, plan_id, float(lease), follow),
                    id=self._workflow_id(plan_id),
                    task_queue=self.address.queue,
                    task_timeout=timedelta(seconds=min(max(lease, 3), 60)),
                )
        except WorkflowAlreadyStartedError:
            return False
        except (RuntimeError, RPCError, TimeoutError) as fault:
            if not self._failing:
                cause = str(fault) or "no answer"
                log.warning("Plans wait until Temporal at %s takes them: %s", self.address.host, cause)
            self._failing = True
            return None
        finally:
            del self._starting[plan_id]
        self._failing = False
        return True

    async def _ended(self, plan_id: str) -> bool:
        """Waits for the workflow for as long as the ledger shows a worker on the plan. False if it gave up."""
        engine, pause, seen = self._engine, Backoff(0.1, 0.5), self._engine.clock.steady()
        ending = asyncio.create_task(self._end(plan_id))
        try:
            while not engine.work.closing and self._engine.clock.steady() - seen < self._engine.tuning.temporal:
                await asyncio.wait((ending,), timeout=pause())
                if ending.done():
                    return True
                pulse = await plans.pulse(engine.store, plan_id)
                if pulse.driven:
                    seen = self._engine.clock.steady()
                elif not pulse.unfinished:
                    return True
            return False
        finally:
            ending.cancel()

    async def _end(self, plan_id: str) -> None:
        while self._client:
            # If Temporal is away, the ledger says when to stop waiting.
            with contextlib.suppress(RPCError):
                with contextlib.suppress(WorkflowFailureError):
                    await self._client.get_workflow_handle(self._workflow_id(plan_id)).result()
                return
            await asyncio.sleep(0.5)
