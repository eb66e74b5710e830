"""The ledger: one row for each effect that was wanted."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...contract.pacing import unhurried
from ...contract.result import Status
from ...contract.values import dumps, storable
from ...protocol.change import Change, Now
from ...protocol.execution import OPEN, Attention, ExecutionRow, State
from ..pages import Page, search
from ..sql import Statement, update
from ..store import Store
from ..vault import Vault
from .outcomes import error_of
from .requests import Request

TABLE = "callgate_executions"


def requested(vault: Vault, write: ExecutionRow) -> Request:
    return Request.unseal(vault, write.request, write.id)


_HASHES = ("key", "intent", "terms", "given", "likeness", "resource", "downstream_key")
"""These are hex digits in an `ExecutionRow`, and bytes in the table."""
_READ_AS = {name: f"{{hex[{name}]}}" for name in _HASHES} | {
    "intent": "CASE length(intent) WHEN 0 THEN {hex[key]} ELSE {hex[intent]} END"
}
COLUMNS = ", ".join(_READ_AS.get(name, name) for name in ExecutionRow._fields)
EFFECTIVE = "state NOT IN ('FAILED_RETRYABLE', 'FAILED_FINAL')"
LATEST = "ORDER BY started_at DESC, id DESC"
KEYLESS_INTENT, KEYED_INTENT = "key = {bytes[intent]}", "intent = {bytes[intent]} AND length(intent) > 0"
"""The two ways in which a write has an intent: one that is also its key needn't be stored. Each has an index."""
SAME_TASK, SAME_USER = "task || '' = :task", "user_id || '' = :user"
"""For a query that has a better index than that of a task's or a user's whole history, which may never end.

While the table is small, PostgreSQL finds that one as good as any, and keeps the plan. It can't match `|| ''`, and the
better indexes are made on these same expressions.
"""
_ALIKE = f"likeness = {{bytes[likeness]}} AND {SAME_TASK}"


async def load(store: Store, execution_id: str) -> tuple[ExecutionRow, float] | None:
    """The row, and the time at which it was read."""
    rows = await store.read(f"SELECT {{now}}, {COLUMNS} FROM {TABLE} WHERE id = :id", id=storable(execution_id))
    return (ExecutionRow._make(rows[0][1:]), rows[0][0]) if rows else None


async def select(store: Store, where: str, *, long: bool = True, **values: Any) -> list[ExecutionRow]:
    rows = await store.read(f"SELECT {COLUMNS} FROM {TABLE} WHERE {where}", long=long, **values)
    return list(map(ExecutionRow._make, rows))


async def of_task(store: Store, tenant: str, user: str, task: str) -> list[ExecutionRow]:
    """The task's writes that have had an effect, or may have, oldest first."""
    where = f"task = :task AND tenant = :tenant AND user_id = :user AND ({EFFECTIVE} OR attention IS NOT NULL)"
    return await select(store, f"{where} ORDER BY started_at, id", task=task, tenant=tenant, user=user)


async def of_plan(store: Store, plan_id: str) -> list[ExecutionRow]:
    """The plan's steps and compensations, oldest first."""
    return await select(store, "plan_id = :id ORDER BY started_at, id", id=plan_id)


async def of_step(store: Store, plan_id: str, step_id: str) -> ExecutionRow | None:
    """The write that a step has made, if that has had an effect or may have."""
    where = f"plan_id = :plan_id AND step_id = :step_id AND {EFFECTIVE} {LATEST} LIMIT 1"
    return next(iter(await select(store, where, long=False, plan_id=plan_id, step_id=step_id)), None)


async def since(
    store: Store, write: ExecutionRow, task: str, resources: Sequence[str]
) -> tuple[ExecutionRow | None, ExecutionRow | None]:
    """The latest write of `task` that has changed the same thing since this one, and its unsettled compensation.

    The same thing is one of `resources`, or what its stored compensation would change.
    """
    later = (
        f"started_at >= :began AND (started_at > :began OR id > :id) AND {SAME_TASK} AND {SAME_USER} "
        f"AND terms <> {{bytes[terms]}} AND {EFFECTIVE} {LATEST} LIMIT 1"
    )
    same_thing = ("resource = {bytes[one]}", "resource = {bytes[other]}", KEYLESS_INTENT, KEYED_INTENT, _ALIKE)
    parts = [f"SELECT {COLUMNS} FROM {TABLE} WHERE {test} AND {later}" for test in same_thing]
    parts.append(f"SELECT {COLUMNS} FROM {TABLE} WHERE undoes = :id AND state IN ('PENDING', 'ACCEPTED', 'UNKNOWN')")
    one, other, *_ = *resources, "", ""
    rows = await store.read(
        " UNION ALL ".join(f"SELECT * FROM ({part}) part{number}" for number, part in enumerate(parts)),
        id=write.id,
        began=write.started_at,
        task=task,
        user=write.user_id,
        terms=write.terms,
        one=one,
        other=other,
        intent=write.undo_intent or "",
        likeness=write.undo_likeness,
    )
    found = sorted(map(ExecutionRow._make, rows), key=lambda row: (row.started_at, row.id), reverse=True)
    undoing = next((row for row in found if row.undoes == write.id and row.state in OPEN), None)
    return next(iter(found), None), undoing


