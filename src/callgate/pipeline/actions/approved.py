"""Running the calls that someone else has approved, whose requesters may be long gone.

Every open gate looks for them. That several may try one at once does no harm: only one claim can spend the approval.
"""

from __future__ import annotations

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Awaitable, Callable

from ...contract.errors import StoreError
from ...contract.secrets.redaction import describe
from ...protocol.execution import State
from ...store.sql import Conflict
from ...store.tables import approvals, outcomes, plans
from ...store.tables.approvals import ApprovalRow
from ..call.kinds import Kind
from ..call.proposal import Proposal
from ..runtime.engine import Engine
from ..runtime.keeper import log
from . import decisions, followups

_AT_ONCE = 16


class ApprovedCalls:
    """The background task of one open gate."""

    def __init__(self, engine: Engine, resume_plans: Callable[[bool], Awaitable[None]]) -> None:
        self._engine, self._resume_plans = engine, resume_plans
        self._busy: dict[str, asyncio.Task[None]] = {}
        # By system, so that one that is slow holds up no other.
        self._room: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(_AT_ONCE))
        self._task = asyncio.create_task(self._keep_on())

    async def run(self) -> None:
        """One whole pass, with no regard to backoff."""
        if running := await self._start(early=True):
            await asyncio.wait(running)

    async def close(self) -> None:
        """Closing the gate waits for the calls that have begun."""
        self._task.cancel()
        await asyncio.wait((self._task,))

    async def _keep_on(self) -> None:
        while not self._task.cancelling():
            await asyncio.sleep(self._engine.tuning.approvals_poll)
            try:
                await self._start(early=False)
            except StoreError:
                # The keeper has said so.
                pass
            except Exception as fault:
                log.warning("Looking for approved calls failed, and will be tried again: %s", describe(fault))

    async def _start(self, *, early: bool) -> list[asyncio.Task[None]]:
        engine, started = self._engine, []
        latest: dict[str, asyncio.Task[None]] = {}
        for approval_id, name, version, resource, lapsed in await approvals.due(engine.store, early=early):
            # A gate that lacks the version leaves it to one that has it. If none has, it lapses, and that is told.
            if (tool := engine.catalogue.versions(name).get(version)) or lapsed:
                if approval_id not in self._busy:
                    system = (tool and tool.system) or name
                    # Two values of one state are tried in their order, or the newer could win and void the older.
                    after = latest.get(resource) if tool and tool.resource and tool.idempotent is True else None
                    self._busy[approval_id] = engine.work.spawn(self._try(approval_id, system, early, after))
                latest[resource] = self._busy[approval_id]
                started.append(self._busy[approval_id])
        return started

    async def _try(self, approval_id: str, system: str, early: bool, after: asyncio.Task[None] | None) -> None:
        engine = self._engine
        try:
            if after:
                await asyncio.wait((after,))
            async with self._room[system]:
                approval = await approvals.load(engine.store, approval_id)
                if approval is None or approval.due_at is None or engine.work.closing:
                    return
                if early or approval.due_at <= approval.read_at:
                    with contextlib.suppress(Conflict):
                        await self._advance(approval, early)
        except StoreError:
            # It stays due.
            pass
        finally:
            del self._busy[approval_id]

    async def _advance(self, approval: ApprovalRow, early: bool) -> None:
        engine = self._engine
        if not await _is_ready(engine, approval):
            return
        # If this process dies now, another finds it due again in a moment.
        await engine.store.commit([approvals.postpone(approval, _pause(approval))])
        origin = approvals.requested(engine.vault, approval).origin
        proposal = Proposal(origin, "", None, Kind.APPROVED, approval_id=approval.id, deferred=True)
        result = await followups.commit(engine, proposal)
        latest, why = await approvals.load(engine.store, approval.id), result.error
        if latest and latest.due_at is not None and not engine.work.closing:
            # A refusal says nothing of a request that a commit has spent, or a person has decided again, since then.
            stands = latest.revision == approval.revision
            if why and not why.retryable and why.code != "OUTCOME_UNKNOWN":
                if stands:
                    await decisions.came_to_nothing(engine, latest, why.code, why.message)
                else:
                    await _is_ready(engine, latest)
            elif why and why.retry_after and why.retry_after > _pause(latest):
                await engine.store.commit([approvals.postpone(latest, why.retry_after)])
        if approval.plan_id:
            await self._resume_plans(early)


async def _is_ready(engine: Engine, approval: ApprovalRow) -> bool:
    """Whether its call should be tried now. If not, this sets when to look again, or that there is no need to."""
    tool = engine.catalogue.versions(approval.tool).get(approval.version)
    # A request of format 1 was made before a tool could say so.
    waits_for_commit = tool and not approval.likeness and any(one.run == "on_commit" for one in tool.approvals)
    if approval.runs and not (approval.closed or waits_for_commit):
        if approval.state == "approved":
            if approval.plan_id is None or await plans.goes(engine.store, approval.plan_id, plans.FORWARD):
                return True
            # Its rejection was reversed too late. Left open, it would have the identical call refused as that step.
            await decisions.close(engine, approval, "withdrawn", "Its plan has stopped.")
            return False
        if approval.state == "spent" and (seen := await engine.ledger.load(approval.execution_id or "")):
            write = seen.write
            if write.holding:
                # Recovery sees to it, and may yet find that it has to be tried again.
                await engine.store.commit([approvals.postpone(approval, _pause(approval))])
                return False
            if write.approval_id == approval.id and write.state == State.FAILED_FINAL:
                # The write's own event has told of it. The code puts it in the task's receipts.
                why = outcomes.error_of(engine.vault, write)
                code = why.code if why else approvals.INVALID
                await engine.store.commit([approvals.change(engine.vault, approval, code=code, due_at=None)])
                return False
            if write.approval_id != approval.id or write.state == State.FAILED_RETRYABLE:
                if approval.expires_at > approval.read_at:
                    return True
                why = outcomes.error_of(engine.vault, write)
                lapsed = "Its approval lapsed before an attempt succeeded."
                await decisions.came_to_nothing(engine, approval, why.code if why else approvals.INVALID, lapsed)
                return False
    await engine.store.commit([approvals.postpone(approval, None)])
    return False


def _pause(approval: ApprovalRow) -> float:
    """It grows with the approval's age, since each try is an audit event."""
    return min(max((approval.read_at - (approval.decided_at or 0)) / 4, 1.0), 30.0)
