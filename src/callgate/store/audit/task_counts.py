"""How many calls each task has made lately.

The tallies count a task once, when it begins. So for a window they know its calls, but not how many tasks made them.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import NamedTuple

from ..sql import Row
from ..store import Store
from . import search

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
    filters = {"tenant": tenant, "since": since, "newest_first": True, "limit": MOST_CALLS}
    rows = await search.selected(store, filters, "tenant, user_id, task, tool, version", "answered = 1 AND task <> ''")
    overall: Counter[Row] = Counter()
    by_tool: defaultdict[tuple[str, int], Counter[Row]] = defaultdict(Counter)
    for _, owner, user, task, tool, version in rows:
        overall[owner, user, task] += 1
        if version is not None:
            by_tool[tool or "", version][owner, user, task] += 1
    counts = [TaskCount(tool, version, len(calls), calls.total()) for (tool, version), calls in by_tool.items()]
    return [*counts, TaskCount(None, None, len(overall), overall.total())]
