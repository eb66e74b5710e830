"""Counts of the audit trail, kept so that figures cost the same however long the trail is, and outlive a purge.

The chain's links are added to the tallies in order, each exactly once. A reader takes the tallies and the events
that aren't in them yet in one statement, so it counts every stored event once, whatever other processes do.
"""

from __future__ import annotations

import contextlib
import itertools
import math
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...contract.refusals import CODES
from ...contract.values import dumps, storable
from ..ids import first_id
from ..sql import Conflict, Statement, update
from ..store import Store
from .events import INBOX, TABLE

MINUTE, HOUR, DAY = 60, 3600, 86400
BOUNDS = tuple(step * 10**power for power in range(1, 9) for step in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80))
"""The upper ends of the latency buckets, in microseconds. They are round, as an `sla` tends to be."""
CALLERS = 50

_KEPT = {MINUTE: 2 * DAY, HOUR: 60 * DAY}
_BATCH_EVENTS = 20_000
_TIDY_LINKS = 200
_CURSOR = "(SELECT CAST(value AS BIGINT) FROM callgate_meta WHERE name = 'tallied')"


class Tally(NamedTuple):
    """One count of one measure, for a version of a tool.

    `tool` is empty where the gate had no such tool. `at` is the start of its minute, hour or day.

    measure             label                count      total
    call                status and code      calls
    duplicate, cached                        calls
    latency             index in BOUNDS      calls      microseconds
    retry, error                             attempts
    event               its kind             events
    tasks, all_tasks                         new tasks  calls in tasks
    agent, plan         its name             calls      the last one's time, in microseconds
    """

    at: int
    tool: str
    version: int
    measure: str
    label: str
    number: int
    total: int


def _bucket(low: int = 0, high: int = len(BOUNDS)) -> str:
    middle = (low + high) // 2
    if low == high:
        return f"'{low}'"
    return f"CASE WHEN duration <= {BOUNDS[middle]} THEN {_bucket(low, middle)} ELSE {_bucket(middle + 1, high)} END"


def _fresh(*sources: str) -> str:
    """The table `fresh`: the events of these tables, each with its WHERE clause, without names that a model made up."""
    columns = (
        "id, at, CAST(at / 60000000 AS BIGINT) * 60 AS minute, kind, tenant, user_id, task, agent, status, code, "
        "CASE WHEN version IS NULL THEN '' ELSE coalesce(tool, '') END AS tool, coalesce(version, 0) AS version, "
        "execution_id, plan_id, answered, replayed, attempt, duration"
    )
    events = " UNION ALL ".join(f"SELECT {columns} FROM {source}" for source in sources)
    return f"WITH fresh AS MATERIALIZED ({events})"


def _measure(measure: str, where: str, *, label: str = "''", count: str = "count(*)", total: str = "0") -> str:
    return (
        f"SELECT minute AS at, tenant, tool, version, {measure} AS measure, CAST({label} AS TEXT) AS label, "
        f"CAST({count} AS BIGINT) AS count, CAST({total} AS BIGINT) AS total FROM fresh WHERE {where} "
        "GROUP BY 1, 2, 3, 4, 5, 6"
    )


def _tasks(measure: str, *, by_tool: bool) -> str:
    """A task is new if no tallied call belongs to it. The look back is bounded, since many users may share an id."""
    tool = "tool, version" if by_tool else "'' AS tool, 0 AS version"
    same_tool = "AND o.tool = t.tool AND o.version = t.version" if by_tool else ""
    seen = f"""SELECT 0 FROM (
        SELECT tenant, user_id, tool, version, answered FROM {TABLE}
        WHERE task = t.task AND link + 0 <= {_CURSOR}
        AND id < CASE WHEN t.first < :whole THEN :since ELSE 'f' END ORDER BY id DESC LIMIT 2000
    ) o WHERE o.answered = 1 AND o.tenant = t.tenant AND o.user_id = t.user_id {same_tool} LIMIT 1"""
    return f"""SELECT minute, tenant, tool, version, '{measure}', '',
    CAST(sum(coalesce(({seen}), 1)) AS BIGINT), CAST(sum(calls) AS BIGINT) FROM (
        SELECT tenant, user_id, task, {tool}, min(minute) AS minute, min(id) AS first, count(*) AS calls
        FROM fresh WHERE answered = 1 AND task <> '' {"AND tool <> ''" if by_tool else ""} GROUP BY 1, 2, 3, 4, 5
    ) t GROUP BY 1, 2, 3, 4"""


