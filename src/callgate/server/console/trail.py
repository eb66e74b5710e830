"""The audit trail: a search, and one task's timeline."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from starlette.responses import Response

from ... import AuditEvent
from .. import access
from .renderer import render
from .search import Search, page_of
from .visit import Visit

_PAGE = 50
_TIMELINE = 200
_FIELDS = ("tenant", "user", "tool", "business_id", "task", "code", "since", "until")


async def search(visit: Visit) -> Response:
    """A page of the audit events that match the query, newest first."""
    if address := page_of(visit):
        return visit.go(address)
    events = await Search(visit).page(visit.asked("after"), _PAGE)
    return await render(visit, "audit.html", events=events, filtered=any(map(visit.asked, _FIELDS)))


def repeatable(visit: Visit, events: Sequence[AuditEvent]) -> set[str]:
    """The events by which to offer a repeat: each task's last `duplicate` of a write, until it is allowed."""
    last: dict[tuple[str | None, str | None], AuditEvent] = {}
    for event in events:
        # A plan's duplicate step is decided on the plan's page.
        if event.kind == "repeat_allowed" or (event.status == "duplicate" and not event.plan_id):
            last[event.execution_id, event.task] = event
    told = (event for event in last.values() if event.status == "duplicate")
    return {event.id for event in told if access.may_allow_repeat(visit.who, event)}


async def timeline(visit: Visit) -> Response:
    """Ids are taken as they are, spaces included, and the standing task's is empty."""
    asked = visit.request.query_params
    task, wanted = asked.get("id", ""), access.scope(visit.who, asked.get("tenant"), asked.get("user"))
    wanted |= {"task": task, "after": visit.asked("after"), "limit": _TIMELINE}
    events = await visit.gate.audit(**wanted)
    calls = [list(group) for _, group in itertools.groupby(events, _call_of)]
    # Task ids are per tenant and user, so one id may name several tasks.
    shared = len({(event.tenant, event.user) for event in events}) > 1
    return await render(
        visit, "task.html", task=task, events=events, calls=calls, shared=shared, repeatable=repeatable(visit, events)
    )


def _call_of(event: AuditEvent) -> object:
    """A write's events go together. A reworded repeat stands alone, as does any other event."""
    return (event.execution_id, event.arguments) if event.execution_id else event.id
