"""Audit events: how they are made, authenticated and found."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic_core import to_json

from ..contract.values import dumps, loads, storable
from .ids import microseconds
from .paging import Page, search
from .sql import Statement
from .vault import Vault

if TYPE_CHECKING:
    from .store import Store


class EventRow(NamedTuple):
    id: str
    at: int
    kind: str
    tenant: str
    user_id: str
    task: str | None
    tool: str | None
    version: int | None
    system: str | None
    agent: str | None
    status: str | None
    code: str | None
    business_id: str | None
    execution_id: str | None
    plan_id: str | None
    answered: int
    replayed: int
    attempt: int | None
    duration: int | None
    detail: str
    mac: str


@dataclass(frozen=True, kw_only=True)
class AuditEvent:
    """One thing that happened. Each call has exactly one event that is `answered`: what its caller was told."""

    id: str
    at: float
    kind: str
    tenant: str
    user: str
    task: str | None = None
    purpose: str | None = None
    tool: str | None = None
    version: int | None = None
    system: str | None = None
    agent: str | None = None
    prompt_version: str | None = None
    call_id: str | None = None
    arguments: Any = None
    repairs: Sequence[str] = ()
    gates: Mapping[str, str] = field(default_factory=dict)
    status: str | None = None
    code: str | None = None
    message: str | None = None
    answered: bool = False
    replayed: bool = False
    business_id: str | None = None
    execution_id: str | None = None
    idempotency_key: str | None = None
    attempt: int | None = None
    duration: float | None = None
    downstream_request_id: str | None = None
    approval_id: str | None = None
    approver: str | None = None
    plan_id: str | None = None
    by: str | None = None
    note: str | None = None
    trace_id: str | None = None
    detail: Mapping[str, Any] = field(default_factory=dict)


COLUMNS = ", ".join(EventRow._fields)
_NUMBERS = ("at", "version", "answered", "replayed", "attempt", "duration")
_INSERT = f"INSERT INTO audit_events ({COLUMNS}) SELECT :{', :'.join(EventRow._fields)} WHERE {{won}}"
_INSERT_MANY = "INSERT INTO audit_events ({}) SELECT {} FROM {{each}} WHERE TRUE ON CONFLICT DO NOTHING".format(
    COLUMNS,
    ", ".join(
        f"CAST(value ->> {index} AS BIGINT)" if name in _NUMBERS else f"value ->> {index}"
        for index, name in enumerate(EventRow._fields)
    ),
)
_NAMED = {item.name for item in fields(AuditEvent)} - {*EventRow._fields, "user"}
# Damaged rows can hold anything, and must fail the check rather than stop it.
_text = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=repr).encode


def event(store: Store, kind: str, tenant: str, user: str, **facts: Any) -> EventRow:
    return event_of(store, kind, tenant, user, facts)


def event_of(store: Store, kind: str, tenant: str, user: str, facts: dict[str, Any]) -> EventRow:
    """An authenticated event, ready to store. `facts` are redacted JSON values; those with no column are its detail."""
    made, facts = store.ids.new("ev"), {name: value for name, value in facts.items() if value is not None}
    take = facts.pop
    tool, system, agent, code = take("tool", None), take("system", None), take("agent", None), take("code", None)
    duration = take("duration", None)
    body = (
        made,
        microseconds(made),
        kind,
        tenant,
        user,
        take("task", None),
        tool and storable(tool),
        take("version", None),
        system and storable(system),
        agent and storable(agent),
        take("status", None),
        code and storable(code),
        take("business_id", None),
        take("execution_id", None),
        take("plan_id", None),
        int(take("answered", 0)),
        int(take("replayed", 0)),
        take("attempt", None),
        None if duration is None else round(duration * 1e6),
        _detail(facts),
    )
    return EventRow._make((*body, mac(store.vault, body)))


def _detail(facts: dict[str, Any]) -> str:
    try:
        return to_json(facts, inf_nan_mode="null").decode()
    except ValueError:
        # Half a surrogate pair, which the slower way mends.
        return dumps(facts)


def mac(vault: Vault, body: Sequence[Any]) -> str:
    return vault.hash("event", _text(body[:-1]), str(body[-1]))


def insert_event(row: EventRow) -> Statement:
    return Statement(_INSERT, row._asdict())


def insert_events(rows: Sequence[EventRow]) -> Statement:
    """Many at once, and harmless to repeat."""
    return Statement(_INSERT_MANY, {"items": _text(rows)})


def public(row: EventRow) -> AuditEvent:
    columns = row._asdict()
    try:
        detail = dict(loads(columns.pop("detail")))
        columns |= {"at": row.at / 1e6, "duration": row.duration and row.duration / 1e6}
    except (ValueError, TypeError):
        detail = {"damaged": True}
        columns |= {"at": 0.0, "duration": None}
    del columns["mac"]
    columns["user"] = columns.pop("user_id")
    columns |= {"task": row.task or None, "answered": bool(row.answered), "replayed": bool(row.replayed)}
    named = {name: detail.pop(name) for name in _NAMED & detail.keys()}
    return AuditEvent(**columns, **named, detail=detail)


async def listed(store: Store, filters: Mapping[str, Any]) -> Page[AuditEvent]:
    tests = {name: f"{name} = :{name}" for name in ("tool", "business_id", "kind", "code", "execution_id")}
    query = search("ev", filters, tests | {"state": "status = lower(:state)"})
    # Only chained events are in the search indexes. The rest are those of the last second.
    halves = " UNION ALL ".join(
        f"SELECT * FROM (SELECT {COLUMNS} FROM audit_events WHERE link {test} AND {query.where} {query.order}) {name}"
        for name, test in (("chained", "IS NOT NULL"), ("waiting", "IS NULL"))
    )
    rows = await store.read(f"{halves} {query.order}", long=True, **query.values)
    return query.page([public(EventRow._make(row)) for row in rows])
