"""One drive of a plan as a workflow. It ends when the plan rests, so a plan that waits holds nothing."""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from temporalio import workflow
from temporalio.common import RetryPolicy

from ...core.decision import Board, Mark, Move
from ...core.driver import drive
from . import messages
from .messages import Job

# A tool's own timeout bounds a step, and heartbeats show that its worker lives.
_UNBOUNDED = timedelta(days=365)


# `drive` does no I/O and reads no clock, and the sandbox would import all of callgate again for each workflow.
@workflow.defn(name=messages.WORKFLOW, sandboxed=False)
class PlanWorkflow:
    @workflow.run
    async def run(self, job: Job) -> None:
        await drive(_Activities(job), follow=job.follow)


class _Activities:
    """Once the history is long, no step is started, and the next look goes on in a fresh history."""

    def __init__(self, job: Job) -> None:
        self._job = job

    async def look(self) -> Board | None:
        if _history_is_long():
            workflow.continue_as_new(self._job)
        return messages.unpack(await self._execute(messages.LOOK))

    async def run(self, step: str) -> Mark:
        return Mark.WAITING if _history_is_long() else Mark(await self._execute(messages.RUN, int(step)))

    async def undo(self, step: str) -> Mark:
        return Mark.WAITING if _history_is_long() else Mark(await self._execute(messages.UNDO, int(step)))

    async def conclude(self, revision: int, move: Move) -> bool:
        return bool(await self._execute(messages.CONCLUDE, revision, move))

    async def _execute(self, name: str, *arguments: object) -> Any:
        lease = timedelta(seconds=max(self._job.lease, 1))
        return await workflow.execute_activity(
            name,
            args=[self._job, *arguments],
            start_to_close_timeout=_UNBOUNDED,
            heartbeat_timeout=lease,
            retry_policy=RetryPolicy(initial_interval=timedelta(seconds=0.1), maximum_interval=lease),
        )


def _history_is_long() -> bool:
    return workflow.info().is_continue_as_new_suggested()
