"""The figures in Prometheus format. They come from the store, so every worker and replica reports the same."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass

from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.metrics_core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric

from .. import internal
from ..gate import Gate
from ..registry.stats import Figures, Stats, ToolStats

__all__ = ["render"]

_LABELS = ("tool", "version")
_OTHER = ("(other)", "")
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0)
# A series that first appears at 1 has no increase, so those that alerts need start at 0.
_STATUSES = ("succeeded", "duplicate", "refused", "failed", "pending", "unknown", "needs_approval", "previewed")
_CODES = (
    "MALFORMED_ARGUMENTS",
    "INVALID_ARGUMENTS",
    "PERMISSION_DENIED",
    "CIRCUIT_OPEN",
    "TIMEOUT",
    "UNAVAILABLE",
    "OUTCOME_UNKNOWN",
    "INTERNAL_ERROR",
)
_COUNTERS = {
    "duplicates": "Writes that were proposed again, and not run again.",
    "replays": "Calls answered with a stored result: duplicates, and cached reads.",
    "retries": "Attempts after the first.",
    "compensations": "Writes that were undone.",
}


async def render(gate: Gate, tenant: str | None) -> tuple[bytes, str]:
    """The body and its content type, for one tenant or, with None, for all together."""
    stats = await internal.stats(gate, tenant)
    return await asyncio.to_thread(generate_latest, _Scrape(stats)), CONTENT_TYPE_PLAIN_0_0_4


@dataclass(frozen=True)
class _Scrape:
    stats: Stats

    def collect(self) -> Iterator[Metric]:
        tools = [((tool.tool, str(tool.version)), tool) for tool in self.stats.tools]
        rows: list[tuple[tuple[str, str], Figures]] = [*tools, (_OTHER, self.stats.other)]
        yield from _open(self.stats, rows)
        yield from _calls(rows)
        yield from _latency(tools)
        yield from _totals(self.stats, tools)


def _open(stats: Stats, rows: list[tuple[tuple[str, str], Figures]]) -> Iterator[Metric]:
    for name, attribute, meaning in (
        ("unknown_writes", "unknown_open", "Writes whose outcome is unknown now."),
        ("oldest_unknown_write_age_seconds", "oldest_unknown", "The age of the oldest of them, or 0."),
        ("pending_approvals", "approvals_pending", "Requests that wait for a decision."),
    ):
        gauge = GaugeMetricFamily(f"callgate_{name}", meaning, labels=_LABELS)
        for labels, figures in rows:
            gauge.add_metric(labels, getattr(figures, attribute) or 0)
        yield gauge
    yield GaugeMetricFamily("callgate_flagged_writes", "Writes, not unknown, that need a person.", stats.flagged)
    yield GaugeMetricFamily(
        "callgate_plans_needing_attention", "Plans that wait for a person.", stats.plans_needing_attention
    )


def _calls(rows: list[tuple[tuple[str, str], Figures]]) -> Iterator[Metric]:
    calls = CounterMetricFamily("callgate_calls", "Calls, by what the caller was told.", labels=(*_LABELS, "status"))
    errors = CounterMetricFamily(
        "callgate_call_errors", "Calls by error code. A tool's own codes are DECLINED.", labels=(*_LABELS, "code")
    )
    for labels, figures in rows:
        for status, count in {**dict.fromkeys(_STATUSES, 0), **figures.statuses}.items():
            calls.add_metric((*labels, status), count)
        for code, count in {**dict.fromkeys(_CODES, 0), **figures.codes}.items():
            errors.add_metric((*labels, code), count)
    yield from (calls, errors)


def _latency(tools: list[tuple[tuple[str, str], ToolStats]]) -> Iterator[Metric]:
    durations = HistogramMetricFamily(
        "callgate_call_duration_seconds", "Calls that ran the tool, from proposal to answer.", labels=_LABELS
    )
    slas = GaugeMetricFamily("callgate_sla_seconds", "The tool's declared sla.", labels=_LABELS)
    slow = CounterMetricFamily("callgate_calls_over_sla", "Calls that took longer than the sla.", labels=_LABELS)
    for labels, tool in tools:
        buckets = [(str(most), sum(n for end, n in tool.latencies.items() if end <= most)) for most in _BUCKETS]
        durations.add_metric(labels, [*buckets, ("+Inf", sum(tool.latencies.values()))], tool.seconds)
        if tool.sla is not None:
            slas.add_metric(labels, tool.sla)
            slow.add_metric(labels, tool.over_sla)
    yield from (durations, slas, slow)


def _totals(stats: Stats, tools: list[tuple[tuple[str, str], ToolStats]]) -> Iterator[Metric]:
    for name, meaning in _COUNTERS.items():
        counter = CounterMetricFamily(f"callgate_{name}", meaning, labels=_LABELS)
        for labels, tool in tools:
            counter.add_metric(labels, getattr(tool, name))
        yield counter
    decisions = CounterMetricFamily("callgate_decisions", "What approvers decided.", labels=(*_LABELS, "decision"))
    errors = CounterMetricFamily(
        "callgate_downstream_errors",
        "Attempts that timed out, raised or found the system unavailable.",
        labels=(*_LABELS, "system"),
    )
    tasks = CounterMetricFamily("callgate_tool_tasks", "Tasks that have called the tool.", labels=_LABELS)
    task_calls = CounterMetricFamily("callgate_tool_task_calls", "Calls of the tool in those tasks.", labels=_LABELS)
    for labels, tool in tools:
        decisions.add_metric((*labels, "approved"), tool.approved)
        decisions.add_metric((*labels, "rejected"), tool.rejected)
        errors.add_metric((*labels, tool.system or ""), tool.downstream_errors)
        tasks.add_metric(labels, tool.tasks)
        task_calls.add_metric(labels, tool.task_calls)
    yield from (decisions, errors, tasks, task_calls)
    yield CounterMetricFamily("callgate_tasks", "Tasks that have made a call, standing tasks aside.", stats.total.tasks)
    yield CounterMetricFamily("callgate_task_calls", "Calls in those tasks.", stats.total.task_calls)
