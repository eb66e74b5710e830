"""Removing what is old and finished."""

from __future__ import annotations

from dataclasses import dataclass

from ..contract.values import dumps
from .audit import chain, tallies
from .ids import first_id, microseconds
from .sql import Row, Statement
from .store import Store
from .tables import counts, notices, places, plans, rests, shares, sources

_BATCH = 1000
_OPEN_PLAN = f"state IN {plans.UNFINISHED}"
_OPEN_PLANS = f"SELECT id FROM callgate_plans WHERE {_OPEN_PLAN}"
# An unknown write that has been released holds nothing, and nobody will ever settle it.
_OPEN_EXECUTION = "(holding = 1 OR attention IS NOT NULL OR coalesce(straggles_until, 0) > {now})"
_OUTSIDE_OPEN_PLANS = f"(plan_id IS NULL OR plan_id NOT IN ({_OPEN_PLANS}))"
_FINISHED = {
    "callgate_plans": f"NOT {_OPEN_PLAN}",
    "callgate_executions": f"""NOT {_OPEN_EXECUTION}
        AND NOT EXISTS (SELECT 1 FROM callgate_plans p WHERE p.id = plan_id)
        AND id NOT IN (SELECT undoes FROM callgate_executions WHERE holding = 1 AND undoes IS NOT NULL)
        AND (state <> 'FAILED_RETRYABLE' OR id NOT IN (
            SELECT execution_id FROM callgate_approvals WHERE due_at IS NOT NULL AND execution_id IS NOT NULL))
        AND id NOT IN (
            SELECT execution_id FROM callgate_steps WHERE execution_id IS NOT NULL AND plan_id IN ({_OPEN_PLANS}))""",
    # A request that was edited goes only after its edit, to which it leads the model's original call.
    "callgate_approvals": f"""(state NOT IN ('pending', 'approved') OR expires_at <= {{now}}) AND due_at IS NULL
        AND {_OUTSIDE_OPEN_PLANS}
        AND NOT EXISTS (SELECT 1 FROM callgate_approvals edit WHERE edit.id = callgate_approvals.replaced_by)
        AND NOT EXISTS (SELECT 1 FROM callgate_executions e WHERE e.id = execution_id)""",
}
# A call that finds no revision assumes that nothing holds the resource and no approval concerns it.
_UNUSED_REVISION = """updated_at <= :before
    AND id NOT IN (SELECT resource FROM callgate_executions WHERE holding = 1)
    AND id NOT IN (SELECT resource FROM callgate_executions WHERE straggles_until > {now})
    AND {hex[id]} NOT IN (SELECT resource FROM callgate_approvals)
    AND NOT EXISTS (SELECT 1 FROM callgate_shares WHERE bucket = {hex[callgate_revisions.id]})"""
_STILL_OPEN = {
    "writes that aren't settled": ("callgate_executions", f"{_OPEN_EXECUTION} AND attention IS NULL"),
    "writes that wait for an operator": ("callgate_executions", "attention IS NOT NULL"),
    "plans that haven't finished": ("callgate_plans", _OPEN_PLAN),
    "requests that are still open": ("callgate_approvals", "state IN ('pending', 'approved') AND expires_at > {now}"),
    "approved calls that will be tried again": (
        "callgate_approvals",
        """due_at IS NOT NULL
        AND EXISTS (SELECT 1 FROM callgate_executions e WHERE e.id = execution_id AND e.state = 'FAILED_RETRYABLE')""",
    ),
}


@dataclass(frozen=True)
class Kept:
    """Things that were old enough to be purged, and were kept with all the audit events since the oldest of them."""

    why: str
    """What they are, such as "plans that haven't finished"."""
    count: int
    oldest: str
    """Its id. Once that is settled, purging gets further."""


@dataclass(frozen=True)
class Purged:
    """How many of each were removed, and what was kept."""

    executions: int
    approvals: int
    plans: int
    events: int
    kept: tuple[Kept, ...] = ()
    """Oldest first."""


async def purge(store: Store, older_than: float) -> Purged:
    before = await store.now() - older_than
    await store.commit([places.forget_locks()], long=True)
    await _sweep_counts(store, before)
    removed = {}
    for table, finished in _FINISHED.items():
        removed[table] = swept = await _sweep(store, table, finished, before)
        while swept and table == "callgate_approvals":
            # Each edit that has gone lets the request before it go.
            swept = await _sweep(store, table, finished, before)
            removed[table] += swept
    for bucket in await shares.with_expired(store):
        await shares.remove_expired(store, bucket)
    await _sweep_revisions(store, before)
    await _sweep_names(store)
    await sources.forget_older(store, before)
    # Whoever settles something that is still open needs its events.
    kept = await _still_open(store, before + 0.001)
    await chain.extend(store)
    last = await tallies.advance(store)
    # An event goes only once each receiver that wants it has a notice, which holds a copy.
    if (collected := await notices.collect_all(store)) is not None:
        last = min(last, collected)
    await notices.forget_unused(store, before)
    events = await chain.shorten(store, _made_at(kept[0]) if kept else before + 0.001, last)
    return Purged(
        removed["callgate_executions"], removed["callgate_approvals"], removed["callgate_plans"], events, kept
    )


