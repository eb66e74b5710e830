"""The claim: the one transaction that makes a write ours to run."""

from __future__ import annotations

import os
from typing import Any

from ..contract.states import State
from ..store import executions, plans, revisions
from ..store.audit import EventRow
from ..store.executions import Entry, View
from ..store.sql import NOW, Statement
from . import approve
from .attempts import claim_columns
from .call import Call
from .following import reclaimable
from .keys import Keys
from .quotas import Share


def reclaimed(view: View) -> Entry | None:
    return view.by_key if view.by_key and reclaimable(view.by_key) else None


def direction(call: Call) -> str:
    return plans.BACK if call.proposal.by_rule else plans.FORWARD


def claim(
    call: Call, keys: Keys, view: View, consent: approve.Consent, quota: Share | None
) -> tuple[list[Statement], Entry, EventRow]:
    """It commits only if all that the gates decided from still stands."""
    engine, tool, proposal, who = call.engine, call.tool, call.proposal, call.origin.principal
    again = reclaimed(view)
    made = again.id if again else engine.store.ids.new("ex")
    columns: dict[str, Any] = claim_columns(call, again.attempt + 1 if again else 1) | {
        "intent": keys.intent,
        "resource": keys.resource,
        "task": call.origin.task,
        "version": tool.version,
        "in_doubt": int(again is not None and again.state == State.UNKNOWN),
        "settle": float(tool.settle),
        "first_sent_at": NOW,
        "approval_id": consent.ticket.id if consent.ticket else None,
        "plan_id": proposal.plan_id,
        "step_id": proposal.step_id,
        "undoes": proposal.undoes or (view.undoable.id if view.undoable else None),
        "request": approve.request_of(call, call.arguments.pinned).seal(engine.vault, made),
    }
    if again:
        statement, entry = executions.change(again, columns)
    else:
        columns |= {
            "id": made,
            "key": keys.key,
            "generation": view.by_key.generation + 1 if view.by_key else 0,
            "terms": keys.terms,
            "tenant": who.tenant,
            "user_id": who.user,
            "tool": tool.name,
            # Random, so that it survives a change of secret and is never made again after a purge.
            "downstream_key": os.urandom(16).hex(),
            "doubted": 0,
            "created_at": NOW,
        }
        statement, entry = executions.create(columns, unseen=not view.now)
    event = call.trail.event("claimed", entry, status="pending")
    statements = [
        revisions.advance(keys.resource, view.revision, event.id),
        statement,
        *consent.spend(made, event.id),
    ]
    if quota:
        statements += quota.take(made, event.id)
    if proposal.plan_id:
        statements.append(plans.fence(proposal.plan_id, direction(call)))
    return statements, entry, event
