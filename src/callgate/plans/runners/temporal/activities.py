"""The workflow's hands: each activity is the gate's own work on a stored plan."""

from __future__ import annotations

import asyncio
import contextlib
import dataclasses
import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from temporalio import activity
from temporalio.exceptions import ApplicationError

from ....contract.errors import StoreError
from ....contract.secrets.redaction import describe
from ....pipeline.runtime.engine import Engine
from ....store.sql import Conflict
from ....store.tables import plans
from ...core.decision import Mark, Move
from ...steps.hands import GateHands
from ...stored.script import Script
from . import messages
from .messages import Job

log = logging.getLogger("callgate")
T = TypeVar("T")

# Workers share a plan's lease, as they share its steps.
_DRIVER = "temporal"
_KEPT = 256


class _NotOurs(Exception):
    """Another worker on the queue may be able to do it."""


@dataclass
class _Plan:
    hands: GateHands
    steps: list[str]
    leased_at: float | None = None


class Activities:
    def __init__(self, engine: Engine, store: str) -> None:
        self._engine, self._store = engine, store
        # Reading a plan for each of its steps would make its cost quadratic.
        self._plans: OrderedDict[str, _Plan] = OrderedDict()

    @activity.defn(name=messages.LOOK)
    async def look(self, job: Job) -> bytes:
        async def look(plan: _Plan) -> bytes:
            return messages.pack(await plan.hands.look())

        if known := self._plans.get(job.plan):
            known.leased_at = None
        return await self._do(job, look, b"")

    @activity.defn(name=messages.RUN)
    async def run(self, job: Job, step: int) -> str:
        return await self._do(job, lambda plan: plan.hands.run(plan.steps[step]), Mark.WAITING)

    @activity.defn(name=messages.UNDO)
    async def undo(self, job: Job, step: int) -> str:
        return await self._do(job, lambda plan: plan.hands.undo(plan.steps[step]), Mark.WAITING)

    @activity.defn(name=messages.CONCLUDE)
    async def conclude(self, job: Job, revision: int, move: Move) -> bool:
        async def conclude(plan: _Plan) -> bool:
            named = dataclasses.replace(move, because=tuple(plan.steps[int(step)] for step in move.because))
            return await plan.hands.conclude(revision, named)

        concluded = await self._do(job, conclude, False)
        if concluded and move.state:
            self._plans.pop(job.plan, None)
            # If this fails, the lease runs out by itself.
            with contextlib.suppress(StoreError, Conflict):
                await self._engine.store.commit([plans.release(job.plan, _DRIVER)])
        return concluded

    async def _do(self, job: Job, work: Callable[[_Plan], Awaitable[T]], if_purged: T) -> T:
        beating = asyncio.create_task(_beat(job.lease / 4))
        leasing = None
        try:
            if (plan := await self._plan(job)) is None:
                return if_purged
            await self._lease(job, plan)
            leasing = asyncio.create_task(self._keep_lease(job, plan))
            return await work(plan)
        except Exception as fault:
            log.warning(
                "Plan %s will be tried again: %s", job.plan, fault if type(fault) is _NotOurs else describe(fault)
            )
            kind = type(fault).__name__
        finally:
            beating.cancel()
            if leasing:
                leasing.cancel()
        # Raised out here, and without the fault's text, since Temporal stores an exception with its whole chain.
        raise ApplicationError("It will be tried again. The worker's log has the cause.", type=kind)

    async def _plan(self, job: Job) -> _Plan | None:
        engine = self._engine
        if job.store != self._store:
            raise _NotOurs("it is in another store, whose gates need a queue of their own")
        if job.plan in self._plans:
            self._plans.move_to_end(job.plan)
            return self._plans[job.plan]
        if (row := await plans.load(engine.store, job.plan)) is None:
            return None
        if not (script := Script.of(engine.vault, row)).runs_on(engine):
            raise _NotOurs("this worker lacks one of its tools")
        plan = self._plans[job.plan] = _Plan(GateHands(engine, row), list(script.steps))
        if len(self._plans) > _KEPT:
            self._plans.popitem(last=False)
        return plan

    async def _lease(self, job: Job, plan: _Plan) -> None:
        """The lease tells callers and recovery that the plan is in hand."""
        if plan.leased_at is None or time.monotonic() - plan.leased_at >= job.lease / 4:
            plan.leased_at = time.monotonic()
            with contextlib.suppress(Conflict):
                await self._engine.store.commit([plans.take(job.plan, _DRIVER, job.lease)])

    async def _keep_lease(self, job: Job, plan: _Plan) -> None:
        while True:
            await asyncio.sleep(job.lease / 4)
            with contextlib.suppress(StoreError):
                await self._lease(job, plan)


async def _beat(interval: float) -> None:
    while True:
        await asyncio.sleep(interval)
        activity.heartbeat()