# A tool's own codes are of any variety, so they count as one.
_OUTCOME = (
    f"coalesce(status, '') || ' ' || CASE WHEN code IS NULL THEN '' WHEN code IN {tuple(CODES)} THEN code "
    "ELSE 'DECLINED' END"
)
_RAN = "answered = 1 AND replayed = 0 AND status IN ('succeeded', 'failed', 'unknown', 'pending')"
_READ = "answered = 1 AND execution_id IS NULL"
_BROKE = "status = 'failed' AND code IN ('TIMEOUT', 'UNAVAILABLE', 'INTERNAL_ERROR')"
# An attempt that went unanswered has later events too, when its body ends or it is settled.
_FIRST_OF_ATTEMPT = " AND ".join(
    f"(SELECT 1 FROM {table} o WHERE o.task = fresh.task AND o.id < fresh.id "
    "AND o.id > 'ev' || substr(fresh.execution_id, 3, 15) AND o.execution_id = fresh.execution_id "
    "AND o.attempt = fresh.attempt AND o.kind = 'unknown' LIMIT 1) IS NULL"
    for table in (TABLE, INBOX)
)
_CALLS = _measure("'call'", "answered = 1", label=_OUTCOME)
_COUNTS = " UNION ALL ".join(
    [
        _CALLS,
        _measure("CASE WHEN execution_id IS NULL THEN 'cached' ELSE 'duplicate' END", "answered = 1 AND replayed = 1"),
        _measure("'latency'", f"{_RAN} AND duration IS NOT NULL", label=_bucket(), total="sum(duration)"),
        _measure("'retry'", f"{_READ} AND attempt > 1", count="sum(attempt - 1)"),
        _measure("'retry'", "kind = 'claimed' AND attempt > 1"),
        _measure("'error'", f"{_READ} AND attempt > 1", count="sum(attempt - 1)"),
        _measure("'error'", f"{_READ} AND {_BROKE}"),
        _measure(
            "'error'",
            f"CASE WHEN kind = 'unknown' OR (kind = 'failed' AND {_BROKE}) THEN {_FIRST_OF_ATTEMPT} ELSE FALSE END",
        ),
        _measure("'event'", "kind IN ('compensated', 'approval_approved', 'approval_rejected')", label="kind"),
        _tasks("tasks", by_tool=True),
        _tasks("all_tasks", by_tool=False),
        *(
            _measure(
                f"'{kind}'",
                f"answered = 1 AND tool <> '' AND status <> 'refused' AND {column} IS NOT NULL",
                label=f"substr({name}, 1, 200)",
                total="max(at)",
            )
            for kind, column, name in (
                ("agent", "agent", "agent"),
                ("plan", "plan_id", "coalesce((SELECT name FROM callgate_plans p WHERE p.id = plan_id), plan_id)"),
            )
        ),
    ]
)


def _upsert(table: str, key: Sequence[str], changes: dict[str, str]) -> str:
    columns = [*key, *changes]
    texts = ("tenant", "tool", "measure", "label", "kind", "name")
    values = (f"value ->> {n}" if name in texts else f"CAST(value ->> {n} AS BIGINT)" for n, name in enumerate(columns))
    return (
        f"INSERT INTO {table} AS old ({', '.join(columns)}) SELECT {', '.join(values)} FROM {{each}} WHERE {{won}} "
        f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {', '.join(f'{name} = {sql}' for name, sql in changes.items())}"
    )


