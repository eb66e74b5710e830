"""Settling the executions that nobody is waiting for. Any number of gates may do so at once."""

from __future__ import annotations

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Awaitable, Callable

from ...contract.errors import StoreError
from ...contract.refusals import Refusal
from ...contract.secrets.redaction import describe
from ...protocol import outcome
from ...protocol.execution import Attention, ExecutionRow, State
from ...protocol.reconcile import Action, Step, recovery_pause
from ...store.sql import Conflict
from ...store.tables import executions
from ..actions import decisions
from ..call.call import Call
from ..call.stored import restored_for_hooks
from ..runtime.engine import Engine
from ..runtime.keeper import log
from ..runtime.ledger import Sighting
from . import record
from .inquiry import inquire
from .resend import resend

_AT_ONCE = 16


async def advance(engine: Engine, execution_id: str, *, sends: bool = True, scheduled: bool = False) -> bool:
    """Takes an execution as far as it can go now. True if that settled it.

    Without `sends`, it is only asked after. With `scheduled`, it is left alone unless it is due.
    """
    with contextlib.suppress(Conflict, Refusal):
        seen = await (engine.ledger.load_watched if sends else engine.ledger.load)(execution_id)
        if not (seen and seen.write.holding):
            return False
        write, at = seen
        if (call := await restored_for_hooks(engine, write)) is None:
            return False
        if scheduled and write.state != State.PENDING:
            if write.due_at > at.now:
                return False
            # Of the gates that find it due, one takes it.
            await engine.store.commit([executions.postpone(write, recovery_pause(write, at), if_unchanged=True)])
        write = await _go_on(call, seen, sends and not call.lacks_values)
        if call.lacks_values and not write.attention and _needs_values(call, write):
            await record.note(call, outcome.raising(outcome.note(write), Attention.UNREADABLE), "unreadable")
        return not write.holding
    return False


def _needs_values(call: Call, write: ExecutionRow) -> bool:
    """Whether no hook can settle the write without its arguments."""
    if not write.holding or write.state == State.PENDING:
        return False
    hook = call.tool._hooks.verify if write.state == State.ACCEPTED else call.tool._hooks.lookup
    return hook.takes_arguments if hook else not call.policy.sets_state


async def _go_on(call: Call, seen: Sighting, sends: bool) -> ExecutionRow:
    """One step for each state that the write gets to: an expired lease is looked up, and what is found is verified."""
    engine, seen_at = call.engine, call.engine.clock.steady()
    (write, at), step = seen, await inquire(call, seen, caller_waits=False)
    if not isinstance(step, Step):
        moved = step
    elif step.action is Action.RESEND and sends:
        attempt = await resend(call, seen, seen_at, caller_waits=False)
        if (moved := attempt.write).holding and not attempt.unrecorded:
            pause = max(recovery_pause(write, at), attempt.retry_after or 0)
            await engine.store.commit([executions.postpone(moved, pause)])
    else:
        if sends and step.until and write.state != State.PENDING:
            # It is only too early, which is no reason to back off.
            pause = min(step.until - at.now, recovery_pause(write, at))
            await engine.store.commit([executions.postpone(write, pause)])
        return write
    if moved.state != write.state and moved.state in (State.UNKNOWN, State.ACCEPTED):
        return await _go_on(call, Sighting(moved, at), sends)
    return moved


class Recovery:
    """The background task of one open gate that advances whatever is due."""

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
                    self._busy[execution_id] = task = engine.work.spawn(work)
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
