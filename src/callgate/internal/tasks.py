"""The tools that a task is offered, and calls that a framework hands over one at a time."""

from __future__ import annotations

import dataclasses
import secrets
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from typing import Any, TypeVar, cast

from ..blocking import BlockingTask
from ..contract.errors import StoreError
from ..contract.refusals import error
from ..contract.result import Error, Result
from ..contract.tool import AnyTool
from ..gate import Gate
from ..pipeline import reply
from ..pipeline.actions import decisions, followups, undo_tool
from ..pipeline.call.call import begin
from ..pipeline.call.kinds import Kind
from ..pipeline.call.proposal import Proposal
from ..pipeline.gates.table import admit
from ..pipeline.propose import NO_STORE, propose
from ..pipeline.write import write
from ..registry.facts import is_built_in
from ..task import Task
from . import approvals
from .gates import is_plan_tool, is_undo_tool

T = TypeVar("T")
_NOT_ASKED = error("APPROVAL_INVALID", "This call waited for an approval that is not this user's, in this task.")


def async_task(task: Task | BlockingTask) -> Task:
    """The task itself, or the one that a blocking task wraps."""
    return task._inner if isinstance(task, BlockingTask) else task


def gate_of(task: Task | BlockingTask) -> Gate:
    """The gate that made the task."""
    return cast(Gate, async_task(task)._gate)


def with_dry_run(task: Task, dry_run: bool) -> Task:
    """The same task, as a dry run or not."""
    return Task(task._gate, task._origin, dry_run)


def with_api_key(task: Task, key_id: str | None) -> Task:
    """The same task, for a caller with this API key. What it leaves for later has no rights once the key has lapsed."""
    return Task(task._gate, task._origin._replace(key_id=key_id), task._dry_run)


class _Delivering(Task):
    """A task whose calls all stand for one call of a model."""

    def __init__(self, task: Task, call_id: str, reply_id: str | None) -> None:
        super().__init__(task._gate, task._origin, task._dry_run)
        self._ids = {"call_id": call_id, "reply_id": reply_id}

    def _proposal(self, name: str = "", arguments: object = None, *, dry_run: bool = False, **more: Any) -> Proposal:
        return super()._proposal(name, arguments, dry_run=dry_run, **self._ids | more)


def with_call_id(task: Task, call_id: str | None, reply_id: str | None = None) -> Task:
    """The same task, for putting one call of a model to the gate. With the same ids again, the call is redelivered.

    A call that came without an id gets one that nothing else will have. The gate then still judges it as a model's,
    which may have lost track of what it has changed, and not as an application's.
    """
    return _Delivering(task, call_id or new_call_id(), reply_id)


def new_call_id() -> str:
    """An id for a model's call that came without one."""
    return f"cg_{secrets.token_hex(12)}"


def start_on_gate(task: BlockingTask, work: Callable[..., Awaitable[T]], *arguments: Any) -> Future[T]:
    """Start `work(async_task, *arguments)` on the event loop of the task's blocking gate."""
    if (portal := task._front._portal) is None:
        raise RuntimeError("The gate isn't open: use it inside `with gate:`.")
    return portal.start_task_soon(work, task._inner, *arguments)


def offered(task: Task) -> list[AnyTool]:
    """The tools that the task may use now, each in the version that serves it."""
    return task._gate._settings.catalogue.offered(task._origin, task._gate._controls)


def serving(task: Task, name: str) -> AnyTool | None:
    """The tool that a model means by this name, in the version that serves the task, permitted or not."""
    return task._gate._settings.catalogue.find(name, task._origin, task._gate._controls)


def lets_later_writes_run(result: Result) -> bool:
    """Whether the writes that follow this one in its reply may go ahead."""
    return result.status in reply.GOES_ON


def held_up_by(name: str) -> Error:
    """Why a write isn't run when the tool `name`, earlier in its reply, has not succeeded."""
    return reply.held_up_by(name)


async def relay(
    task: Task,
    name: str,
    arguments: object,
    call_id: str | None,
    *,
    reply_id: str | None = None,
    cut_off: bool = False,
    blocked: Error | None = None,
    after_pause: bool = False,
) -> Result:
    """Put one call of a model's reply to the gate, as `task.handle` would.

    `reply_id`: the id of the reply, which must be the same when the call is redelivered or resumed.
    `cut_off`: the model didn't finish the call.
    `blocked`: why this write mustn't run. It may still be answered from an earlier execution.
    `after_pause`: the framework had paused on this write for an approval. That alone never lets it through.
    """
    engine, tool = task._gate._engine, serving(task, name)
    proposal = _proposal(task, name, arguments, call_id, reply_id=reply_id, cut_off=cut_off, blocked=blocked)
    if tool is None or tool.effect == "read" or cut_off:
        return await propose(engine, proposal)
    if is_undo_tool(gate_of(task), tool.name):
        return await _relay_undo(task, proposal, after_pause=after_pause)
    # A plan is found by its call's ids, and goes on by itself.
    is_plan = is_plan_tool(gate_of(task), tool.name)
    # Without a reply's id, a call that isn't resumed may be a new one with an old call's id.
    may_have_waited = after_pause or (reply_id is not None and bool(tool.approvals))
    try:
        if may_have_waited and not is_plan and (approval_id := await approvals.waited_for(engine, tool, proposal)):
            commit = dataclasses.replace(proposal, kind=Kind.COMMIT, approval_id=approval_id)
            return await followups.commit(engine, commit)
        if after_pause and not await _has_asked(task, None if is_plan else tool.name):
            # Otherwise another user, whose own allowance is untouched, could resume the call and have it run unasked.
            proposal.blocked = _NOT_ASKED
    except StoreError:
        proposal.blocked = NO_STORE
    result = await propose(engine, proposal)
    if not is_plan and (approval_id := approvals.awaited_approval(result)):
        await approvals.note_wait(engine, tool, proposal, approval_id)
    return result


