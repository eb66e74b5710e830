"""The dashboard, and the geometry of its chart of calls."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import NamedTuple

from starlette.responses import Response

from ... import internal
from ...contract.principal import AUDIT, METRICS
from ...registry import stats
from ...store.audit.tallies import DAY, HOUR, MINUTE
from .. import access
from .renderer import render
from .visit import Visit

# The length of a bar, and the number of them.
WINDOWS = {"15m": (MINUTE, 15), "1h": (MINUTE, 60), "24h": (HOUR, 24), "7d": (HOUR, 168), "30d": (DAY, 30)}
_STACKED = (
    "succeeded",
    "duplicate",
    "compensated",
    "previewed",
    "needs_approval",
    "pending",
    "refused",
    "failed",
    "unknown",
)


class Block(NamedTuple):
    """`top` and `height` are percentages of the chart."""

    status: str
    calls: int
    top: float
    height: float


class Bar(NamedTuple):
    """The calls of one span of time, stacked by status."""

    label: str
    blocks: list[Block]


async def show(visit: Visit) -> Response:
    """The figures of the chosen window. Someone who may not see figures is sent to the approvals."""
    if not visit.holds(AUDIT, METRICS):
        return visit.go(visit.url("approvals"))
    gate, tenant = visit.gate, access.metrics_scope(visit.who, visit.asked("tenant"))
    window = next((name for name in WINDOWS if name == visit.asked("window")), "1h")
    span, count = WINDOWS[window]
    await internal.flush_audit(gate)
    moments = await stats.history(visit.store, span=span, count=count, tenant=tenant)
    figures = await internal.stats(gate, tenant, moments[0].at)
    scale = _round_up(max(sum(moment.statuses.values()) for moment in moments))
    active = [tool for tool in figures.tools if tool.calls or tool.unknown_open]
    return await render(
        visit,
        "dashboard.html",
        figures=figures,
        active=sorted(active, key=lambda tool: (-tool.unknown_open, -tool.calls)),
        timed=sorted((t for t in figures.tools if t.sla and t.p95), key=lambda t: -(t.p95 or 0) / (t.sla or 1)),
        bars=[Bar(_label(visit, moment.at, span, count), _blocks(moment, scale)) for moment in moments],
        scale=scale,
        span=span,
        statuses=[status for status in _STACKED if status in figures.total.statuses],
        window=window,
        asked={"since": visit.when(moments[0].at, "%Y-%m-%dT%H:%M"), "tenant": visit.asked("tenant")},
    )


def _round_up(most: int) -> int:
    """A top for the axis, whose half is whole too."""
    tops: list[int] = [
        step * 10**power // 10 for power in range(len(str(most))) for step in (15, 20, 30, 40, 60, 80, 100)
    ]
    return min(top for top in tops if top >= most and top % 2 == 0)


def _label(visit: Visit, at: int, span: int, count: int) -> str:
    if span == DAY:
        return f"{datetime.fromtimestamp(at, UTC):%m-%d}"
    return visit.when(at, "%H:%M" if span * count <= DAY else "%m-%d %H:%M")


def _blocks(moment: stats.Moment, scale: int) -> list[Block]:
    blocks, top = [], 100.0
    for status in _STACKED:
        if calls := moment.statuses.get(status):
            top -= (height := 100 * calls / scale)
            blocks.append(Block(status, calls, round(top, 2), round(height, 2)))
    return blocks
