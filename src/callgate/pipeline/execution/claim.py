"""The claim: the one transaction that makes a write ours to run."""

from __future__ import annotations

import os
from typing import NamedTuple

from ...protocol import claim as claiming
from ...protocol.execution import ExecutionRow
from ...store.audit.events import EventRow
from ...store.sql import Statement
from ...store.tables import executions, plans, revisions
from ..call.call import Call
from ..call.draft import UNREAD
from ..call.kinds import Kind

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
        change = claiming.retry(again, _row(call, again.id), lease, timeout)
        statement, write = executions.change(change), change.applied()
    else:
        write = _row(call, call.engine.store.ids.new("ex"))
        statement = executions.create(write, lease, timeout)
    event = call.audit.event("claimed", write, status="pending")
    if draft.view is UNREAD:
        lock = revisions.begin_unread(keys.resource, event.id, keys.intent)
    else:
        lock = revisions.advance(keys.resource, draft.view.revision, event.id)
    statements = [lock, statement]
    for spending in draft.spendings:
        statements += spending(write.id, event.id)
    if plan_id:
        statements.append(plans.fence(plan_id, direction(call)))
    return Claim(statements, event, write)


def of_resend(call: Call, write: ExecutionRow) -> Claim:
    change = claiming.resend(write, call.engine.limits.lease, call.tool.timeout + CLAIM_TIME)
    claimed = change.applied()
    return Claim([executions.change(change)], call.audit.event("claimed", claimed, status="pending"), claimed)


def _row(call: Call, execution_id: str) -> ExecutionRow:
    tool, proposal, who, draft = call.tool, call.proposal, call.origin.principal, call.draft
    keys, view = draft.keys, draft.view
    return ExecutionRow(
        id=execution_id,
        key=keys.key,
        generation=view.by_key.generation + 1 if view.by_key else 0,
        intent=keys.intent,
        terms=keys.terms,
        resource=keys.resource,
        tenant=who.tenant,
        user_id=who.user,
        task=call.origin.task,
        tool=tool.name,
        version=tool.version,
        # Random, so that it survives a change of secret and is never made again after a purge.
        downstream_key=os.urandom(16).hex(),
        settle=float(tool.settle),
        approval_id=draft.approval.id if draft.approval else None,
        plan_id=proposal.plan_id,
        step_id=proposal.step_id,
        undoes=proposal.undoes or (view.undoable.id if view.undoable else None),
        request=call.request(call.arguments.pinned).seal(call.engine.vault, execution_id),
    )