async def _relay_undo(task: Task, proposal: Proposal, *, after_pause: bool) -> Result:
    """A resumed undoing hears what came of its request, and makes no new one."""
    engine = task._gate._engine
    try:
        if after_pause and (approval_id := await undo_tool.latest_request(engine, proposal)):
            return await followups.commit(
                engine, dataclasses.replace(proposal, kind=Kind.COMMIT, approval_id=approval_id)
            )
        if after_pause:
            proposal.blocked = _NOT_ASKED
    except StoreError:
        proposal.blocked = NO_STORE
    return await propose(engine, proposal)


async def resume(task: Task, name: str, arguments: object, call_id: str | None, approval_id: str) -> Result:
    """What has come of a model's call that was told to wait for this request. If that is approved, it runs or has."""
    engine, tool = task._gate._engine, serving(task, name)
    if tool is not None and is_plan_tool(gate_of(task), tool.name):
        approval = await decisions.in_task(engine, task._origin, approval_id)
        if approval and approval.plan_id:
            # The approval is one step's, and the model is owed the whole plan's result. A history has no reply's id.
            proposal = _proposal(task, name, arguments, call_id or approval_id, reply_id=approval_id)
            await approvals.name_plan(engine, tool, proposal, approval.plan_id)
            return await propose(engine, proposal)
    return await task.commit(approval_id)


def may_need_approval(tool: AnyTool) -> bool:
    """Whether `request_if_needed` can ever ask about a call of this tool."""
    return tool.approval is not None or (tool.name == undo_tool.NAME and is_built_in(tool))


async def request_if_needed(
    task: Task, name: str, arguments: object, call_id: str | None, reply_id: str | None, *, paused: bool = False
) -> Result | None:
    """If the call needs approval, store its request and give the `needs_approval` result. It never runs the call.

    `paused`: the framework has paused on this call already.
    """
    engine, tool = task._gate._engine, serving(task, name)
    if tool is not None and is_undo_tool(gate_of(task), tool.name):
        return await _request_for_undo(
            task, _proposal(task, name, arguments, call_id, reply_id=reply_id), paused=paused
        )
    if tool is None or tool.approval is None:
        return None
    asking = _proposal(task, name, arguments, call_id, reply_id=reply_id, kind=Kind.ASK)
    # Not recorded or counted, since the call is about to be proposed for real.
    call = begin(engine, _proposal(task, name, arguments, None, dry_run=True), tool, "")
    try:
        if (paused or reply_id) and (approval_id := await approvals.waited_for(engine, tool, asking)):
            # As a dry run, since the model doesn't hear of an outcome that is read here.
            standing = await with_dry_run(task, True).wait(approval_id, 0)
            return standing if standing.status == "needs_approval" else None
        await admit(call)
        foreseen = await write(call)
    except Exception:
        # The real proposal will meet the same, and report it.
        return None
    if foreseen.status != "previewed" or not foreseen.data:
        return None
    asked = await propose(engine, asking)
    if asked.status != "needs_approval" or asked.approval_id is None:
        return None
    await approvals.note_wait(engine, tool, asking, asked.approval_id)
    return asked


async def _request_for_undo(task: Task, proposal: Proposal, *, paused: bool) -> Result | None:
    engine = task._gate._engine
    try:
        approval_id = await undo_tool.latest_request(engine, proposal)
        standing = await with_dry_run(task, True).wait(approval_id, 0) if approval_id else None
    except StoreError:
        return None
    if standing is not None and standing.status == "needs_approval":
        return standing
    if paused or proposal.dry_run:
        return None
    foreseen = await propose(engine, dataclasses.replace(proposal, dry_run=True))
    if foreseen.status != "previewed" or not foreseen.data:
        return None
    asked = await propose(engine, proposal)
    return asked if asked.status == "needs_approval" else None


def _proposal(task: Task, name: str, arguments: object, call_id: str | None, **how: Any) -> Proposal:
    """The one place outside the core where a proposal is made."""
    return task._proposal(name, arguments, call_id=call_id, **how)


async def _has_asked(task: Task, tool: str | None) -> bool:
    """Whether the task has ever asked for an approval: of this tool, or with None of any."""
    who = task.principal
    asked = await gate_of(task).approvals(tenant=who.tenant, user=who.user, task=task._origin.task, tool=tool, limit=1)
    return bool(asked)
