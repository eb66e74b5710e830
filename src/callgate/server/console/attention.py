"""The list of writes and plans that wait for a person."""

from __future__ import annotations

from collections import Counter
from typing import Any

from starlette.responses import Response

from .. import access
from .renderer import render
from .visit import Visit

_PAGE = 25


async def listed(visit: Visit) -> Response:
    """Unknown writes, writes raised to an operator, and plans that have stopped."""
    gate, tool = visit.gate, visit.asked("tool")
    scope = access.scope(visit.who, visit.asked("tenant"), unsettled=True)
    mine: dict[str, Any] = {**scope, "tool": tool, "limit": _PAGE}
    unknown = await gate.executions(state="unknown", after=visit.asked("unknown"), **mine)
    by_tool = Counter(execution.tool for execution in unknown)
    return await render(
        visit,
        "attention.html",
        unknown=unknown,
        together=[name for name, count in by_tool.items() if count > 1 or unknown.next],
        flagged=await gate.executions(attention=True, after=visit.asked("flagged"), **mine),
        plans=await gate.plans(state="needs_attention", after=visit.asked("plans"), **mine),
    )
