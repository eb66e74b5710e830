"""The figures of a gate's tools. Prometheus, the console and the command line all show these."""

from __future__ import annotations

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import Any, TypeVar

from ..contract.refusals import BAD_ARGUMENTS
from ..contract.tool import AnyTool
from ..store.audit import tallies as tallied
from ..store.audit import task_counts
from ..store.audit.tallies import Tally
from ..store.store import Store
from .catalogue import Catalogue

__all__ = ["Caller", "Figures", "Moment", "Stats", "ToolStats", "collect", "duration", "history", "percent"]


@dataclass(frozen=True)
class Caller:
    """An agent or a plan. `calls` is of all time, whatever the window."""

    name: str
    calls: int
    last_at: float


@dataclass(frozen=True, kw_only=True)
class Figures:
    """A rate is from 0 to 1, and None where there is nothing to divide by. Times are seconds."""

    unknown_open: int
    """Writes that are unknown now, whatever the window."""
    oldest_unknown: float | None
    approvals_pending: int
    calls: int
    statuses: Mapping[str, int]
    codes: Mapping[str, int]
    """A tool's own codes all count as DECLINED."""
    success_rate: float | None
    """Among the calls that succeeded, failed, were refused or were unknown."""
    p50: float | None
    """Of the calls that ran the tool, from proposal to answer."""
    p95: float | None
    p99: float | None
    invalid_rate: float | None
    denied_rate: float | None
    duplicates: int
    """Writes that were proposed again, and not run again."""
    duplicate_rate: float | None
    approved: int
    rejected: int
    rejection_rate: float | None
    """Among the decisions that people made."""
    retries: int
    replays: int
    """Duplicates, and reads that the cache answered."""
    compensations: int
    downstream_errors: int
    """Attempts that timed out, raised or found the system unavailable."""
    tasks: int
    task_calls: int
    calls_per_task: float | None
    outcomes: Mapping[tuple[str, str], int] = field(repr=False)
    """Calls by status and code."""
    latencies: Mapping[float, int] = field(repr=False)
    """Calls by the upper end of their bucket, in rising order."""
    seconds: float = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The figures as JSON values, without the raw counts that metrics are made from."""
        return {item.name: _plain(getattr(self, item.name)) for item in fields(self) if item.repr}


F = TypeVar("F", bound=Figures)


@dataclass(frozen=True, kw_only=True)
class ToolStats(Figures):
    """The figures of one version of a tool, and who calls it."""

    tool: str
    version: int
    system: str | None
    sla: float | None
    within_sla: bool | None
    """Whether P95 is at most `sla`."""
    over_sla: int
    """Calls that took longer than `sla`, once that is rounded up to the end of a bucket."""
    agents: Sequence[Caller]
    """The latest first, as are `plans`."""
    plans: Sequence[Caller]


@dataclass(frozen=True, kw_only=True)
class Stats:
    """A gate's figures, in total and by tool, for one tenant or all, since a time or ever."""

    tenant: str | None
    since: float | None
    total: Figures
    plans_needing_attention: int
    flagged: int
    """Writes that were raised to an operator, as overdue or for a late result, and aren't unknown."""
    tools: Sequence[ToolStats]
    """Each version of each tool in the catalogue, called or not."""
    other: Figures
    """Calls to names that aren't in the catalogue: made up, or since removed."""
    system_errors: Mapping[str, int]
    """Downstream errors by system. Tools that name none are under the empty string."""

    def of(self, tool: str, version: int) -> ToolStats:
        """The figures of one version of a tool. Raises LookupError if the gate hasn't it."""
        for found in self.tools:
            if (found.tool, found.version) == (tool, version):
                return found
        raise LookupError(f"This gate has no version {version} of a tool named {tool!r}.")

    def to_dict(self) -> dict[str, Any]:
        """Everything as JSON values."""
        return {name: _plain(value) for name, value in vars(self).items()}


@dataclass(frozen=True)
class Moment:
    """The number of calls of each status in the stretch of time that starts `at`."""

    at: int
    statuses: Mapping[str, int]


async def collect(
    store: Store, catalogue: Catalogue, *, tenant: str | None = None, since: float | datetime | None = None
) -> Stats:
    """From the store, so they cover every process. `since` is a time; without it, counts only ever rise."""
    since = since.timestamp() if isinstance(since, datetime) else since
    tallies = [*await tallied.window(store, tenant, since), *await tallied.waiting(store, tenant)]
    known = {(tool.name, tool.version): tool for tool in catalogue}
    grouped: defaultdict[tuple[str, int] | None, list[Tally]] = defaultdict(list)
    for tally in tallies:
        key = tally.tool, tally.version
        grouped[key if key in known else None].append(tally)
    active = None
    if since is not None:
        active = {(count.tool, count.version): count for count in await task_counts.in_window(store, tenant, since)}
    tools = tuple(_per_task(_of_tool(known[key], grouped[key]), active, key) for key in sorted(known))
    errors: dict[str, int] = {}
    for tool in tools:
        errors[tool.system or ""] = errors.get(tool.system or "", 0) + tool.downstream_errors
    return Stats(
        tenant=tenant,
        since=since,
        total=_per_task(Figures(**_figures(tallies, "all_tasks")), active, (None, None)),
        plans_needing_attention=sum(tally.number for tally in tallies if tally.measure == "plans"),
        flagged=sum(tally.number for tally in tallies if tally.measure == "flagged"),
        tools=tools,
        other=Figures(**_figures(grouped[None], "tasks")),
        system_errors=errors,
    )