_ADD_TALLIES = _upsert(
    "callgate_tallies",
    ("span", "at", "tenant", "tool", "version", "measure", "label"),
    {"count": "old.count + excluded.count", "total": "old.total + excluded.total"},
)
_ADD_CALLERS = _upsert(
    "callgate_callers",
    ("tenant", "tool", "version", "kind", "name"),
    {
        "calls": "old.calls + excluded.calls",
        "last_at": "CASE WHEN excluded.last_at > old.last_at THEN excluded.last_at ELSE old.last_at END",
    },
)
_DROP_CALLERS = f"""DELETE FROM callgate_callers WHERE (tenant, tool, version, kind, name) IN (
    SELECT tenant, tool, version, kind, name FROM (
        SELECT *, row_number() OVER (PARTITION BY tenant, tool, version, kind ORDER BY last_at DESC) AS place
        FROM callgate_callers
    ) ranked WHERE place > {CALLERS})"""
_BEHIND = f"""SELECT {_CURSOR}, number, events FROM (SELECT 1) one LEFT JOIN (
    SELECT number, events FROM callgate_audit_links WHERE number > {_CURSOR} ORDER BY number LIMIT 1000
) links ON TRUE ORDER BY number"""
_BETWEEN = f"{_fresh(f'{TABLE} WHERE link > :start AND link <= :end')} {_COUNTS}"


async def advance(store: Store, *, least: int = 1) -> int:
    """Tally the chained events, if `least` are waiting. Any number of processes may try at once.

    Returns the last link that is in the tallies. No later one may be purged.
    """
    while True:
        links = await store.read(_BEHIND)
        start = int(links[0][0])
        sizes = list(itertools.accumulate(size if isinstance(size, int) else 1 for _, link, size in links if link))
        if not sizes or sizes[-1] < least:
            return start
        end = int(links[max(1, sum(size <= _BATCH_EVENTS for size in sizes)) - 1][1])
        rows = await store.read(_BETWEEN, long=True, start=start, end=end, since="", whole="")
        with contextlib.suppress(Conflict):
            move = update("callgate_meta", {"value": str(end)}, {"name": "tallied", "value": str(start)})
            await store.commit([move, *_additions(rows)])
            if start // _TIDY_LINKS != end // _TIDY_LINKS:
                await _tidy(store)


def _additions(rows: Sequence[Any]) -> list[Statement]:
    tallies: defaultdict[tuple[Any, ...], list[int]] = defaultdict(lambda: [0, 0])
    callers: defaultdict[tuple[Any, ...], list[int]] = defaultdict(lambda: [0, 0])
    for minute, *key, count, total in rows:
        if key[3] in ("agent", "plan"):
            sums = callers[tuple(key)]
            sums[:] = sums[0] + count, max(sums[1], total)
            continue
        for span in (MINUTE, HOUR, DAY, 0):
            sums = tallies[span, span and minute - minute % span, *key]
            sums[0] += count
            sums[1] += total
    return [
        Statement(sql, {"items": dumps([[*key, *sums] for key, sums in found.items()])})
        for sql, found in ((_ADD_TALLIES, tallies), (_ADD_CALLERS, callers))
        if found
    ]


async def _tidy(store: Store) -> None:
    """Minutes and hours go once no window can start in them; days stay."""
    old = [
        Statement(
            f"DELETE FROM callgate_tallies WHERE span = {span} AND at < :at", {"at": int(time.time()) - kept - DAY}
        )
        for span, kept in _KEPT.items()
    ]
    await store.commit([*old, Statement(_DROP_CALLERS, {})], long=True)


def _ceiling(moment: float, span: int) -> int:
    return math.ceil(moment / span) * span


async def _read(store: Store, sql: str, tenant: str | None, **values: Any) -> list[Tally]:
    # PostgreSQL chooses its index by `floor`, since it can't see into the cursor that the statement reads.
    floor = (await store.read(f"SELECT {_CURSOR}"))[0][0]
    sql = sql.replace("{mine}", "TRUE" if tenant is None else "tenant || '' = :tenant")
    rows = await store.read(sql, long=True, floor=floor, tenant=tenant and storable(tenant), **values)
    return list(map(Tally._make, rows))


