"""The claim: the one transaction that makes a write ours to run."""

from __future__ import annotations

import os

from ...store.audit.events import EventRow
from ...store.sql import NOW, Statement
from ...store.tables import executions, plans, revisions
from ...store.tables.executions import ExecutionRow, View
from ..call.call import Call
from ..call.keys import Keys
from ..gates import approve
from ..gates.quotas import Share
from .attempt import CLAIM_TIME
from .wait import reclaimable

UNREAD = View()
"""The guess that the ledger knows nothing of a call, which its claim then tests."""
# What a new proposal of an execution replaces. It keeps the rest, the downstream's key above all.
_OF_THE_PROPOSAL = (
    *("intent", "resource", "task", "version", "settle"),
    *("approval_id", "plan_id", "step_id", "undoes", "request"),
)


def reclaimed(view: View) -> ExecutionRow | None:
    return view.by_key if view.by_key and reclaimable(view.by_key) else None


def direction(call: Call) -> str:
    return plans.BACK if call.proposal.by_rule else plans.FORWARD


def claim(
    call: Call, keys: Keys, view: View, consent: approve.Consent, quota: Share | None
) -> tuple[list[Statement], ExecutionRow, EventRow]:
    """It commits only if all that the gates decided from still stands."""
    engine, tool, proposal, who = call.engine, call.tool, call.proposal, call.origin.principal
    again = reclaimed(view)
    made = again.id if again else engine.store.ids.new("ex")
    entry = ExecutionRow(
        id=made,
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
        approval_id=consent.ticket.id if consent.ticket else None,
        plan_id=proposal.plan_id,
        step_id=proposal.step_id,
        undoes=proposal.undoes or (view.undoable.id if view.undoable else None),
        request=approve.request_of(call, call.arguments.pinned).seal(engine.vault, made),
    )
    lease, timeout = engine.limits.lease, tool.timeout + CLAIM_TIME
    if again:
        columns = {name: getattr(entry, name) for name in _OF_THE_PROPOSAL} | {"first_sent_at": NOW}
        statement, entry = executions.claim_again(again, lease, timeout, columns)
    else:
        statement = executions.create(entry, lease, timeout)
    event = call.trail.event("claimed", entry, status="pending")
    if view is UNREAD:
        lock = revisions.begin_unread(keys.resource, event.id, keys.intent)
    else:
        lock = revisions.advance(keys.resource, view.revision, event.id)
    statements = [lock, statement, *consent.spend(made, event.id)]
    if quota:
        statements += quota.take(made, event.id)
    if proposal.plan_id:
        statements.append(plans.fence(proposal.plan_id, direction(call)))
    return statements, entry, event
