"""Requests for approval, and the decisions on them.

Each row is authenticated, so that nobody can approve a call by writing to the database. Its times are therefore
worked out from the database's clock as it was read, and not set by the statement.
"""

from __future__ import annotations

import logging
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from ...contract.options import REQUESTER
from ...contract.values import dumps, loads, storable
from ...protocol.change import NOW, Now
from ...protocol.places import Yes
from ..pages import Page, search
from ..sql import Row, Statement, insert, update
from ..store import Store
from ..vault import Vault
from .requests import Request

log = logging.getLogger("callgate")

TABLE = "callgate_approvals"
LIVE = ("pending", "approved")
STATES = (*LIVE, "rejected", "spent", "expired", "withdrawn", "superseded", "void")
INVALID = "APPROVAL_INVALID"


class ApprovalRow(NamedTuple):
    """A request as it was read. It reads as expired from that moment, whether or not recovery has recorded it yet."""

    id: str
    scope: str
    """Its tool in its task."""
    intent: str
    likeness: str
    fingerprint: str
    """All that the approval is bound to."""
    resource: str
    tenant: str
    user_id: str
    task: str
    tool: str
    version: int
    needed: tuple[str, ...]
    """A permission for each person who must say yes."""
    approver: str
    """The first of those that is still missing."""
    waits: float
    """For how many seconds it waits to be decided."""
    ttl: float
    """For how many seconds it lasts once it is approved."""
    runs: int
    """Whether its call runs by itself once it is approved."""
    created_at: float
    expires_at: float
    plan_id: str | None
    step_id: str | None
    revision: int = 0
    state: str = "pending"
    closed: int = 0
    """A later call took its place: it can't be reversed or tried again, though a rejection still holds."""
    agreed: tuple[Yes, ...] = ()
    decided_by: str | None = None
    decided_at: float | None = None
    execution_id: str | None = None
    code: str | None = None
    """Why its call has come to nothing, though it was approved."""
    replaces: str | None = None
    """The request of which it is an approver's edit."""
    replaced_by: str | None = None
    fulfilled_by: str | None = None
    """Another call's execution, which did what was asked and so made it void."""

    # The rest isn't signed.
    request: bytes = b""
    note: bytes | None = None
    due_at: float | None = None
    """When a gate should next try to run its call."""
    read_at: float = 0.0
    """The database's time when it was read. This is no column."""


_FIELDS = ApprovalRow._fields
_SIGNED = _FIELDS.index("request")
_COLUMNS = f"{', '.join(_FIELDS[:-1])}, {{now}}, mac"
_USABLE = (
    "closed = 0 AND expires_at > {now} AND state IN ('pending', 'approved', 'spent') AND (state <> 'spent' OR "
    "EXISTS (SELECT 1 FROM callgate_executions e WHERE e.id = execution_id AND e.state = 'FAILED_RETRYABLE'))"
)


def _stored(vault: Vault, approval: ApprovalRow) -> dict[str, Any]:
    """The row's columns, with its signature."""
    columns = approval._asdict() | {"needed": dumps(approval.needed), "agreed": dumps(approval.agreed)}
    del columns["read_at"]
    return columns | {"updated_at": NOW, "mac": _mac(vault, tuple(columns.values()))}


def _mac(vault: Vault, columns: Row) -> str:
    # A database may give a whole number of seconds back as an int or as a float.
    signed = [float(value) if isinstance(value, int) else value for value in columns[:_SIGNED]]
    return vault.hash("approval row", dumps(signed))