async def recent(store: Store, since: float, most: int, *, resource: str, likeness: str) -> list[ExecutionRow]:
    """The latest writes with this resource or this likeness that have had an effect, or may have."""
    by_resource, by_likeness = (
        f"SELECT id FROM {TABLE} WHERE {test} AND started_at > :since AND {EFFECTIVE} {LATEST} LIMIT :most"
        for test in ("resource = {bytes[resource]}", "likeness = {bytes[likeness]}")
    )
    where = f"id IN (SELECT id FROM ({by_resource}) one UNION ALL SELECT id FROM ({by_likeness}) other)"
    return await select(
        store, f"{where} {LATEST} LIMIT :most", long=False, since=since, most=most, resource=resource, likeness=likeness
    )


async def namesakes(store: Store, write: ExecutionRow, business_id: str) -> list[ExecutionRow]:
    """The other executions of its tenant that have its tool, its intent arguments and this business id.

    A failed one has a business id if it was accepted first, and the downstream may still show that work.
    """
    where = "business_id = :business_id AND terms = {bytes[terms]} AND tenant = :tenant AND id <> :id"
    values = {"business_id": business_id, "terms": write.terms, "tenant": write.tenant, "id": write.id}
    return await select(store, f"{where} {LATEST} LIMIT 100", long=False, **values)


async def among(store: Store, ids: Collection[str]) -> list[ExecutionRow]:
    return await select(store, "id {listed}", items=dumps([[one] for one in ids]))


async def succeeded_since(store: Store, intent: str, likeness: str, other: ExecutionRow) -> ExecutionRow | None:
    """A write of this intent or likeness that began in the task of `other` after that did, and has undone nothing."""
    where = (
        f"({KEYLESS_INTENT} OR ({KEYED_INTENT}) OR ({_ALIKE})) AND state = 'SUCCEEDED' AND undoes IS NULL "
        f"AND id <> :id AND (started_at, id) > (SELECT first_sent_at, id FROM {TABLE} WHERE id = :id) "
        "ORDER BY started_at LIMIT 1"
    )
    found = await select(store, where, intent=intent, likeness=likeness, task=other.task, id=other.id)
    return next(iter(found), None)


async def due(store: Store, *, early: bool) -> list[tuple[str, str, int]]:
    """Id, tool and version of each execution that recovery may be able to move on."""
    ready = "TRUE" if early else "due_at <= {now}"
    return await store.read(
        f"SELECT id, tool, version FROM {TABLE} "
        f"WHERE holding = 1 AND {ready} AND (state <> 'PENDING' OR lease_until < {{now}})",
        long=True,
    )


_GIVEN = ExecutionRow._fields[: ExecutionRow._fields.index("state")]
_TERMS = ", ".join(f"{{bytes[{name}]}}" if name in _HASHES else f":{name}" for name in _GIVEN)
_CREATE = f"""INSERT INTO {TABLE} ({", ".join(_GIVEN)}, state, attempt, holding, unheard, in_doubt, doubted,
    created_at, first_sent_at, started_at, updated_at, due_at, lease_until, deadline)
SELECT {_TERMS}, 'PENDING', 1, 1, 1, 0, 0,
    {{now}}, {{now}}, {{now}}, {{now}}, {{now}}, {{now}} + :lease, {{now}} + :timeout {{group}} WHERE {{won}}"""


def create(write: ExecutionRow, lease: float, timeout: float) -> Statement:
    """The claim of a first attempt."""
    intent = "" if write.intent == write.key else write.intent
    values = write.id, write.key, write.generation, intent, *write[4 : len(_GIVEN)]
    return Statement(_CREATE, (*values, float(lease), float(timeout)))


def change(wanted: Change) -> Statement:
    """A Conflict unless the change's fence still holds."""
    return update(TABLE, as_stored(wanted.assignments), wanted.fence)


def as_stored(columns: dict[str, Any]) -> dict[str, Any]:
    """Some fields of an `ExecutionRow` as the table holds them."""
    return columns | {name: bytes.fromhex(columns[name]) for name in columns.keys() & _HASHES}


def postpone(write: ExecutionRow, pause: float, *, if_unchanged: bool = False) -> Statement:
    """Sets when recovery looks at it next. With `if_unchanged`, only one of those who found it due succeeds."""
    fence: dict[str, Any] = {"id": write.id, "state": write.state, "attempt": write.attempt}
    if if_unchanged:
        fence["due_at"] = write.due_at
    return update(TABLE, {"due_at": Now(max(pause, 0.001))}, fence)


