"""Settling the executions that nobody is waiting for. Any number of gates may do so at once."""

from __future__ import annotations

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Awaitable, Callable

from ...contract.errors import StoreError
from ...contract.refusals import Refusal
from ...contract.secrets.redaction import describe
from ...protocol.execution import State
from ...store.sql import Conflict, Now, update
from ...store.tables import executions
from ...store.tables.executions import ExecutionRow
from ..actions import decisions
from ..call.call import Call, restore
from ..runtime.engine import Engine
from ..runtime.keeper import log
from . import outcomes, reconcile
from .attempt import Unrecorded
from .lookups import Verdict

_AT_ONCE = 16
_LONGEST_PAUSE = 300.0


async def advance(engine: Engine, execution_id: str, *, resend: bool = True, scheduled: bool = False) -> bool:
    """Take an execution as far as it can go now. True if that settled it."""
    with contextlib.suppress(Conflict, Refusal, Unrecorded):
        found = await executions.load(engine.store, execution_id)
        if not (found and found[0].holding and (call := restore(engine, found[0]))):
            return False
        entry, now = found
        if entry.state == State.PENDING:
            if entry.lease_until >= now:
                return False
            entry = await outcomes.expire(engine, entry)
        elif scheduled:
            if entry.due_at > now:
                return False
            # Of the gates that find it due, one takes it.
            await _postpone(engine, entry, _pause(engine, entry, now), seen=True)
        if entry.state == State.UNKNOWN:
            entry = await _settle(call, entry, now, resend)
        if entry.state == State.ACCEPTED:
            entry = await reconcile.verify(call, entry, now)
        return not entry.holding
    return False


async def _settle(call: Call, entry: ExecutionRow, now: float, resend: bool) -> ExecutionRow:
    engine, began = call.engine, call.engine.loop.time()
    entry, verdict = await reconcile.look(call, entry, now)
    if entry.state != State.UNKNOWN:
        return entry
    settled = reconcile.settled(entry, now)
    if call.tool.idempotent is True and settled:
        return await reconcile.let_go(call, entry)
    resendable = reconcile.resendable(call, entry, now, caller=False)
    if resend and resendable and now >= entry.ends_at:
        attempt = await reconcile.resend(call, entry, now + engine.loop.time() - began, caller=False)
        if attempt.entry.holding:
            await _postpone(engine, attempt.entry, max(_pause(engine, entry, now), attempt.retry_after or 0))
        return attempt.entry
    if resend and not settled and (verdict is Verdict.NOT_THERE or call.tool.idempotent):
        # It is only too early, which is no reason to back off.
        wait = entry.ends_at + (0 if resendable else entry.settle) - now
        await _postpone(engine, entry, min(wait, _pause(engine, entry, now)))
    return entry


def _pause(engine: Engine, entry: ExecutionRow, now: float) -> float:
    """It grows with the execution's age, so a lookup that keeps failing is asked half as often each time."""
    age = now - entry.first_sent_at
    return min(age / 4 if entry.state == State.ACCEPTED else age, _LONGEST_PAUSE)


async def _postpone(engine: Engine, entry: ExecutionRow, pause: float, *, seen: bool = False) -> None:
    fence = {"id": entry.id, "state": entry.state, "attempt": entry.attempt} | (
        {"due_at": entry.due_at} if seen else {}
    )
    await engine.store.commit([update(executions.TABLE, {"due_at": Now(max(pause, 0.001))}, fence)])


class Recovery:
    def __init__(self, engine: Engine, resume_plans: Callable[[bool], Awaitable[None]]) -> None:
        self._engine, self._resume_plans = engine, resume_plans
        self._busy: dict[str, asyncio.Task[bool]] = {}
        # By system, so that one that is slow holds up no other.
        self._room: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(_AT_ONCE))
        self._task = asyncio.create_task(self._keep_on())

    async def run(self) -> int:
        """One whole pass, with no regard to backoff. Returns how many executions it settled."""
        settled = sum(await self._finish(list(self._busy.values())))
        settled += sum(await self._finish(await self._start(scheduled=False)))
        await self._resume_plans(True)
        return settled

    async def close(self) -> None:
        for task in (self._task, *self._busy.values()):
            task.cancel()
        await asyncio.wait((self._task,))

    async def _keep_on(self) -> None:
        engine = self._engine
        while not self._task.cancelling():
            try:
                await self._start(scheduled=True)
                await self._resume_plans(False)
            except StoreError:
                # The keeper has said so.
                pass
            except Exception as fault:
                log.warning("Recovery failed, and will run again: %s", describe(fault))
            if not self._task.cancelling():
                await asyncio.sleep(min(engine.limits.lease / 3, 60))

    async def _start(self, *, scheduled: bool) -> list[asyncio.Task[bool]]:
        engine, started = self._engine, []
        for execution_id, name, version in await executions.due(engine.store, early=not scheduled):
            if tool := engine.catalogue.versions(name).get(version):
                if execution_id not in self._busy:
                    work = self._advance(execution_id, self._room[tool.system or name], scheduled)
                    self._busy[execution_id] = task = engine.spawn(work)
                    task.add_done_callback(lambda _, done=execution_id: self._busy.pop(done))  # type: ignore[misc]
                started.append(self._busy[execution_id])
        await decisions.expire(engine)
        return started

    async def _advance(self, execution_id: str, room: asyncio.Semaphore, scheduled: bool) -> bool:
        async with room:
            return await advance(self._engine, execution_id, scheduled=scheduled)

    async def _finish(self, tasks: list[asyncio.Task[bool]]) -> list[bool]:
        if tasks:
            await asyncio.wait(tasks)
        return [task.result() for task in tasks if not task.cancelled() and not task.exception()]
