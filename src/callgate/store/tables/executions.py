"""The ledger: one row for each effect that was wanted."""

from __future__ import annotations

import functools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...contract.result import Error, ToolCall, error_from
from ...contract.returns import Answer
from ...contract.values import dumps, storable
from ...protocol.change import Change, Now
from ...protocol.execution import ExecutionRow, State
from ..pages import Page, search
from ..sql import Statement, update
from ..store import Store
from ..vault import Vault
from .requests import Request
from .revisions import REVISION

TABLE = "callgate_executions"


class Recorded(NamedTuple):
    """What is kept of an execution's outcome."""

    answer: Answer | None = None
    error: Error | None = None
    undo: ToolCall | None = None

    def seal(self, vault: Vault, owner: str) -> bytes:
        return vault.seal((self.answer, self.error and self.error.to_dict(), self.undo and vars(self.undo)), owner)


def recorded(vault: Vault, write: ExecutionRow) -> Recorded:
    if write.outcome is None:
        return Recorded()
    answer, error, undo = vault.unseal(write.outcome, write.id)
    return Recorded(answer and Answer(*answer), error and error_from(error), undo and ToolCall(**undo))


def requested(vault: Vault, write: ExecutionRow) -> Request:
    return Request.unseal(vault, write.request, write.id)


COLUMNS = ", ".join(ExecutionRow._fields)
_FIND = f"(SELECT id FROM {TABLE} WHERE {{}} LIMIT 1)"
_EFFECTIVE = "state NOT IN ('FAILED_RETRYABLE', 'FAILED_FINAL')"
_LATEST = "ORDER BY started_at DESC, id DESC"
_ROLES = {
    "by_key": _FIND.format("key = :key ORDER BY generation DESC"),
    "by_intent": _FIND.format(f"intent = :intent AND {_EFFECTIVE} AND state <> 'COMPENSATED' {_LATEST}"),
    "holder": _FIND.format("resource = :resource AND holding = 1"),
    "undoable": _FIND.format(f"undo_intent = :intent AND state = 'SUCCEEDED' {_LATEST}"),
    "by_step": _FIND.format(f"plan_id = :plan_id AND step_id = :step_id AND {_EFFECTIVE} {_LATEST}"),
    "by_id": _FIND.format("id = :id"),
}


class View(NamedTuple):
    """All that the ledger knows of one call, at one instant."""

    now: float = 0.0
    revision: str | None = None
    by_key: ExecutionRow | None = None
    by_intent: ExecutionRow | None = None
    holder: ExecutionRow | None = None
    undoable: ExecutionRow | None = None
    """The latest write whose stored compensation this call is."""
    by_step: ExecutionRow | None = None
    by_id: ExecutionRow | None = None


@functools.cache
def _view_sql(roles: tuple[str, ...]) -> str:
    found = ", ".join(f"{_ROLES[role]} AS {role}" for role in roles)
    here = f"SELECT {{now}} AS now, {REVISION.format('resource')} AS revision, {found}"
    return (
        f"WITH here AS MATERIALIZED ({here}) SELECT here.*, {COLUMNS} "
        f"FROM here LEFT JOIN {TABLE} ON id IN ({', '.join(roles)})"
    )


async def view(store: Store, **values: str | None) -> View:
    """Takes `key`, `intent` and `resource`, and where they apply `plan_id` with `step_id`, and `id`."""
    absent = {"by_step": not values.get("plan_id"), "by_id": not values.get("id")}
    roles = tuple(role for role in _ROLES if not absent.get(role))
    rows = await store.read(_view_sql(roles), long=False, **values)
    start = 2 + len(roles)
    writes = {row[start]: ExecutionRow._make(row[start:]) for row in rows if row[start]}
    now, revision, *ids = rows[0][:start]
    return View(now, revision, **{role: writes.get(found) for role, found in zip(roles, ids, strict=True)})


async def load(store: Store, execution_id: str) -> tuple[ExecutionRow, float] | None:
    """The row, and the time at which it was read."""
    rows = await store.read(f"SELECT {{now}}, {COLUMNS} FROM {TABLE} WHERE id = :id", id=storable(execution_id))
    return (ExecutionRow._make(rows[0][1:]), rows[0][0]) if rows else None


