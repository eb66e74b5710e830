"""Audit events: how they are made, authenticated and stored."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Protocol

from pydantic_core import to_json

from ...contract.values import dumps, loads, storable
from ..ids import Ids
from ..sql import Statement
from ..vault import Vault


class Author(Protocol):
    """What making an event needs of a store."""

    ids: Ids
    vault: Vault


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
    """One thing that happened. Each call has one event that is `answered`: what its caller was told."""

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
_INSERT = f"INSERT INTO callgate_audit_events ({COLUMNS}) SELECT :{', :'.join(EventRow._fields)} WHERE {{won}}"
_FROM_JSON = ", ".join(
    f"CAST(value ->> {index} AS BIGINT)" if name in _NUMBERS else f"value ->> {index}"
    for index, name in enumerate(EventRow._fields)
)
_INSERT_MANY = f"""INSERT INTO callgate_audit_events ({COLUMNS}) SELECT {_FROM_JSON} FROM {{each}}
WHERE (SELECT 1 FROM callgate_audit_events o WHERE o.id = value ->> 0 AND o.link IS NOT NULL) IS NULL
    AND value ->> 0 NOT IN (
        SELECT id FROM callgate_audit_events WHERE {{waiting}} ORDER BY {{arrival}} DESC LIMIT 20000)
ON CONFLICT DO NOTHING"""
_NAMED = {item.name for item in fields(AuditEvent)} - {*EventRow._fields, "user"}


def event(
    store: Author,
    kind: str,
    tenant: str,
    user: str,
    /,
    *,
    task: str | None = None,
    tool: str | None = None,
    version: int | None = None,
    system: str | None = None,
    agent: str | None = None,
    status: str | None = None,
    code: str | None = None,
    business_id: str | None = None,
    execution_id: str | None = None,
    plan_id: str | None = None,
    answered: bool = False,
    replayed: bool = False,
    attempt: int | None = None,
    duration: float | None = None,
    **detail: Any,
) -> EventRow:
    """An authenticated event, ready to store. All of it is redacted JSON values."""
    made = store.ids.new("ev")
    body = (
        made,
        store.ids.at,
        kind,
        tenant,
        user,
        task,
        tool and storable(tool),
        version,
        system and storable(system),
        agent and storable(agent),
        status,
        code and storable(code),
        business_id,
        execution_id,
        plan_id,
        int(answered),
        int(replayed),
        attempt,
        None if duration is None else round(duration * 1e6),
        _detail({name: value for name, value in detail.items() if value is not None}),
    )
    return EventRow(*body, mac(store.vault, body))


def _detail(facts: dict[str, Any]) -> str:
    try:
        return to_json(facts, inf_nan_mode="null").decode()
    except ValueError:
        # Half a surrogate pair, which the slower way mends.
        return dumps(facts)


def mac(vault: Vault, body: Sequence[Any]) -> str:
    # Damaged rows can hold bytes, and must fail the check rather than stop it.
    return vault.hash("event", to_json(body, bytes_mode="base64").decode())


def insert_event(row: EventRow) -> Statement:
    return Statement(_INSERT, row)


def insert_events(rows: Sequence[EventRow]) -> Statement:
    """Many at once, and harmless to repeat."""
    return Statement(_INSERT_MANY, {"items": to_json(rows).decode()})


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
