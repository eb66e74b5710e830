"""The audit trail: a search, and one task's timeline."""

from __future__ import annotations

import itertools
from datetime import datetime
from typing import Any

from starlette.responses import Response

from ... import AuditEvent
from .. import access
from ..responses import Problem
from .renderer import render
from .visit import Visit

_PAGE = 50
_TIMELINE = 200


def filters(visit: Visit) -> dict[str, Any]:
    """The search that was asked for, within what this person may see."""
    return {
        **{name: visit.asked(name) for name in ("tool", "task", "business_id", "code")},
        "since": _time(visit, "since"),
        "until": _time(visit, "until"),
        **access.scope(visit.who, visit.asked("tenant"), visit.asked("user")),
    }


def _time(visit: Visit, name: str) -> float | None:
    if (text := visit.asked(name)) is None:
        return None
    try:
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or visit.zone).timestamp()
    except (ValueError, OverflowError):
        raise Problem(422, visit.say("{text} is no time. Write it as 2026-03-01T09:30.", text=text[:50])) from None


async def search(visit: Visit) -> Response:
    """A page of the audit events that match the query, newest first."""
    events = await visit.gate.audit(**filters(visit), after=visit.asked("after"), newest_first=True, limit=_PAGE)
    return await render(visit, "audit.html", events=events)


async def timeline(visit: Visit) -> Response:
    """Ids are taken as they are, spaces included, and the standing task's is empty."""
    asked = visit.request.query_params
    task, wanted = asked.get("id", ""), access.scope(visit.who, asked.get("tenant"), asked.get("user"))
    wanted |= {"task": task, "after": visit.asked("after"), "limit": _TIMELINE}
    events = await visit.gate.audit(**wanted)
    calls = [list(group) for _, group in itertools.groupby(events, _call_of)]
    # Task ids are per tenant and user, so one id may name several tasks.
    shared = len({(event.tenant, event.user) for event in events}) > 1
    return await render(visit, "task.html", task=task, events=events, calls=calls, shared=shared)


def _call_of(event: AuditEvent) -> object:
    """A write's events go together. A reworded repeat stands alone, as does any other event."""
    return (event.execution_id, event.arguments) if event.execution_id else event.id