_UNTALLIED = (
    f"{TABLE} WHERE link > :floor AND link > {_CURSOR} AND id || '' >= :whole AND {{mine}}",
    f"{INBOX} WHERE id || '' >= :whole AND {{mine}}",
)
_COLUMNS = "tool, version, measure, label"
_SUMS = "CAST(sum(count) AS BIGINT), CAST(sum(total) AS BIGINT)"


async def window(store: Store, tenant: str | None, since: float | None) -> list[Tally]:
    """Every measure from `since`, which is exact for two days, then goes by whole hours, and after 60 by days."""
    sources: tuple[str, ...] = _UNTALLIED
    spans, values = ["span = 0"], dict[str, Any](since="", whole="", last=0)
    if since is not None:
        since = max(since, 0)
        for span, coarser in ((HOUR, DAY), (MINUTE, HOUR)):
            if since < time.time() - _KEPT[span]:
                since -= since % coarser
        minute, hour, day = (_ceiling(since, span) for span in (MINUTE, HOUR, DAY))
        values = {"since": first_id("ev", since), "whole": first_id("ev", minute), "last": round(since * 1e6)}
        values |= {"minute": minute, "hour": hour, "day": day}
        sources += tuple(f"{table} WHERE id >= :since AND id < :whole AND {{mine}}" for table in (TABLE, INBOX))
        spans = [
            f"span = {MINUTE} AND at >= :minute AND at < :hour",
            f"span = {HOUR} AND at >= :hour AND at < :day",
            f"span = {DAY} AND at >= :day",
        ]
    parts = [
        f"SELECT 0, {_COLUMNS}, count, total FROM ({_COUNTS}) counts",
        *(
            f"SELECT 0, {_COLUMNS}, {_SUMS} FROM callgate_tallies WHERE {span} AND {{mine}} GROUP BY {_COLUMNS}"
            for span in spans
        ),
        "SELECT 0, tool, version, kind, name, calls, last_at FROM callgate_callers WHERE last_at >= :last AND {mine}",
    ]
    return await _read(store, f"{_fresh(*sources)} {' UNION ALL '.join(parts)}", tenant, **values)


async def series(store: Store, tenant: str | None, since: int, span: int) -> list[Tally]:
    """The measure `call`, over all tools, in each minute, hour or day from `since`, which starts one."""
    sql = f"""{_fresh(*_UNTALLIED)} SELECT at / {span} * {span}, '', 0, 'call', label, {_SUMS} FROM (
        SELECT at, label, count, total FROM ({_CALLS}) calls UNION ALL
        SELECT at, label, count, total FROM callgate_tallies
        WHERE span = {span} AND at >= :start AND measure = 'call' AND {{mine}}
    ) each_call GROUP BY 1, 5"""
    return await _read(store, sql, tenant, start=since, whole=first_id("ev", since))


async def waiting(store: Store, tenant: str | None) -> list[Tally]:
    """What waits for a person now. `total` is the oldest one's age, in microseconds."""
    age = "CAST(({{now}} - min({})) * 1000000 AS BIGINT)".format
    parts = [
        ("unknown", "callgate_executions", "state = 'UNKNOWN'", "first_sent_at"),
        ("flagged", "callgate_executions", "attention IS NOT NULL AND state <> 'UNKNOWN'", "updated_at"),
        ("approvals", "callgate_approvals", "state = 'pending' AND expires_at > {now}", "created_at"),
        ("plans", "callgate_plans", "state = 'needs_attention'", "updated_at"),
    ]
    tool = {"plans": "'', 0"}
    sql = " UNION ALL ".join(
        f"SELECT 0, {tool.get(name, 'tool, version')}, '{name}', '', count(*), {age(start)} FROM {table} "
        f"WHERE {test} AND {{mine}} GROUP BY 2, 3"
        for name, table, test, start in parts
    )
    return await _read(store, sql, tenant)
