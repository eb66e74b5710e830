"""What a user is asked when a call is a `duplicate`, and what their yes allows."""

from __future__ import annotations

import contextlib
from datetime import UTC, datetime

from .. import internal
from ..contract.pacing import paced_if
from ..contract.result import Result
from ..contract.sizes import LARGE_REPLY, is_large
from ..contract.values import dumps, printable
from ..gate import Gate
from ..task import Task

QUESTION = "Do you want it done once more?"


def writes_of(gate: Gate, duplicate: Result) -> list[str]:
    """The executions whose repeat has to be allowed for the call to run again. Empty if that wouldn't be enough."""
    if not internal.is_plan_tool(gate, duplicate.tool):
        return [duplicate.execution_id] if duplicate.execution_id else []
    if duplicate.data["status"] != "succeeded":
        # It has stopped at a duplicate step, and only an operator's retry moves it on.
        return []
    return [step["execution_id"] for step in duplicate.data["steps"].values() if "execution_id" in step]


async def done_earlier(task: Task, duplicate: Result) -> list[str]:
    """A line for each write that would be repeated, from the ledger and not from a model."""
    gate, who, lines = internal.gate_of(task), task.principal, []
    for execution_id in writes_of(gate, duplicate):
        for write in await gate.executions(id=execution_id, tenant=who.tenant, user=who.user):
            when = f"{datetime.fromtimestamp(write.created_at, UTC):%Y-%m-%d %H:%M} UTC"
            made = f", as {write.business_id}" if write.business_id else ""
            line = f"Already done at {when}{made}: {write.tool} {dumps(dict(write.arguments))}"
            lines.append(await paced_if(is_large(line, LARGE_REPLY), (write.id,), printable, line))
    return lines


async def allow(task: Task, duplicate: Result) -> None:
    """Let the identical call run once more."""
    for execution_id in writes_of(internal.gate_of(task), duplicate):
        # If the write has been purged meanwhile, nothing holds the call back any more.
        with contextlib.suppress(LookupError):
            await task.allow_repeat(execution_id)