async def select(store: Store, where: str, **values: Any) -> list[ExecutionRow]:
    rows = await store.read(f"SELECT {COLUMNS} FROM {TABLE} WHERE {where}", long=True, **values)
    return list(map(ExecutionRow._make, rows))


async def of_task(store: Store, tenant: str, user: str, task: str) -> list[ExecutionRow]:
    """The task's writes that have had an effect, or may have, oldest first."""
    where = f"task = :task AND tenant = :tenant AND user_id = :user AND ({_EFFECTIVE} OR attention IS NOT NULL)"
    return await select(store, f"{where} ORDER BY started_at, id", task=task, tenant=tenant, user=user)


async def of_plan(store: Store, plan_id: str) -> list[ExecutionRow]:
    """The plan's steps and compensations, oldest first."""
    return await select(store, "plan_id = :id ORDER BY started_at, id", id=plan_id)


async def among(store: Store, ids: Collection[str]) -> list[ExecutionRow]:
    return await select(store, "id IN (SELECT value ->> 0 FROM {each})", items=dumps([[one] for one in ids]))


async def succeeded_since(store: Store, intent: str, other: ExecutionRow) -> ExecutionRow | None:
    """A write of this intent that began after `other` did, and has undone nothing."""
    where = (
        "intent = :intent AND state = 'SUCCEEDED' AND undoes IS NULL AND id <> :id "
        f"AND (started_at, id) > (SELECT first_sent_at, id FROM {TABLE} WHERE id = :id) ORDER BY started_at LIMIT 1"
    )
    return next(iter(await select(store, where, intent=intent, id=other.id)), None)


async def due(store: Store, *, early: bool) -> list[tuple[str, str, int]]:
    """Id, tool and version of each execution that recovery may be able to move on."""
    ready = "TRUE" if early else "due_at <= {now}"
    return await store.read(
        f"SELECT id, tool, version FROM {TABLE} "
        f"WHERE holding = 1 AND {ready} AND (state <> 'PENDING' OR lease_until < {{now}})",
        long=True,
    )


_GIVEN = ExecutionRow._fields[: ExecutionRow._fields.index("state")]
_CREATE = f"""INSERT INTO {TABLE} ({", ".join(_GIVEN)}, state, attempt, holding, in_doubt, doubted,
    created_at, first_sent_at, started_at, updated_at, due_at, lease_until, deadline)
SELECT :{", :".join(_GIVEN)}, 'PENDING', 1, 1, 0, 0,
    {{now}}, {{now}}, {{now}}, {{now}}, {{now}}, {{now}} + :lease, {{now}} + :timeout WHERE {{won}}"""


def create(write: ExecutionRow, lease: float, timeout: float) -> Statement:
    """The claim of a first attempt."""
    return Statement(_CREATE, (*write[: len(_GIVEN)], float(lease), float(timeout)))


def change(wanted: Change) -> Statement:
    """A Conflict unless the change's fence still holds."""
    return update(TABLE, wanted.columns, wanted.fence)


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
        "AND id IN (SELECT value ->> 0 FROM {each}) "
        "AND (id, attempt) IN (SELECT value ->> 0, CAST(value ->> 1 AS INTEGER) FROM {each})",
        {"lease": float(lease), "items": dumps(attempts)},
    )


def free_intent(intent: str, by: ExecutionRow) -> Statement:
    """Never `by` itself, whose compensation may have its own intent, nor the write that it undoes."""
    return Statement(
        f"UPDATE {TABLE} SET freed = 'needed again' "
        "WHERE intent = :intent AND state = 'SUCCEEDED' AND freed IS NULL AND id NOT IN (:id, :undoes) AND {won}",
        {"intent": intent, "id": by.id, "undoes": by.undoes or ""},
    )


@dataclass(frozen=True, kw_only=True)
class Execution:
    """One write in the ledger. `attention` says why a person should look at it."""

    id: str
    state: State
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
    request, error = requested(vault, write), recorded(vault, write).error
    same = (
        "id",
        "tenant",
        "tool",
        "version",
        "attempt",
        "business_id",
        "attention",
        "approval_id",
        "plan_id",
    )
    return Execution(
        **{name: getattr(write, name) for name in (*same, "step_id", "created_at", "updated_at")},
        state=State(write.state),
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
    "FAILED": f"NOT {_EFFECTIVE}",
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
    return query.page([public(store.vault, write) for write in writes])
