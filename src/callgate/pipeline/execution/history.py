"""What has happened since an earlier write that a call matches, and how the call differs from it."""

from __future__ import annotations

import contextlib
from typing import NamedTuple

from ...contract.result import ToolCall
from ...contract.secrets.patterns import MASK
from ...contract.values import canonical
from ...protocol.execution import ExecutionRow, State
from ...protocol.replay import By, Match, Since, repeat_is_free
from ...store.tables import executions, outcomes, plans, repeats
from ...store.tables.repeats import RepeatRow
from ...store.tables.requests import Request
from ..call.call import Call
from ..runtime.engine import Engine


class History(NamedTuple):
    """`since` is what the protocol decides from. The rest is for the answer, or for the claim."""

    since: Since
    request: Request
    changed_by: ExecutionRow | None = None
    repeat: RepeatRow | None = None
    in_open_plan: bool = False
    """The write is a step of a plan that isn't the call's, and that may yet want to undo it."""


async def read(call: Call, match: Match) -> History:
    engine, write, keys = call.engine, match.write, call.draft.keys
    request = await call.compute(executions.requested, engine.vault, write)
    unlike = Since(
        other_default=_has_other_default(call, request),
        other_attributes=request.origin.attributes != call.proposal.origin.attributes,
    )
    if write.state != State.SUCCEEDED:
        return History(unlike, request)
    # Without a declared resource that is the whole tool. An application knows its own calls apart; a model may not.
    by_resource = call.tool.resource or call.proposal.call_id or call.proposal.in_proposed_plan
    resources = (keys.resource, keys.spelt_resource) if by_resource else ()
    changed_by, undoing = await executions.since(engine.store, write, call.origin.task, resources)
    repeat = await free_repeat(engine, write, None if match.by is By.KEY else call.origin.task)
    plan = None
    if write.step_id and write.plan_id and write.plan_id != call.proposal.plan_id:
        plan = await plans.load(engine.store, write.plan_id)
    in_open_plan = plan is not None and plan.state in plans.UNFINISHED
    since = unlike._replace(
        changed=changed_by is not None,
        being_undone=undoing is not None or (plan is not None and in_open_plan and plan.direction == plans.BACK),
        repeat_allowed=repeat is not None,
        undoes_later_write=await is_compensation_of(call, call.draft.view.undoable),
    )
    return History(since, request, changed_by, repeat, in_open_plan)


def _has_other_default(call: Call, earlier: Request) -> bool:
    """Whether an intent argument that only one of them gave had another value in the other."""
    tool = call.tool
    for name in call.arguments.given.keys() ^ earlier.arguments.keys():
        # These have the defaults filled in, each as its own version had them.
        now, then = call.shown.get(name, MASK), earlier.shown.get(name, MASK)
        if (tool.intent == "all" or name in tool.intent) and MASK not in (now, then) and now != then:
            return True
    return False


async def free_repeat(engine: Engine, write: ExecutionRow, task: str | None) -> RepeatRow | None:
    """A repeat of the write that this task has allowed, or any has, and that is still to be had."""
    for repeat in await repeats.of_execution(engine.store, write.id):
        if task not in (None, repeat.task):
            continue
        if repeat.used_by is None:
            return repeat
        # If the write that took it has been purged, it stays used.
        if (used := await engine.ledger.load(repeat.used_by)) and repeat_is_free(used.write):
            return repeat
    return None


async def is_compensation_of(call: Call, write: ExecutionRow | None) -> bool:
    """Whether the call is the write's stored compensation in every argument, and not only in its intent."""
    undo = (await outcomes.opened(call.engine.vault, write)).undo if write else None
    return undo is not None and await call.compute(is_call, call, undo)


def is_call(call: Call, stored: ToolCall) -> bool:
    """For a stored call of the same tool: whether all the arguments are the same."""
    with contextlib.suppress(Exception):
        arguments = call.tool._schema.check(dict(stored.arguments), call.engine.limits, [])
        return canonical(arguments.steady) == canonical(call.arguments.steady)
    return False


def differences(call: Call, earlier: Request) -> list[str]:
    """The names of the arguments that this call gives otherwise than the earlier one did."""
    schema, now, then = call.tool._schema, call.arguments, earlier.arguments
    try:
        values = schema.revive(then).values
    except Exception:
        # It was made for another version of the tool.
        values = {}

    def differs(name: str) -> bool:
        if name in now.given and name in then and canonical(now.given[name]) == canonical(then[name]):
            return False
        if name not in now.given and name in now.pinned:
            # A factory made it, and makes it differently each time.
            return False
        return name not in values or canonical(values[name]) != canonical(now.values.get(name))

    return [name for name in {**now.given, **then} if differs(name)]
