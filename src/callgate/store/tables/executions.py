"""The ledger: one row for each effect that was wanted."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...contract.result import Error, ToolCall, error_from
from ...contract.returns import Answer
from ...contract.values import dumps, storable
from ...protocol.execution import State
from ..pages import Page, search
from ..sql import NOW, Now, Statement, estimated, update
from ..store import Store
from ..vault import Vault
from .requests import Request
from .revisions import REVISION

TABLE = "callgate_executions"


class ExecutionRow(NamedTuple):
    """An execution's row. The defaults are those of a first claim, whose times aren't known until it is read back."""

    id: str
    key: str
    generation: int
    """How many executions this key had before. Unique with it, so only one can be the next."""
    intent: str
    terms: str
    """The intent without its task, by which a reused key is recognised."""
    resource: str
    tenant: str
    user_id: str
    task: str
    tool: str
    version: int
    downstream_key: str
    settle: float
    approval_id: str | None
    plan_id: str | None
    step_id: str | None
    undoes: str | None
    request: bytes
    state: str = State.PENDING.value
    attempt: int = 1
    holding: int = 1
    """Whether other writes to its resource must wait."""
    in_doubt: int = 0
    """Whether an earlier attempt may have had an effect."""
    doubted: int = 0
    """Whether any attempt was ever unknown."""
    created_at: float = math.inf
    first_sent_at: float = math.inf
    """When the oldest attempt that may have had an effect began."""
    started_at: float = math.inf
    updated_at: float = math.inf
    due_at: float = math.inf
    lease_until: float = math.inf
    deadline: float = math.inf
    ended_at: float | None = None
    freed: str | None = None
    attention: str | None = None
    business_id: str | None = None
    undone_by: str | None = None
    undo_intent: str | None = None
    outcome: bytes | None = None

    @property
    def ends_at(self) -> float:
        """An attempt has ended when its body has returned, or both its lease and its timeout have run out."""
        return max(self.lease_until, self.deadline) if self.ended_at is None else self.ended_at


class Recorded(NamedTuple):
    """What is kept of an execution's outcome."""

    answer: Answer | None = None
    error: Error | None = None
    undo: ToolCall | None = None

    def seal(self, vault: Vault, owner: str) -> bytes:
        return vault.seal((self.answer, self.error and self.error.to_dict(), self.undo and vars(self.undo)), owner)


def recorded(vault: Vault, entry: ExecutionRow) -> Recorded:
    if entry.outcome is None:
        return Recorded()
    answer, error, undo = vault.unseal(entry.outcome, entry.id)
    return Recorded(answer and Answer(*answer), error and error_from(error), undo and ToolCall(**undo))


def requested(vault: Vault, entry: ExecutionRow) -> Request:
    return Request.unseal(vault, entry.request, entry.id)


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
    entries = {row[start]: ExecutionRow._make(row[start:]) for row in rows if row[start]}
    now, revision, *ids = rows[0][:start]
    return View(now, revision, **{role: entries.get(found) for role, found in zip(roles, ids, strict=True)})


async def load(store: Store, execution_id: str) -> tuple[ExecutionRow, float] | None:
    """The row, and the time at which it was read."""
    rows = await store.read(f"SELECT {{now}}, {COLUMNS} FROM {TABLE} WHERE id = :id", id=storable(execution_id))
    return (ExecutionRow._make(rows[0][1:]), rows[0][0]) if rows else None


async def select(store: Store, where: str, **values: Any) -> list[ExecutionRow]:
    rows = await store.read(f"SELECT {COLUMNS} FROM {TABLE} WHERE {where}", long=True, **values)
    return list(map(ExecutionRow._make, rows))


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


def create(entry: ExecutionRow, lease: float, timeout: float) -> Statement:
    """The claim of a first attempt."""
    return Statement(_CREATE, (*entry[: len(_GIVEN)], float(lease), float(timeout)))


def claim_again(
    entry: ExecutionRow, lease: float, timeout: float, columns: Mapping[str, Any], *, same_end: bool = False
) -> tuple[Statement, ExecutionRow]:
    """The claim of a later attempt, which also sets `columns`."""
    claimed = {
        "state": State.PENDING.value,
        "attempt": entry.attempt + 1,
        "holding": 1,
        "in_doubt": int(entry.state == State.UNKNOWN),
        "started_at": NOW,
        "updated_at": NOW,
        "due_at": NOW,
        "lease_until": Now(lease),
        "deadline": Now(timeout),
        "ended_at": None,
    }
    return change(entry, {**claimed, **columns}, same_end=same_end)


def change(
    entry: ExecutionRow, columns: Mapping[str, Any], *, same_end: bool = False
) -> tuple[Statement, ExecutionRow]:
    """An update fenced by state and attempt; with `same_end`, also by how the attempt was seen to end."""
    # A late result may have disputed it meanwhile, which shows only in `attention`.
    fence: dict[str, Any] = {
        "id": entry.id,
        "state": entry.state,
        "attempt": entry.attempt,
        "attention": entry.attention,
    }
    if same_end:
        fence |= {"lease_until": entry.lease_until, "ended_at": entry.ended_at, "holding": entry.holding}
    return update(TABLE, columns, fence), entry._replace(**estimated(columns))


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


def public(vault: Vault, entry: ExecutionRow) -> Execution:
    request, error = requested(vault, entry), recorded(vault, entry).error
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
        **{name: getattr(entry, name) for name in (*same, "step_id", "created_at", "updated_at")},
        state=State(entry.state),
        user=entry.user_id,
        task=entry.task or None,
        arguments=request.shown,
        resource=request.resource,
        idempotency_key=entry.downstream_key,
        code=error.code if error else None,
        compensates=entry.undoes,
        compensated_by=entry.undone_by,
        settles_at=entry.ends_at + entry.settle,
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
    entries = await select(store, f"{query.where} {query.order}", **query.values)
    return query.page([public(store.vault, entry) for entry in entries])
