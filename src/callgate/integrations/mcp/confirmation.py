"""The requester's confirmation, asked for by elicitation."""

from __future__ import annotations

import contextlib
from typing import Any

from mcp import MCPError, types
from mcp.server import ServerRequestContext
from mcp.types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import ValidationError

from ... import internal
from ...contract.errors import ApprovalError
from ...contract.options import REQUESTER
from ...contract.principal import CONFIRM
from ...contract.result import Result
from ...gate import Gate
from ...task import Task
from .raw_arguments import arguments_of

_QUESTION = "confirm"
# With no field to fill in, the form's own buttons are the answer.
_FORM: dict[str, Any] = {"type": "object", "properties": {}}


async def confirmed(
    gate: Gate, task: Task, ctx: ServerRequestContext[Any], params: types.CallToolRequestParams, waiting: Result
) -> Result | types.InputRequiredResult:
    """What becomes of a call that needs approval. It stays `waiting` unless this user can say yes or no here."""
    if not (waiting.approval_id and _may_ask(task, ctx)):
        return waiting
    found = await gate.approvals(id=waiting.approval_id, tenant=task.principal.tenant)
    if not found or found[0].approver != REQUESTER:
        return waiting
    request = found[0]
    message = f"Do you want this done?\n\n{request.preview}"
    answer: object = None
    if ctx.protocol_version not in MODERN_PROTOCOL_VERSIONS:
        with contextlib.suppress(MCPError, ValidationError):
            answer = await ctx.session.elicit_form(message, _FORM, ctx.request_id)
    # The gate has just named the request for these arguments, so an answer about any other counts for nothing.
    elif params.request_state == request.id:
        answer = (params.input_responses or {}).get(_QUESTION)
    else:
        question = types.ElicitRequest(params=types.ElicitRequestFormParams(message=message, requested_schema=_FORM))
        return types.InputRequiredResult(input_requests={_QUESTION: question}, request_state=request.id)
    if not isinstance(answer, types.ElicitResult) or answer.action == "cancel":
        return waiting
    # A decision that comes late or twice changes nothing, and the gate then says how things stand.
    if answer.action == "accept" and all(value is not False for value in (answer.content or {}).values()):
        with contextlib.suppress(ApprovalError):
            await gate.approve(request.id, by=task.principal, note="Confirmed in the MCP client.")
        if not internal.is_plan_tool(gate, waiting.tool):
            return await task.commit(request.id)
        # The yes was one step's. The model is owed the whole plan's result, and a later step may ask too.
        result = await task.call(params.name, arguments_of(ctx, params))
        asks_more = result.status == "needs_approval" and result.approval_id != request.id
        return await confirmed(gate, task, ctx, params, result) if asks_more else result
    with contextlib.suppress(ApprovalError):
        await gate.reject(request.id, by=task.principal, reason="The user said no.")
    return await task.call(params.name, arguments_of(ctx, params))


def _may_ask(task: Task, ctx: ServerRequestContext[Any]) -> bool:
    # Over HTTP the client may be the agent itself, which could answer its own question.
    if ctx.request is not None and CONFIRM not in task.principal.permissions:
        return False
    capabilities = ctx.session.client_capabilities
    offer = capabilities.elicitation if capabilities else None
    # An empty capability means forms, as it did before there were other modes.
    return offer is not None and (offer.form is not None or offer.url is None)