def _read(vault: Vault, row: Row) -> ApprovalRow:
    *columns, mac = row
    approval = ApprovalRow._make(columns)
    if mac != _mac(vault, row):
        log.error("The request %s has been altered in the database, so it is void.", approval.id)
        # Nothing that would give it an effect is kept.
        harmless = approval._replace(needed=(), agreed=(), execution_id=None, replaced_by=None, fulfilled_by=None)
        return harmless._replace(state="void", closed=1, runs=0, code=INVALID)
    needed, agreed = (loads(str(text)) for text in (approval.needed, approval.agreed))
    approval = approval._replace(needed=tuple(needed), agreed=tuple(Yes(*yes) for yes in agreed))
    if approval.state in LIVE and approval.expires_at <= approval.read_at:
        lapsed_unused = INVALID if approval.state == "approved" else None
        return approval._replace(state="expired", code=approval.code or lapsed_unused)
    return approval


async def select(store: Store, where: str, *, long: bool = False, **values: Any) -> list[ApprovalRow]:
    rows = await store.read(f"SELECT {_COLUMNS} FROM {TABLE} WHERE {where}", long=long, **values)
    return [_read(store.vault, row) for row in rows]


async def load(store: Store, approval_id: str) -> ApprovalRow | None:
    return next(iter(await select(store, "id = :id", id=storable(str(approval_id)))), None)


async def as_edited(store: Store, approval: ApprovalRow) -> ApprovalRow:
    """The request that stands in this one's place, which is this one unless an approver has edited it."""
    while approval.replaced_by and (edited := await load(store, approval.replaced_by)):
        approval = edited
    return approval


async def last_edited(store: Store, intent: str, fingerprint: str) -> ApprovalRow | None:
    """The latest request for this very call, if an approver has edited it."""
    where = "intent = :intent AND fingerprint = :fingerprint ORDER BY id DESC LIMIT 1"
    found = await select(store, where, intent=intent, fingerprint=fingerprint)
    return found[0] if found and found[0].replaced_by else None


async def edits_of(store: Store, likeness: str) -> list[ApprovalRow]:
    """What approvers have lately made of a user's calls like this one, in any task, newest first."""
    where = "likeness = :likeness AND replaced_by IS NOT NULL ORDER BY id DESC LIMIT 10"
    return [await as_edited(store, original) for original in await select(store, where, likeness=likeness)]


async def concerning(
    store: Store, scope: str, resources: tuple[str, str], intent: str, rejected_since: float
) -> list[ApprovalRow]:
    """The requests that can still bear on a call, newest first."""
    rejected = "state = 'rejected' AND decided_at > :since"
    parts = (
        f"intent = :intent AND (({_USABLE}) OR ({rejected}))",
        f"resource IN (:resource, :spelt) AND scope = :scope AND {_USABLE}",
        f"scope = :scope AND resource IN (:resource, :spelt) AND {rejected}",
    )
    ids = " UNION ALL ".join(f"SELECT id FROM {TABLE} WHERE {part}" for part in parts)
    values = {"scope": scope, "resource": resources[0], "spelt": resources[1], "intent": intent}
    return await select(store, f"id IN ({ids}) ORDER BY id DESC", long=False, since=float(rejected_since), **values)


async def among(store: Store, ids: Collection[str]) -> list[ApprovalRow]:
    items = dumps([[one] for one in ids])
    return await select(store, "id {listed}", long=True, items=items)


async def live_in_plan(store: Store, plan_id: str) -> list[ApprovalRow]:
    """The plan's requests that are open, or whose approval could be spent again after a failed attempt."""
    return await select(store, f"plan_id = :id AND {_USABLE}", long=True, id=plan_id)


async def come_to_nothing(store: Store, tenant: str, user: str, task: str) -> list[ApprovalRow]:
    """The task's requests that were approved, and then lapsed unused or had their calls refused."""
    where = "task = :task AND tenant = :tenant AND user_id = :user AND (code IS NOT NULL OR state = 'approved')"
    found = await select(store, f"{where} ORDER BY id", long=True, tenant=tenant, user=user, task=task)
    return [approval for approval in found if approval.code]


async def lapsed(store: Store) -> list[ApprovalRow]:
    return await select(store, "state IN ('pending', 'approved') AND expires_at <= {now} LIMIT 1000", long=True)


