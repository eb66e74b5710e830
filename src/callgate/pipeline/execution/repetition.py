"""The answer to a call that repeats a write which has succeeded, and what telling it so changes in the ledger."""

from __future__ import annotations

import dataclasses
from datetime import UTC, datetime

from ...contract.errors import StoreError
from ...contract.result import Result
from ...protocol.execution import ExecutionRow, State
from ...protocol.replay import By, Match
from ...store.sql import Statement
from ...store.tables import executions, names, plans
from ..call.call import Call
from ..call.kinds import Kind
from . import history
from .history import History
from .report import report

AFTER_DUPLICATE = (
    "Tell the user that this was done earlier and wasn't done again now, and ask whether they want it once more.",
    "If they do, the application has to allow the repeat; after that the identical call runs. Don't reword the call.",
)


async def replay(call: Call, match: Match, past: History) -> Result:
    """`succeeded`. Raises Conflict if the write's plan has meanwhile turned to undoing it."""
    write = match.write
    result = await report(call, write, replayed=True)
    if write.unheard and write.approval_id:
        result = dataclasses.replace(result, message=_sentences("It was approved, and has been done.", result.message))
    differences = await call.compute(history.differences, call, past.request)
    unapplied = [name for name in differences if name not in past.request.edited]
    if unapplied and match.by is not By.APPROVAL:
        note = f"This call differs from that one in {_listed(unapplied)}, which was NOT applied."
        result = dataclasses.replace(result, message=_sentences(result.message, note))
    statements = []
    if past.in_open_plan and not call.proposal.plan_id and match.by is not By.APPROVAL:
        statements = [plans.hold_forward(write.plan_id or ""), executions.rely_on(write)]
    elif _is_news(call, write):
        statements = [executions.hear([write.id])]
    if call.delivery and match.by is not By.DELIVERY:
        statements.append(names.bind(call.origin.task, call.delivery.name, write.id, call.delivery.detail))
    return await tell(call, write, result, statements)


async def duplicate(call: Call, match: Match, past: History) -> Result:
    write = match.write
    result = await report(call, write)
    said = _sentences(
        f"Nothing was done now. The same was done {_when(write, call.draft.view.now)}",
        await call.compute(_what_has_happened, call, match, past),
        "It isn't known whether it is wanted again, so don't say that it has just been done.",
        result.message,
    )
    result = dataclasses.replace(result, status="duplicate", replayed=True, message=said, next_actions=AFTER_DUPLICATE)
    return await tell(call, write, result, [executions.hear([write.id])] if _is_news(call, write) else [])


async def tell(call: Call, write: ExecutionRow, result: Result, statements: list[Statement]) -> Result:
    """Stores the answer's audit event together with what follows from the caller's hearing it."""
    keys, task = call.draft.keys, call.origin.task
    if write.task != task:
        statements = [*statements, *names.link(task, write.id, keys.intent, keys.likeness)]
    if not statements or call.answer_is_stored or call.store_is_down:
        return result
    event = call.audit.answer(result)
    try:
        await call.engine.store.commit(statements, [event])
        call.answer_is_stored = True
    except StoreError as fault:
        if any(statement.required for statement in statements):
            raise
        # The answer is true all the same. The write stays unheard, which can only hold a later call back.
        call.store_failed("the store", fault)
    return result


def _is_news(call: Call, write: ExecutionRow) -> bool:
    """Nobody hears the answer to a call that the gate runs by itself."""
    return bool(write.unheard) and call.proposal.kind is not Kind.APPROVED


def _when(write: ExecutionRow, now: float) -> str:
    minutes = max(now - write.started_at, 0) / 60
    ago = "moments" if minutes < 2 else f"{minutes:.0f} minutes" if minutes < 120 else f"{minutes / 60:.0f} hours"
    return f"{ago} ago, at {datetime.fromtimestamp(write.started_at, UTC):%Y-%m-%d %H:%M:%S} UTC."


def _what_has_happened(call: Call, match: Match, past: History) -> str:
    write, said = match.write, []
    if write.task != call.origin.task:
        said.append("That was in another conversation of this user.")
    elif not write.task:
        said.append("That may have been in another conversation of this user.")
    if later := past.changed_by:
        has = "has" if later.state in (State.SUCCEEDED, State.COMPENSATED) else "may have"
        said.append(
            f"Since then, a call of {later.tool} {has} changed the same thing, so it may no longer be as that left it."
        )
    if other := history.differences(call, past.request):
        said.append(f"That call differed from this one in {_listed(other)}.")
    if past.since.other_attributes:
        said.append("It was made with other attributes of the user.")
    return " ".join(said)


def _listed(arguments: list[str]) -> str:
    return ", ".join(f"`{name[:64]}`" for name in arguments[:10])


def _sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))