async def _still_open(store: Store, before: float) -> tuple[Kept, ...]:
    kept = []
    for why, (table, is_open) in _STILL_OPEN.items():
        sql = f"SELECT count(*), min(id) FROM {table} WHERE {is_open} AND substr(id, 3) < :first_young"
        ((count, oldest),) = await store.read(sql, long=True, first_young=first_id("", before))
        if count:
            kept.append(Kept(why, count, oldest))
    return tuple(sorted(kept, key=_made_at))


def _made_at(kept: Kept) -> float:
    return microseconds(kept.oldest) / 1e6


async def _sweep_counts(store: Store, before: float) -> None:
    """A task's counts go together, so one that is still in use keeps all that it has spent."""
    idle = (
        f"SELECT {{hex[task]}} FROM {counts.TABLE} WHERE task > {{bytes[last]}} "
        "GROUP BY task HAVING max(updated_at) <= :before ORDER BY task"
    )
    delete = f"DELETE FROM {counts.TABLE} WHERE task {{hashes}} AND updated_at <= :before"
    await _sweep_by_hash(store, idle, delete, before)


async def _sweep_revisions(store: Store, before: float) -> None:
    unused = f"SELECT {{hex[id]}} FROM callgate_revisions WHERE id > {{bytes[last]}} AND {_UNUSED_REVISION} ORDER BY id"
    delete = f"DELETE FROM callgate_revisions WHERE id {{hashes}} AND {_UNUSED_REVISION}"
    await _sweep_by_hash(store, unused, delete, before)


async def _sweep_by_hash(store: Store, find: str, delete: str, before: float) -> None:
    """`find` gives in order the hashes after `:last` that can go, and `delete` removes those of them that still can."""
    last = ""
    while rows := await store.read(f"{find} LIMIT {_BATCH}", long=True, last=last, before=before):
        await store.commit([Statement(delete, {"items": dumps(rows), "before": before})], long=True)
        last = rows[-1][0]


async def _sweep(store: Store, table: str, finished: str, before: float) -> int:
    """In small transactions, so that calls go on meanwhile."""
    test = f"updated_at <= :before AND {finished}"
    removed, last = 0, ""
    while rows := await store.read(
        f"SELECT id FROM {table} WHERE id > :last AND {test} ORDER BY id LIMIT {_BATCH}",
        long=True,
        last=last,
        before=before,
    ):
        values = {"items": dumps(rows), "before": before}
        statements = [Statement(f"DELETE FROM {table} WHERE id {{listed}} AND {test}", values)]
        if table == "callgate_executions":
            # A share whose execution is gone counts as used, so one that was given back expires now.
            failed = f"SELECT id FROM {table} WHERE id {{listed}} AND {test} AND state LIKE 'FAILED%'"
            gone = f"SELECT id FROM {table} WHERE id {{listed}} AND {test}"
            statements = [
                Statement(f"UPDATE callgate_shares SET expires_at = 0 WHERE holder IN ({failed})", values),
                Statement(f"DELETE FROM callgate_repeats WHERE execution_id IN ({gone})", values),
                *statements,
            ]
        elif table == "callgate_plans":
            statements.append(Statement("DELETE FROM callgate_steps WHERE plan_id {listed}", values))
            statements.append(Statement(f"DELETE FROM {rests.TABLE} WHERE plan_id {{listed}}", values))
        await store.commit(statements, long=True)
        removed, last = removed + len(rows), rows[-1][0]
    return removed


async def _sweep_names(store: Store) -> None:
    """Names have no index by what they name, which would slow every write, so they are gone through in order."""
    columns = "task, name, detail, target"
    named = ("callgate_executions", "callgate_plans", "callgate_approvals")
    orphaned = " AND ".join(f"NOT EXISTS (SELECT 1 FROM {table} WHERE id = target)" for table in named)
    after = f"({columns}) > (:task, :name, :detail, :target)"
    listed = "SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM {each}"
    last: Row = ("", "", "", "")
    while rows := await store.read(
        f"SELECT {columns} FROM callgate_names WHERE {after} AND {orphaned} ORDER BY {columns} LIMIT {_BATCH}",
        long=True,
        **dict(zip(columns.split(", "), last, strict=True)),
    ):
        delete = Statement(f"DELETE FROM callgate_names WHERE ({columns}) IN ({listed})", {"items": dumps(rows)})
        await store.commit([delete], long=True)
        last = rows[-1]
