"""The tool through which a model asks for one of its task's writes to be undone. It chooses whether, and never how."""

from __future__ import annotations

import dataclasses

from ...contract.arguments.parser import parse
from ...contract.refusals import Refusal, refusal
from ...contract.result import Result
from ...contract.returns import Answer
from ...contract.tool import AnyTool, Tool
from ...protocol.execution import State
from ...store.tables import approval_requests, approvals, outcomes
from ..call.call import Call
from ..call.kinds import ASKING, Kind
from ..call.proposal import Proposal
from ..gates import table
from ..runtime.engine import Engine
from . import decisions, followups, receipts

NAME = "undo_write"
_DESCRIPTION = (
    "Undo a change that you made earlier in this conversation, when the user asks for that or it was a mistake. "
    "Give the execution_id from that call's result. How it is undone is decided for you, and not every change can be. "
    "Not for a call that failed or was refused, since that changed nothing."
)
_SCHEMA = {
    "type": "object",
    "properties": {
        "execution_id": {"type": "string", "maxLength": 128, "description": "From the result of the call to undo."}
    },
    "required": ["execution_id"],
    "additionalProperties": False,
}
_UNDONE = "That write has been undone."


def undo_tool() -> AnyTool:
    """It needs no permission of its own, since the compensating tool's applies."""

    def through_a_gate(ctx: object, arguments: object) -> None:
        raise TypeError(f"{NAME} runs only through a task")

    return Tool.from_schema(
        NAME, _DESCRIPTION, _SCHEMA, through_a_gate, effect="write", permission=None, intent="all", owner="callgate"
    )


async def run_proposed(call: Call) -> Result:
    """Answers with the result of the stored compensation, a call of its own that passes its own tool's gates."""
    engine, proposal = call.engine, call.proposal
    if proposal.kind in ASKING or proposal.key is not None:
        raise refusal("INVALID_ARGUMENTS", "Undoing takes no key and can't be prepared: it asks for approval itself.")
    execution_id = call.arguments.given["execution_id"]
    write = await receipts.in_task(engine, call.origin, execution_id)
    # What has been undone is only reported, so a switch or a spent budget mustn't turn that into a refusal.
    if write is None or write.state != State.COMPENSATED:
        await table.run(call, table.DECISION, table.ATTEMPT)
    undoing = Proposal(call.origin, "", None, Kind.COMPENSATION, dry_run=proposal.dry_run, undoes=execution_id)
    result = await followups.compensate(engine, undoing)
    call.audit.facts["undoes"] = write and write.id
    _guard_business_id(call, result)
    message = " ".join(filter(None, (_UNDONE if result.ok else None, result.message))) or None
    return dataclasses.replace(result, tool=NAME, trace_id=call.audit.trace_id, message=message)


def _guard_business_id(call: Call, result: Result) -> None:
    """An id that the compensating tool's events mask is masked in this call's event too."""
    tool = call.engine.catalogue.find(result.tool, call.origin, call.engine.controls, hidden=True)
    if tool and (exact := result.business_id) and tool._returns.id_for_trail(Answer(business_id=exact), [])[0] != exact:
        call.conceal([exact])


async def latest_request(engine: Engine, proposal: Proposal) -> str | None:
    """The id of the task's newest request for approval of the undoing that this call of the tool asks for."""
    try:
        execution_id = parse(proposal.arguments, engine.limits, []).get("execution_id")
    except Refusal:
        return None
    origin, who = proposal.origin, proposal.origin.principal
    write = await receipts.in_task(engine, origin, execution_id) if isinstance(execution_id, str) else None
    undo = (await outcomes.opened(engine.vault, write)).undo if write else None
    tool = engine.catalogue.find(undo.name, origin, engine.controls, hidden=True) if undo else None
    if write is None or tool is None:
        return None
    mine = {"tenant": who.tenant, "user": who.user, "task": origin.task, "tool": tool.name, "since": write.created_at}
    for request in reversed(await approval_requests.listed(engine.store, {**mine, "limit": 1000})):
        approval = await decisions.in_task(engine, origin, request.id)
        if approval and approvals.requested(engine.vault, approval).undoes == write.id:
            return approval.id
    return None