def renew(attempts: Sequence[tuple[str, int]], lease: float) -> Statement:
    """Extends the leases of these attempts, where their bodies are still thought to run."""
    return Statement(
        f"UPDATE {TABLE} SET lease_until = {{now}} + :lease WHERE ended_at IS NULL AND holding = 1 "
        "AND id {listed} "
        "AND (id, attempt) IN (SELECT value ->> 0, CAST(value ->> 1 AS INTEGER) FROM {each})",
        {"lease": float(lease), "items": dumps(attempts)},
    )


def hear(execution_ids: Sequence[str]) -> Statement:
    """A caller is being told that these have succeeded. In the standing task, `repeat_window` runs from now."""
    return Statement(
        f"UPDATE {TABLE} SET unheard = 0, updated_at = {{now}} "
        "WHERE id {listed} AND state = 'SUCCEEDED' AND unheard = 1 AND {won}",
        {"items": dumps([[one] for one in execution_ids])},
    )


def rely_on(write: ExecutionRow) -> Statement:
    """A call outside its plan is being told that it has succeeded. A Conflict if it no longer stands."""
    return update(TABLE, {"relied_on": 1}, {"id": write.id, "state": State.SUCCEEDED.value})


STATUS: dict[str, Status] = {
    State.PENDING: "pending",
    State.ACCEPTED: "pending",
    State.SUCCEEDED: "succeeded",
    State.FAILED_RETRYABLE: "failed",
    State.FAILED_FINAL: "failed",
    State.UNKNOWN: "unknown",
    State.COMPENSATED: "compensated",
}


def status_of(write: ExecutionRow) -> Status:
    return "unknown" if write.disputed else STATUS[write.state]


ATTENTION: dict[str, str] = {
    Attention.LATE: "A result arrived after the execution had moved on. Check the downstream for a second effect.",
    Attention.CROSSED: "The call that undoes it ran while it was unsettled. Check the downstream for which came first.",
    Attention.OVERDUE: "It was accepted, but has not been verified in time.",
    Attention.ABANDONED: "Its tool was given up while it was running. Check the downstream once that has stopped.",
    Attention.REOPENED: "It had been given up, and then its worker woke with no answer. Check the downstream again.",
    Attention.UNVERIFIABLE: "It was accepted, but its result couldn't be stored to verify it. Check the downstream.",
    Attention.UNREADABLE: "Its tool now refuses its stored arguments, so it can't be checked. Check the downstream.",
    Attention.NO_COMPENSATION: "It succeeded, but its compensate hook failed. That is asked again to undo it.",
}
"""What an operator reads for each reason."""


@dataclass(frozen=True, kw_only=True)
class Execution:
    """One write in the ledger. `attention` says why a person should look at it."""

    id: str
    state: State
    revision: int
    """Pass it to `resolve`, so that a verdict counts only for the write as it was seen."""
    tenant: str
    user: str
    task: str | None
    tool: str
    version: int
    arguments: Mapping[str, Any]
    resource: str | None
    attempt: int
    idempotency_key: str
    business_id: str | None
    code: str | None
    attention: str | None
    approval_id: str | None
    plan_id: str | None
    step_id: str | None
    compensates: str | None
    compensated_by: str | None
    created_at: float
    updated_at: float
    settles_at: float


def public(vault: Vault, write: ExecutionRow) -> Execution:
    request, error = requested(vault, write), error_of(vault, write)
    same = (
        "id",
        "tenant",
        "tool",
        "version",
        "attempt",
        "business_id",
        "revision",
        "approval_id",
        "plan_id",
    )
    return Execution(
        **{name: getattr(write, name) for name in (*same, "step_id", "created_at", "updated_at")},
        state=State(write.state),
        attention=write.attention and ATTENTION[write.attention],
        user=write.user_id,
        task=write.task or None,
        arguments=request.shown,
        resource=request.resource,
        idempotency_key=write.downstream_key,
        code=error.code if error else None,
        compensates=write.undoes,
        compensated_by=write.undone_by,
        settles_at=write.settles_at,
    )


_STATES = {state.value: f"state = '{state}'" for state in State} | {
    "PENDING": "holding = 1 AND state = 'PENDING'",
    "ACCEPTED": "holding = 1 AND state = 'ACCEPTED'",
    "FAILED": f"NOT {EFFECTIVE}",
}


async def listed(store: Store, filters: Mapping[str, Any]) -> Page[Execution]:
    state = str(filters.get("state") or "").upper()
    if state and state not in _STATES:
        raise ValueError(f"An execution's state is one of {', '.join(_STATES)}; not {filters['state']!r}.")
    tests = {name: f"{name} = :{name}" for name in ("tool", "business_id")} | {
        "state": _STATES.get(state, "TRUE"),
        "attention": "attention IS NOT NULL" if filters.get("attention") else "attention IS NULL",
    }
    query = search("ex", filters, tests)
    writes = await select(store, f"{query.where} {query.order}", **query.values)
    return query.page([public(store.vault, write) async for write in unhurried(writes)])
