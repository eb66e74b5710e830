"""The tool through which a model proposes a plan."""

from __future__ import annotations

from typing import Any

from ..contract.pacing import unhurried
from ..contract.refusals import Refusal, error
from ..contract.result import Result, Status
from ..contract.tool import AnyTool, Tool
from ..contract.values import loads
from ..pipeline.call.call import Call
from ..pipeline.call.kinds import ASKING
from ..pipeline.execution.history import free_repeat
from ..pipeline.execution.repetition import AFTER_DUPLICATE
from ..pipeline.gates import table
from ..registry.catalogue import Catalogue
from ..store.tables import names
from .actions import Plans
from .core.step import Step
from .plan import Plan
from .stored import runs

NAME = "run_plan"
_DESCRIPTION = (
    "Run several of your other tools as one plan, when the steps must all be done or all be undone. "
    "If a step fails, the writes before it are undone for you, so never add steps that undo. "
    'To use an earlier step\'s result as an argument, write {"$from": "step_id.field"}. '
    "Not for a single call. Sending the same plan again tells you where it stands."
)
_REPLAYED = "Nothing new was done: this is the result of the same plan, run earlier."
_MAY_BE_WANTED = "It isn't known whether it is wanted again, so don't say that it has just been done."
_MAY_STAND = ("succeeded", "pending", "unknown")
_STEP = {
    "type": "object",
    "properties": {
        "id": {
            "type": "string",
            "maxLength": 128,
            "description": "A short name of your choice, without a dot.",
        },
        "tool": {"type": "string", "maxLength": 256, "description": "The name of one of your other tools."},
        "arguments": {
            "type": "object",
            "additionalProperties": True,
            "description": "That tool's arguments.",
        },
        "needs": {
            "type": "array",
            "items": {"type": "string"},
            "description": "Steps that must succeed first.",
        },
        "optional": {"type": "boolean", "description": "True if the plan may succeed without this step."},
    },
    "required": ["id", "tool"],
    "additionalProperties": False,
}
_SCHEMA = {
    "type": "object",
    "properties": {"steps": {"type": "array", "items": _STEP}},
    "required": ["steps"],
    "additionalProperties": False,
}


def plan_tool(catalogue: Catalogue) -> AnyTool:
    def through_a_gate(ctx: object, arguments: object) -> None:
        raise TypeError(f"{NAME} runs only through a task")

    tool = Tool.from_schema(
        NAME,
        _DESCRIPTION,
        _SCHEMA,
        through_a_gate,
        effect="write",
        permission=None,
        intent="all",
        owner="callgate",
    )
    # Its arguments hold other tools' arguments.
    tool._schema.redactor = catalogue.redactor
    return tool


async def run_proposed(plans: Plans, call: Call) -> Result:
    proposal = call.proposal
    if proposal.kind in ASKING or proposal.key is not None:
        raise Refusal(
            error("INVALID_ARGUMENTS", "A plan takes no key and can't be prepared: its steps ask for approval.")
        )

    async def admit_new() -> None:
        await table.run(call, table.DECISION, table.ATTEMPT)

    # Without a reply's id, the same call id may be a new call that wants the earlier state back.
    delivery, overtaken = call.delivery, None
    if delivery and proposal.reply_id is None and not proposal.dry_run:
        overtaken = await runs.overtaken(call.engine, call.origin.task, delivery)
        if overtaken and await free_repeat(call.engine, overtaken, call.origin.task):
            delivery = overtaken = None
    plan = Plan(NAME, [Step(**step) for step in call.arguments.given["steps"]])
    done = await plans.propose(
        call.origin,
        None,
        plan,
        admit_new,
        dry_run=proposal.dry_run,
        delivery=delivery,
        reply_mark=proposal.reply_mark,
    )
    call.audit.facts["plan_id"] = done.plan_id
    if done.status == "refused" and done.error:
        raise Refusal(done.error)
    asked = next((step for step in done.steps.values() if step.status == "needs_approval"), None)
    steps = {
        name: await call.compute_from(step.data, _brief, step) async for name, step in unhurried(done.steps.items())
    }
    fields: dict[str, Any] = {
        "data": {"status": done.status, "steps": steps},
        "message": " ".join(filter(None, (_REPLAYED if done.replayed else None, done.message))) or None,
        "replayed": done.replayed,
    }
    stands = any(step.execution_id and step.status in _MAY_STAND for step in done.steps.values())
    if done.status == "waiting":
        if asked is None:
            return call.result("pending", **fields)
        # "needs_approval" says that nothing has happened.
        status: Status = "pending" if stands else "needs_approval"
        return call.result(status, approval_id=asked.approval_id, preview=asked.preview, **fields)
    twice = next((step for step in done.steps.values() if step.status == "duplicate"), None)
    if done.status == "needs_attention" and twice is not None and not stands and done.error is None:
        fields |= {"execution_id": twice.execution_id, "next_actions": twice.next_actions, "replayed": True}
        return call.result("duplicate", **fields)
    if done.ok and overtaken:
        fields["message"] = f"{_REPLAYED} A later call has changed the same thing. {_MAY_BE_WANTED}"
        return call.result("duplicate", execution_id=overtaken.id, next_actions=AFTER_DUPLICATE, **fields)
    first = next((step.execution_id for step in done.steps.values() if step.execution_id), None)
    if done.ok and done.replayed and not call.origin.task and not await _is_redelivered(call):
        # The standing task is all of a user's conversations, and this may be another.
        fields["message"] = f"{_REPLAYED} That may have been in another conversation. {_MAY_BE_WANTED}"
        return call.result("duplicate", execution_id=first, next_actions=AFTER_DUPLICATE, **fields)
    if done.status in ("needs_attention", "aborted"):
        why = error("OUTCOME_UNKNOWN", "The plan has stopped part of the way, and a person has to see to it.")
        return call.result("unknown", error=why, **fields)
    return call.result(done.status, error=done.error, **fields)


async def _is_redelivered(call: Call) -> bool:
    return bool(call.delivery and await names.delivered(call.engine.store, call.origin.task, call.delivery))


def _brief(result: Result) -> Any:
    told = loads(result.for_model())
    told.pop("trace_id", None)
    if result.status == "needs_approval":
        # They say to send the call again, where a plan goes on by itself.
        told.pop("next_actions", None)
    return told
