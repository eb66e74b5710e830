"""Finding audit events."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..pages import Page, search
from ..store import Store
from .events import COLUMNS, AuditEvent, EventRow, public


async def listed(store: Store, filters: Mapping[str, Any]) -> Page[AuditEvent]:
    tests = {name: f"{name} = :{name}" for name in ("tool", "business_id", "kind", "code", "execution_id")}
    query = search("ev", filters, tests | {"state": "status = lower(:state)"})
    # Only chained events are in the search indexes. The rest are those of the last second.
    halves = " UNION ALL ".join(
        f"SELECT * FROM (SELECT {COLUMNS} FROM callgate_audit_events "
        f"WHERE {test} AND {query.where} {query.order}) {name}"
        for name, test in (("chained", "link IS NOT NULL"), ("waiting", "{waiting}"))
    )
    rows = await store.read(f"{halves} {query.order}", long=True, **query.values)
    return query.page([public(EventRow._make(row)) for row in rows])
