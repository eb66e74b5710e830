"""The user's word, asked for by elicitation: on an unsourced value, a request for approval, or a repeat."""

from __future__ import annotations

import contextlib
import dataclasses
import hashlib
from typing import Any

from mcp import MCPError, types
from mcp.server import ServerRequestContext
from mcp.types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import ValidationError

from ... import internal
from ...contract.errors import ApprovalError, StoreError
from ...contract.principal import CONFIRM
from ...contract.result import Result
from ...contract.values import dumps, printable
from ...task import Task
from ...wire.ids import own_id
from .. import repeats
from .raw_arguments import arguments_of

_QUESTION = "confirm"
# With no field to fill in, the form's own buttons are the answer.
_FORM: dict[str, Any] = {"type": "object", "properties": {}}
_NOT_WANTED = ("The user was asked, and doesn't want it done again. Don't send this call again.",)
_NOT_THEIRS = "The user was asked, and says that this value is wrong. Ask them for the right one."
_UNSOURCED = "UNSOURCED_ARGUMENT"
_LONGEST_LIST = 2000


class Dialogue:
    """One call of a model, with the questions that its user is asked on the way.

    Earlier revisions of MCP ask within the request. Later ones answer it with the question, and the client sends the
    request again with the user's answer and our `request_state`: what the question was about, and the call's id.
    """

    def __init__(
        self, task: Task, ctx: ServerRequestContext[Any], params: types.CallToolRequestParams, call_id: str | None
    ) -> None:
        self._ctx, self._params, self._gate = ctx, params, internal.gate_of(task)
        self._asked_about, _, earlier_id = (params.request_state or "").partition(" ")
        self._call_id = call_id or own_id(earlier_id) or internal.new_call_id()
        self._task = internal.with_call_id(task, self._call_id)

    async def call(self) -> Result:
        """Put the call to the gate."""
        return await self._task.call(self._params.name, arguments_of(self._ctx, self._params))

    async def settled(self, result: Result) -> Result | types.InputRequiredResult:
        """What becomes of the call once its user has had their say. The result stands if they can't have it here."""
        asked: set[str] = set()
        # If the store goes away, the last result is still true.
        with contextlib.suppress(StoreError):
            while _may_ask(self._task, self._ctx) and (subject := _subject(result)) and subject not in asked:
                asked.add(subject)
                questions = {"refused": self._ask_for_source, "duplicate": self._offer_repeat}
                ask = questions.get(result.status, self._confirm)
                if not isinstance(outcome := await ask(subject, result), Result):
                    return outcome
                result = outcome
        return result

    async def _ask_for_source(self, _: str, refused: Result, /) -> Result | types.InputRequiredResult:
        """A host doesn't pass on what its user has said, so their yes to these very values stands for it."""
        given = arguments_of(self._ctx, self._params)
        values = await internal.for_user_to_source(self._task, self._params.name, given)
        lines = "\n".join(f"{dumps(value.path)[1:-1]}: {dumps(value.text)}" for value in values)
        listed = printable(lines[: _LONGEST_LIST + 1])
        # Nobody would read a longer list, and part of one would be a yes to what they haven't seen.
        if not (values and refused.error) or len(listed) > _LONGEST_LIST:
            return refused
        question = f"The assistant wants to use these for {refused.tool}, but no tool has given them. Are they right?"
        match await self._ask(hashlib.sha256(listed.encode()).hexdigest(), f"{question}\n\n{listed}"):
            case types.InputRequiredResult() as asked:
                return asked
            case None:
                return refused
            case False:
                return dataclasses.replace(
                    refused, error=dataclasses.replace(refused.error, suggested_action=_NOT_THEIRS)
                )
        await internal.hear(self._task, [value.text for value in values])
        return await self.call()

    async def _offer_repeat(self, execution_id: str, duplicate: Result) -> Result | types.InputRequiredResult:
        if not (done := await repeats.done_earlier(self._task, duplicate)):
            return duplicate
        match await self._ask(execution_id, "\n".join([*done, "", repeats.QUESTION])):
            case types.InputRequiredResult() as question:
                return question
            case None:
                return duplicate
            case False:
                return dataclasses.replace(duplicate, next_actions=_NOT_WANTED)
        await repeats.allow(self._task, duplicate)
        return await self.call()

    async def _confirm(self, approval_id: str, waiting: Result) -> Result | types.InputRequiredResult:
        gate, me = self._gate, self._task.principal
        found = await gate.approvals(id=approval_id, tenant=me.tenant)
        if not found or not internal.awaits_requester(found[0]):
            return waiting
        answer = await self._ask(approval_id, f"Do you want this done?\n\n{found[0].preview}")
        if not isinstance(answer, bool):
            return waiting if answer is None else answer
        # A decision that comes late or twice changes nothing, and the gate then says how things stand.
        with contextlib.suppress(ApprovalError):
            if answer:
                await gate.approve(approval_id, by=me, note="Confirmed in the MCP client.")
            else:
                await gate.reject(approval_id, by=me, reason="The user said no.")
        # In a plan the yes was one step's, and the model is owed the whole plan's result.
        commits = answer and not internal.is_plan_tool(gate, waiting.tool)
        return await (self._task.commit(approval_id) if commits else self.call())

    async def _ask(self, subject: str, message: str) -> bool | types.InputRequiredResult | None:
        """The user's yes or no, or None if they gave neither; or the question, for the client to come back with."""
        answer: object = None
        if self._ctx.protocol_version not in MODERN_PROTOCOL_VERSIONS:
            with contextlib.suppress(MCPError, ValidationError):
                answer = await self._ctx.session.elicit_form(message, _FORM, self._ctx.request_id)
        # The gate has just named the subject for these arguments, so an answer about any other counts for nothing.
        elif self._asked_about == subject:
            answer = (self._params.input_responses or {}).get(_QUESTION)
        else:
            form = types.ElicitRequestFormParams(message=message, requested_schema=_FORM)
            return types.InputRequiredResult(
                input_requests={_QUESTION: types.ElicitRequest(params=form)}, request_state=f"{subject} {self._call_id}"
            )
        if not isinstance(answer, types.ElicitResult) or answer.action == "cancel":
            return None
        return answer.action == "accept" and all(value is not False for value in (answer.content or {}).values())


def _subject(result: Result) -> str | None:
    """What the user could be asked about: the call's values, or the id of an earlier write or of a request."""
    if result.status == "refused" and result.error and result.error.code == _UNSOURCED:
        return _UNSOURCED
    return result.execution_id if result.status == "duplicate" else internal.awaited_approval(result)


def _may_ask(task: Task, ctx: ServerRequestContext[Any]) -> bool:
    # Over HTTP the client may be the agent itself, which could answer its own question.
    if ctx.request is not None and CONFIRM not in task.principal.permissions:
        return False
    capabilities = ctx.session.client_capabilities
    offer = capabilities.elicitation if capabilities else None
    # An empty capability means forms, as it did before there were other modes.
    return offer is not None and (offer.form is not None or offer.url is None)
