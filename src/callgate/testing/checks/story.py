"""Whether a call can be reconstructed from the audit trail, and no secret can."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from ... import AuditEvent, internal
from ...contract.result import Result
from ...contract.secrets.redaction import MASK
from ...contract.values import dumps, plain
from .report import Failed, NotChecked
from .trial import PURPOSE, Example, Trial, times

_SHORTEST_SECRET = 4


async def audit(trial: Trial) -> str:
    """Check that the example's audit events tell its whole story, and hold no sensitive value."""
    example, tool, gate = trial.example(), trial.tool, trial.gate
    task = await trial.case()
    before = await trial.count(example)
    result = await trial.call(task, example)
    if not result.ok:
        raise NotChecked(f"Its example ended as {await trial.told(task, result)} this time.")
    effects, events = await trial.made(example, before), await gate.audit(task=task.id)
    if effects > trial.is_write:
        raise Failed(f"It had {times(effects)}, and the trail shows {'one write' if trial.is_write else 'a read'}.")
    if missing := _missing(trial, result, events):
        raise Failed(f"The trail doesn't say {', '.join(missing)}.")
    _require_business_id(trial, events)
    _require_no_secret(trial, example, result, events)
    await task.call(tool.name, "{")
    last = (await gate.audit(task=task.id))[-1]
    if (last.status, last.gates.get("arguments")) != ("refused", "MALFORMED_ARGUMENTS"):
        raise Failed("The trail doesn't say which gate refused a bad call.")
    if not (await gate.verify_audit()).ok:
        raise Failed("The trail's chain doesn't verify.")
    if trial.is_write and not tool.business_id:
        return "The trail says who, why, with what and how it ended. With no business_id=, it names nothing made."
    return "The trail says who, why, with what and how it ended, and holds no secret."


def _missing(trial: Trial, result: Result, events: Sequence[AuditEvent]) -> list[str]:
    tool, who = trial.tool, trial.principal
    own = [event for event in events if (event.user, event.tenant, event.tool) == (who.user, who.tenant, tool.name)]
    answers = [event for event in own if event.answered]
    asked = any(event.status == "needs_approval" for event in answers)
    told = {
        "who called": bool(own),
        "why": all(event.purpose == PURPOSE for event in answers),
        "which version ran": all(event.version == tool.version for event in answers),
        "with which arguments": all(event.arguments is not None for event in answers),
        "what the gates decided": all(event.gates for event in answers),
        "what the caller was told, once": len(answers) == 1 + asked,
        "how it ended": any(event.status == "succeeded" for event in own),
        "who approved": not asked or any(event.approver for event in events),
        "under which key it was sent": not trial.is_write
        or any(event.execution_id == result.execution_id and event.idempotency_key for event in own),
    }
    return [question for question, answered in told.items() if not answered]


def _require_business_id(trial: Trial, events: Sequence[AuditEvent]) -> None:
    field = trial.tool.business_id
    named = [event.business_id for event in events if event.business_id]
    if field and (not named or MASK in named[-1]):
        cause = "is sensitive, so it is masked" if named else "isn't in its result"
        raise Failed(f"The trail doesn't say what was made: business_id= names {field!r}, which {cause}.")


def _require_no_secret(trial: Trial, example: Example, result: Result, events: Sequence[AuditEvent]) -> None:
    tool = trial.tool
    secrets = internal.schema_of(tool).redactor.secrets(example)
    secrets += internal.result_secrets(tool, result.data)
    for event in events:
        # Ids, times and keys are random, and could hold a short secret by chance.
        for part in ("arguments", "message", "business_id", "downstream_request_id", "note", "detail"):
            text = dumps(plain(dataclasses.asdict(event)[part]))
            if any(len(secret) >= _SHORTEST_SECRET and dumps(secret)[1:-1] in text for secret in secrets):
                where = "ctx.note(...) or its preview" if part == "detail" else part
                raise Failed(f"A sensitive value reached the trail, through {where}.")