async def due(store: Store, *, early: bool) -> list[tuple[str, str, int, str, bool]]:
    """Id, tool, version and resource of each approved request that is still to be run, and whether it has lapsed.

    They are in the order in which they were approved.
    """
    ready = "due_at IS NOT NULL" if early else "due_at IS NOT NULL AND due_at <= {now}"
    columns = "id, tool, version, resource, expires_at <= {now}"
    return await store.read(f"SELECT {columns} FROM {TABLE} WHERE {ready} ORDER BY decided_at")


async def listed(store: Store, filters: Mapping[str, Any]) -> Page[ApprovalRow]:
    state = str(filters.get("state") or "").lower()
    if state and state not in STATES:
        raise ValueError(f"An approval's state is one of {', '.join(STATES)}; not {filters['state']!r}.")
    in_state = "state = lower(:state)"
    if state in LIVE:
        in_state += " AND expires_at > {now}"
    elif state == "expired":
        in_state = f"({in_state} OR (state IN ('pending', 'approved') AND expires_at <= {{now}}))"
    tests = {
        "tool": "tool = :tool",
        "state": in_state,
        "business_id": "execution_id IN (SELECT id FROM callgate_executions WHERE business_id = :business_id)",
    }
    query = search("ap", filters, tests)
    return query.page(await select(store, f"{query.where} {query.order}", long=True, **query.values))


def create(vault: Vault, approval: ApprovalRow) -> Statement:
    return insert(TABLE, _stored(vault, approval))


def change(vault: Vault, approval: ApprovalRow, *, in_time: bool = False, **changed: Any) -> Statement:
    """A Conflict if the request has changed since it was read or, with `in_time`, has expired."""
    stored = _stored(vault, approval._replace(**changed, revision=approval.revision + 1))
    # The state may have been read as "expired", and is signed as that.
    names = (*changed, "state", "closed", "code", "execution_id", "revision", "updated_at", "mac")
    fence = {"id": approval.id, "revision": approval.revision}
    return update(TABLE, {name: stored[name] for name in names}, fence, also="expires_at > {now}" if in_time else "")


def spend(vault: Vault, approval: ApprovalRow, execution_id: str) -> Statement:
    """Part of a claim."""
    return change(vault, approval, in_time=True, state="spent", execution_id=execution_id, code=None)


def postpone(approval: ApprovalRow, pause: float | None) -> Statement:
    """Sets when its call is tried next, or with None that it isn't. Of those who found it due, only one succeeds."""
    fence = {"id": approval.id, "revision": approval.revision, "due_at": approval.due_at}
    return update(TABLE, {"due_at": None if pause is None else Now(pause)}, fence)


def requested(vault: Vault, approval: ApprovalRow) -> Request:
    return Request.unseal(vault, approval.request, approval.id)


def note(vault: Vault, approval: ApprovalRow) -> str | None:
    return None if approval.note is None else str(vault.unseal(approval.note, approval.id))


async def sign_old_requests(store: Store) -> None:
    """An upgrade step. One that has been approved already waits for its commit, as its requester was told."""
    sql = f"SELECT {_COLUMNS} FROM {TABLE} WHERE id > :last AND mac = '' ORDER BY id LIMIT 200"
    last = ""
    while rows := await store.read(sql, long=True, last=last):
        statements = []
        for old in (ApprovalRow._make(row[:-1]) for row in rows):
            said_yes = old.decided_by is not None and old.state != "rejected"
            new = old._replace(
                needed=(old.approver,),
                agreed=(Yes(old.decided_by or "", [old.approver]),) if said_yes else (),
                waits=old.ttl,
                runs=int(old.state == "pending" and old.approver != REQUESTER),
            )
            stored = _stored(store.vault, new)
            columns = {name: stored[name] for name in ("needed", "agreed", "waits", "runs", "mac")}
            statements.append(update(TABLE, columns, {"id": old.id, "mac": ""}))
        await store.commit(statements, long=True)
        last = rows[-1][0]
