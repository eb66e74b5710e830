"""Requests for approval, and the decisions on them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...contract.values import dumps, printable, storable
from ...protocol.change import Now
from ..pages import Page, search
from ..sql import Statement, update
from ..store import Store
from ..vault import Vault
from .requests import Request

TABLE = "callgate_approvals"
LIVE = ("pending", "approved")
STATES = (*LIVE, "rejected", "spent", "expired", "withdrawn", "superseded", "void")


class ApprovalRow(NamedTuple):
    """A request's row."""

    id: str
    revision: int
    scope: str
    """Its tool in its task."""
    intent: str
    fingerprint: str
    """All that the approval is bound to."""
    resource: str
    tenant: str
    user_id: str
    task: str
    tool: str
    version: int
    state: str
    closed: int
    """A later call took its place: it can't be reversed or tried again, though a rejection still holds."""
    approver: str
    ttl: float
    created_at: float
    expires_at: float
    updated_at: float
    decided_by: str | None
    decided_at: float | None
    execution_id: str | None
    plan_id: str | None
    step_id: str | None
    request: bytes
    note: bytes | None


@dataclass(frozen=True, kw_only=True)
class ApprovalRequest:
    """What an approver sees. Secrets are masked, and control characters spelt out."""

    id: str
    state: str
    tenant: str
    user: str
    task: str | None
    purpose: str | None
    tool: str
    version: int
    resource: str | None
    preview: str
    arguments: Mapping[str, Any]
    undoable: bool
    approver: str
    created_at: float
    expires_at: float
    decided_by: str | None
    decided_at: float | None
    note: str | None
    execution_id: str | None
    plan_id: str | None


_STATE = "CASE WHEN state IN ('pending', 'approved') AND expires_at <= {now} THEN 'expired' ELSE state END"
# A request reads as expired from that moment, whether or not recovery has recorded it yet.
_COLUMNS = ", ".join(_STATE if name == "state" else name for name in ApprovalRow._fields)


async def select(store: Store, where: str, *, long: bool = False, **values: Any) -> list[ApprovalRow]:
    rows = await store.read(f"SELECT {_COLUMNS} FROM {TABLE} WHERE {where}", long=long, **values)
    return list(map(ApprovalRow._make, rows))


async def load(store: Store, approval_id: str) -> ApprovalRow | None:
    return next(iter(await select(store, "id = :id", id=storable(str(approval_id)))), None)


async def concerning(store: Store, scope: str, resources: tuple[str, str], intent: str) -> list[ApprovalRow]:
    """The requests that can still bear on a call, newest first."""
    return await select(
        store,
        "scope = :scope AND (resource IN (:resource, :spelt) OR intent = :intent) AND (state = 'rejected' OR "
        "(closed = 0 AND expires_at > {now} AND (state <> 'spent' OR EXISTS (SELECT 1 FROM callgate_executions e "
        "WHERE e.id = execution_id AND e.state = 'FAILED_RETRYABLE')))) ORDER BY id DESC",
        scope=scope,
        resource=resources[0],
        spelt=resources[1],
        intent=intent,
    )


async def among(store: Store, ids: Collection[str]) -> list[ApprovalRow]:
    items = dumps([[one] for one in ids])
    return await select(store, "id IN (SELECT value ->> 0 FROM {each})", long=True, items=items)


async def live_in_plan(store: Store, plan_id: str) -> list[ApprovalRow]:
    return await select(store, "state IN ('pending', 'approved') AND plan_id = :id", long=True, id=plan_id)


async def lapsed(store: Store) -> list[ApprovalRow]:
    return await select(store, "state IN ('pending', 'approved') AND expires_at <= {now} LIMIT 1000", long=True)


def change(approval: ApprovalRow, *, in_time: bool = False, **columns: Any) -> Statement:
    return update(
        TABLE,
        {**columns, "revision": approval.revision + 1, "updated_at": Now()},
        {"id": approval.id, "revision": approval.revision},
        also="expires_at > {now}" if in_time else "",
    )


def spend(approval: ApprovalRow, execution_id: str) -> Statement:
    """Part of a claim."""
    return change(approval, in_time=True, state="spent", execution_id=execution_id)


def requested(vault: Vault, approval: ApprovalRow) -> Request:
    return Request.unseal(vault, approval.request, approval.id)


def note(vault: Vault, approval: ApprovalRow) -> str | None:
    return None if approval.note is None else str(vault.unseal(approval.note, approval.id))


def public(vault: Vault, approval: ApprovalRow) -> ApprovalRequest:
    request = requested(vault, approval)
    same = ("id", "state", "tenant", "tool", "version", "approver", "created_at", "expires_at", "decided_by")
    return ApprovalRequest(
        **{name: getattr(approval, name) for name in (*same, "decided_at", "execution_id", "plan_id")},
        user=approval.user_id,
        task=approval.task or None,
        purpose=_escaped(request.origin.purpose),
        resource=_escaped(request.resource),
        preview=request.preview or "",
        arguments=_escaped(request.shown),
        undoable=request.undoable,
        note=note(vault, approval),
    )


def _escaped(value: Any) -> Any:
    if isinstance(value, dict):
        return {_escaped(key): _escaped(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_escaped, value))
    return printable(value) if isinstance(value, str) else value


async def listed(store: Store, filters: Mapping[str, Any]) -> Page[ApprovalRequest]:
    state = str(filters.get("state") or "").lower()
    if state and state not in STATES:
        raise ValueError(f"An approval's state is one of {', '.join(STATES)}; not {filters['state']!r}.")
    live = " AND expires_at > {now}" if state in LIVE else ""
    tests = {
        "tool": "tool = :tool",
        "state": f"{_STATE} = 'expired'" if state == "expired" else f"state = lower(:state){live}",
        "business_id": "execution_id IN (SELECT id FROM callgate_executions WHERE business_id = :business_id)",
    }
    query = search("ap", filters, tests)
    found = await select(store, f"{query.where} {query.order}", long=True, **query.values)
    return query.page([public(store.vault, approval) for approval in found])
