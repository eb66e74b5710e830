"""The claim: the one transaction that makes a write ours to run."""

from __future__ import annotations

from typing import NamedTuple

from ...protocol import claim as claiming
from ...protocol.execution import ExecutionRow
from ...store.audit.events import EventRow
from ...store.sql import Statement
from ...store.tables import executions, names, plans, revisions, views
from ..call.call import Call
from ..call.draft import UNREAD
from ..call.keys import downstream_key
from ..call.kinds import Kind
from ..call.view import search_values

CLAIM_TIME = 0.1
"""What the stored deadline allows for committing the claim."""


class Claim(NamedTuple):
    """A transaction that hasn't been committed yet, and the execution as it will then be."""

    statements: list[Statement]
    event: EventRow
    write: ExecutionRow


def direction(call: Call) -> str:
    """Which way a plan must be going for this write of it to run."""
    return plans.BACK if call.proposal.kind is Kind.PLAN_COMPENSATION else plans.FORWARD


def of_draft(call: Call) -> Claim:
    """For a call that has passed its gates. It commits only if all that they decided from still stands."""
    draft, keys, plan_id = call.draft, call.draft.keys, call.proposal.plan_id
    lease, timeout = call.engine.limits.lease, call.tool.timeout + CLAIM_TIME
    if again := draft.reclaimed:
        call.first_sent_at = executions.requested(call.engine.vault, again).sent_at or again.created_at
        change = claiming.retry(again, _row(call, again.id), lease, timeout)
        statement, write = executions.change(change), change.applied()
    else:
        call.first_sent_at = call.engine.clock.wall()
        write = _row(call, call.engine.store.ids.new("ex"))
        statement = executions.create(write, lease, timeout)
    event = call.audit.event("claimed", write, status="pending")
    if draft.view is UNREAD:
        lock = views.lock_if_empty(event.id, search_values(call))
    else:
        lock = revisions.advance(keys.resource, draft.view.revision, event.id)
    statements = [lock, statement]
    for spending in draft.spendings:
        statements += spending(write.id, event.id)
    if call.delivery:
        statements.append(names.bind(call.origin.task, call.delivery.name, write.id, call.delivery.detail))
    if call.approved and call.approved.edited_from:
        # So that the call as the model made it finds the write that an approver has made of it.
        statements += [names.bind(call.origin.task, name, write.id) for name in call.approved.edited_from[:2]]
    if plan_id:
        statements.append(plans.fence(plan_id, direction(call)))
    return Claim(statements, event, write)


def of_resend(call: Call, write: ExecutionRow) -> Claim:
    change = claiming.resend(write, call.policy, call.engine.limits.lease, call.tool.timeout + CLAIM_TIME)
    claimed = change.applied()
    return Claim([executions.change(change)], call.audit.event("claimed", claimed, status="pending"), claimed)


def _row(call: Call, execution_id: str) -> ExecutionRow:
    tool, proposal, who, draft = call.tool, call.proposal, call.origin.principal, call.draft
    keys, generation = draft.keys, draft.view.by_key.generation + 1 if draft.view.by_key else 0
    request = call.request(call.arguments.pinned)._replace(sent_at=call.first_sent_at, before=call.before)
    if call.approved:
        request = request._replace(edited=call.approved.edited, edited_from=call.approved.edited_from)
    return ExecutionRow(
        id=execution_id,
        key=keys.key,
        generation=generation,
        intent=keys.intent,
        terms=keys.terms,
        given=keys.given,
        likeness=keys.likeness,
        gives_default=int(keys.stated is not None),
        with_nulls=keys.with_nulls,
        resource=keys.resource,
        tenant=who.tenant,
        user_id=who.user,
        task=call.origin.task,
        tool=tool.name,
        version=tool.version,
        kind=proposal.kind.value,
        downstream_key=downstream_key(call.engine.vault, proposal, keys, generation),
        settle=tool._settle_seconds,
        approval_id=draft.approval.id if draft.approval else None,
        plan_id=proposal.plan_id,
        step_id=proposal.step_id,
        undoes=draft.undoes,
        request=request.seal(call.engine.vault, execution_id),
    )