async def history(store: Store, *, span: int, count: int, tenant: str | None = None) -> list[Moment]:
    """Calls by status in each of the last `count` minutes, hours or days, the present one included."""
    start = (int(time.time()) // span - count + 1) * span
    moments = {start + step * span: Counter[str]() for step in range(count)}
    for tally in await tallied.series(store, tenant, start, span):
        if tally.at in moments:
            moments[tally.at][tally.label.partition(" ")[0]] += tally.number
    return [Moment(at, dict(statuses)) for at, statuses in moments.items()]


def percent(rate: float | None) -> str:
    """Only all is 100%, and only none is 0%."""
    if rate is None:
        return "-"
    return f"{rate:.0%}" if rate in (0, 1) else f"{min(max(rate, 0.001), 0.999):.1%}"


def duration(seconds: float | None) -> str:
    """Seconds as a person reads them, such as `30 s` or `1 d`."""
    if seconds is None:
        return "-"
    units = ((86400, "d"), (3600, "h"), (60, "min"), (1, "s"))
    size, unit = next((pair for pair in units if seconds >= pair[0]), (0.001, "ms"))
    return f"{round(seconds / size, 1 if seconds < 10 * size else 0):g} {unit}"


def _per_task(figures: F, active: Mapping[Any, task_counts.TaskCount] | None, key: object) -> F:
    """In a window, calls are divided by the tasks that made them, and not only by those that began in it."""
    if active is None:
        return figures
    if (count := active.get(key)) is None or not count.tasks:
        return replace(figures, calls_per_task=None)
    # The events may be a sample, or partly purged, while the tallies have every call.
    tasks = round(figures.task_calls * count.tasks / count.calls)
    return replace(figures, tasks=tasks, calls_per_task=count.calls / count.tasks)


def _of_tool(tool: AnyTool, tallies: Sequence[Tally]) -> ToolStats:
    figures = _figures(tallies, "tasks")
    limit = next((bound / 1e6 for bound in tallied.BOUNDS if tool.sla and bound / 1e6 >= tool.sla), math.inf)
    return ToolStats(
        **figures,
        tool=tool.name,
        version=tool.version,
        system=tool.system,
        sla=tool.sla,
        within_sla=None if tool.sla is None or figures["p95"] is None else figures["p95"] <= tool.sla,
        over_sla=sum(calls for end, calls in figures["latencies"].items() if end > limit),
        agents=latest_callers(tally for tally in tallies if tally.measure == "agent"),
        plans=latest_callers(tally for tally in tallies if tally.measure == "plan"),
    )


def latest_callers(tallies: Iterable[Tally]) -> tuple[Caller, ...]:
    """The agents or plans that these tallies count, the most recent first."""
    found: dict[str, Caller] = {}
    for tally in tallies:
        before = found.get(tally.label) or Caller(tally.label, 0, 0)
        found[tally.label] = Caller(tally.label, before.calls + tally.number, max(before.last_at, tally.total / 1e6))
    return tuple(sorted(found.values(), key=lambda caller: -caller.last_at)[: tallied.CALLERS])


def _figures(tallies: Sequence[Tally], tasks: str) -> dict[str, Any]:
    counts, statuses, codes, events = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
    outcomes, buckets, spent = Counter[tuple[str, str]](), Counter[int](), Counter[int]()
    for _, _, _, measure, label, number, total in tallies:
        counts[measure] += number
        if measure == "call":
            status, _, code = label.partition(" ")
            outcomes[status, code] += number
            statuses[status] += number
            codes[code] += number
        elif measure == "latency":
            buckets[int(label)] += number
            spent[int(label)] += total
        elif measure == "event":
            events[label] += number
    del codes[""]
    calls, approved, rejected = counts["call"], events["approval_approved"], events["approval_rejected"]
    ended = sum(statuses[status] for status in ("succeeded", "failed", "refused", "unknown"))
    task_calls = sum(tally.total for tally in tallies if tally.measure == tasks)
    ends = [*(bound / 1e6 for bound in tallied.BOUNDS), math.inf]
    return {
        "unknown_open": counts["unknown"],
        "oldest_unknown": max((max(t.total, 0) / 1e6 for t in tallies if t.measure == "unknown"), default=None),
        "approvals_pending": counts["approvals"],
        "calls": calls,
        "statuses": dict(statuses.most_common()),
        "codes": dict(codes.most_common()),
        "success_rate": _ratio(statuses["succeeded"], ended),
        **{f"p{share}": _percentile(buckets, spent, share) for share in (50, 95, 99)},
        "invalid_rate": _ratio(sum(codes[code] for code in BAD_ARGUMENTS), calls),
        "denied_rate": _ratio(codes["PERMISSION_DENIED"], calls),
        "duplicates": counts["duplicate"],
        "duplicate_rate": _ratio(counts["duplicate"], calls),
        "approved": approved,
        "rejected": rejected,
        "rejection_rate": _ratio(rejected, approved + rejected),
        "retries": counts["retry"],
        "replays": counts["duplicate"] + counts["cached"],
        "compensations": events["compensated"],
        "downstream_errors": counts["error"],
        "tasks": counts[tasks],
        "task_calls": task_calls,
        "calls_per_task": _ratio(task_calls, counts[tasks]),
        "outcomes": dict(outcomes),
        "latencies": {ends[bucket]: buckets[bucket] for bucket in sorted(buckets)},
        "seconds": spent.total() / 1e6,
    }


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _percentile(buckets: Counter[int], spent: Counter[int], share: int) -> float | None:
    """The mean of the bucket that holds the call of that rank."""
    rank = buckets.total() * share / 100
    for bucket in sorted(buckets):
        if (rank := rank - buckets[bucket]) <= 0:
            return round(spent[bucket] / buckets[bucket]) / 1e6
    return None


def _plain(value: Any) -> Any:
    if isinstance(value, Figures):
        return value.to_dict()
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return dict(vars(value)) if isinstance(value, Caller) else value
