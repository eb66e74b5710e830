"""How many calls each task has made lately.

The tallies count a task once, when it begins. So for a window they know its calls, but not how many tasks made them.
"""

from __future__ import annotations

from typing import NamedTuple

from ...contract.values import storable
from ..ids import first_id
from ..store import Store

MOST_CALLS = 10_000
"""In a window that has more, only the latest are counted, so that the cost is bounded."""


class TaskCount(NamedTuple):
    """The tasks that called one version of a tool, and their calls. `tool` is None for all tools together."""

    tool: str | None
    version: int | None
    tasks: int
    calls: int


async def in_window(store: Store, tenant: str | None, since: float) -> list[TaskCount]:
    """From the audit events since that time. Standing tasks are left out."""
    mine = "TRUE" if tenant is None else "tenant = :tenant"
    halves = " UNION ALL ".join(
        f"SELECT * FROM (SELECT tenant, user_id, task, coalesce(tool, '') AS tool, version FROM callgate_audit_events "
        f"WHERE {half} AND {mine} AND id >= :since AND answered = 1 AND task || '' <> '' "
        f"ORDER BY id DESC LIMIT {MOST_CALLS}) half{number}"
        for number, half in enumerate(("link IS NOT NULL", "{waiting}"))
    )
    sql = f"""WITH calls AS MATERIALIZED (
        SELECT tool, version, tenant, user_id, task, count(*) AS made FROM ({halves}) latest GROUP BY 1, 2, 3, 4, 5)
    SELECT tool, version, count(*), CAST(sum(made) AS BIGINT) FROM calls WHERE version IS NOT NULL GROUP BY 1, 2
    UNION ALL SELECT NULL, NULL, count(*), CAST(coalesce(sum(made), 0) AS BIGINT) FROM (
        SELECT sum(made) AS made FROM calls GROUP BY tenant, user_id, task) tasks"""
    rows = await store.read(sql, long=True, since=first_id("ev", max(since, 0)), tenant=tenant and storable(tenant))
    return list(map(TaskCount._make, rows))
