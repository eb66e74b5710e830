"""A request for approval as the people who decide it see it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ...contract.pacing import paced_if, unhurried
from ...contract.values import printable
from ...protocol.execution import FAILED, ExecutionRow
from ..pages import Page
from ..store import Store
from . import approvals, executions, outcomes
from .approvals import LIVE, ApprovalRow

_RECENT = 30 * 86400.0
_MOST_RELATED = 10
_LONG = 30_000
"""Stored bytes of a call in which spelling out the invisible characters may take long."""


@dataclass(frozen=True, kw_only=True)
class Related:
    """A write or an open request that an approver should know of. Its arguments are redacted like the audit trail.

    It is an open request, or a write of the last 30 days, with the same resource or intent, from any task.
    """

    kind: Literal["execution", "approval"]
    id: str
    tool: str
    user: str
    task: str | None
    status: str
    """An execution's status, or a request's state."""
    arguments: Mapping[str, Any]
    at: float


@dataclass(frozen=True, kw_only=True)
class ApprovalRequest:
    """What an approver sees: the values that will run, with secrets masked and control characters spelt out."""

    id: str
    state: str
    """pending, approved, rejected, spent, expired, withdrawn, superseded or void."""
    revision: int
    """Pass it to `approve` or `reject`, so that a decision counts only for the request as it was seen."""
    tenant: str
    user: str
    """The requester."""
    task: str | None
    purpose: str | None
    tool: str
    version: int
    resource: str | None
    preview: str
    arguments: Mapping[str, Any]
    sources: Mapping[str, str]
    """Where each `sourced` value came from, by its path: a tool's name, "user", "principal" or "approver"."""
    undoable: bool
    approver: str
    """The permission that is needed next, or "requester"."""
    needed: tuple[str, ...]
    """The same for each person who must say yes."""
    approved_by: tuple[str, ...]
    editable: tuple[str, ...]
    """The arguments that one or another of its approvers may change."""
    runs_itself: bool
    """Whether its call runs once it is approved, without waiting for a commit."""
    created_at: float
    expires_at: float
    decided_by: str | None
    decided_at: float | None
    note: str | None
    execution_id: str | None
    outcome: str | None
    """The status of its execution, once it has one."""
    code: str | None
    """Why its call has come to nothing, though it was approved."""
    replaces: str | None
    """The request of which it is an approver's edit."""
    replaced_by: str | None
    plan_id: str | None
    related: tuple[Related, ...]
    """Recent writes and open requests with the same resource or intent, from any task, newest first. In a list, only
    open requests have them."""


async def listed(store: Store, filters: Mapping[str, Any]) -> Page[ApprovalRequest]:
    rows = await approvals.listed(store, filters)
    return Page(await public(store, rows), rows.next)


async def public(store: Store, rows: Sequence[ApprovalRow]) -> list[ApprovalRequest]:
    spent = [row.execution_id for row in rows if row.execution_id]
    writes = {write.id: write for write in await executions.among(store, spent)} if spent else {}
    found = []
    async for row in unhurried(rows):
        related = await _related(store, row) if row.state in LIVE or len(rows) == 1 else ()
        write = writes.get(row.execution_id or "")
        found.append(await paced_if(len(row.request) > _LONG, (row.id,), _public, store, row, write, related))
    return found


def _public(
    store: Store, row: ApprovalRow, write: ExecutionRow | None, related: tuple[Related, ...]
) -> ApprovalRequest:
    request, outcome, code = approvals.requested(store.vault, row), None, row.code
    if write:
        # An execution that has failed can be taken over by another call, whose outcome isn't this request's.
        outcome = executions.status_of(write) if write.approval_id == row.id else "failed"
        if outcome == "failed" and (why := outcomes.error_of(store.vault, write)):
            code = code or why.code
    same = ("id", "state", "revision", "tenant", "tool", "version", "approver", "needed", "created_at", "expires_at")
    more = ("decided_by", "decided_at", "execution_id", "replaces", "replaced_by", "plan_id")
    return ApprovalRequest(
        **{name: getattr(row, name) for name in (*same, *more)},
        user=row.user_id,
        task=row.task or None,
        purpose=escaped(request.origin.purpose),
        resource=escaped(request.resource),
        preview=request.preview or "",
        arguments=escaped(request.shown if request.for_approver is None else request.for_approver),
        sources=escaped(request.sources or {}),
        undoable=request.undoable,
        approved_by=tuple(yes.user for yes in row.agreed),
        editable=tuple({name: None for names in (request.editable or {}).values() for name in names}),
        runs_itself=bool(row.runs),
        note=approvals.note(store.vault, row),
        outcome=outcome,
        code=code,
        related=related,
    )


async def _related(store: Store, row: ApprovalRow) -> tuple[Related, ...]:
    """Without a declared resource, `resource` is the tool in its task."""
    vault, found = store.vault, {}
    # A request of format 1 has no likeness.
    alike = {"resource": row.resource, "likeness": row.likeness or row.intent}
    since = row.read_at - _RECENT
    writes = await executions.recent(store, since, _MOST_RELATED, **alike)
    # `|| ''` keeps the database from the index of states, which would go through every open request.
    is_open = "expires_at > {now} AND state || '' IN ('pending', 'approved') AND id <> :id"
    where = f"(resource = :resource OR likeness = :likeness) AND {is_open} ORDER BY id DESC LIMIT {_MOST_RELATED}"
    others = await approvals.select(store, where, long=False, id=row.id, **alike)
    # An edit has another likeness, and is still the answer to the call that was made.
    edits = await approvals.edits_of(store, alike["likeness"])
    others += [edited for edited in edits if edited.state in LIVE and edited.id != row.id]
    if spent := [edited.execution_id for edited in edits if edited.execution_id]:
        made = await executions.among(store, spent)
        writes += [write for write in made if write.started_at > since and write.state not in FAILED]
    async for write in unhurried(writes):
        if write.id != row.execution_id:
            status, shown = executions.status_of(write), executions.requested(vault, write).shown
            found[write.id] = await _one("execution", write, status, shown, write.started_at)
    async for other in unhurried(others):
        shown = approvals.requested(vault, other).shown
        found[other.id] = await _one("approval", other, other.state, shown, other.created_at)
    return tuple(sorted(found.values(), key=lambda one: -one.at))


async def _one(
    kind: Literal["execution", "approval"], row: ExecutionRow | ApprovalRow, status: str, shown: Any, at: float
) -> Related:
    facts = {"id": row.id, "tool": row.tool, "user": row.user_id}
    arguments = await paced_if(len(row.request) > _LONG, (row.id,), escaped, shown)
    return Related(kind=kind, **facts, task=row.task or None, status=status, arguments=arguments, at=at)


def escaped(value: Any) -> Any:
    """A value as an approver reads it, with its invisible characters spelt out."""
    if isinstance(value, dict):
        return {escaped(key): escaped(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(escaped, value))
    return printable(value) if isinstance(value, str) else value
