"""Audit events: how they are made, authenticated and stored.

An event is committed to a small table with no search index, the inbox, so that a call pays for one row. A moment
later `chain` moves it to the table of events for good. Whoever wants every event reads both.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Protocol

from pydantic_core import to_json

from ...contract.values import dumps, loads, storable
from ..ids import Ids
from ..sql import Statement
from ..vault import Vault
from . import terms


class Author(Protocol):
    """What making an event needs of a store."""

    ids: Ids
    vault: Vault


class EventRow(NamedTuple):
    """An event as it is stored. Times are microseconds, `detail` is JSON, and `mac` authenticates all the rest."""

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
    terms: str | None
    trace_id: str | None
    idempotency_key: str | None
    mac: str


@dataclass(frozen=True, kw_only=True)
class AuditEvent:
    """One thing that happened, with its secrets masked. A field that doesn't apply to its kind is None or empty.

    An event is stored before its answer is given, and chained within a second. While the store is down, up to 40,000
    events of refusals and failures wait in memory. If the store went away while the `answered` event was being
    committed, a second one says `unknown`, and that is what the caller heard. `detail["cause"]` says why a write's
    state changed. Arguments that don't parse are recorded by length and keyed hash alone.
    """

    id: str
    """Ids sort by time."""
    at: float
    """When it happened, as a Unix time on the clock of the process that recorded it."""
    kind: str
    """What happened, such as `call`, `claimed`, `succeeded` or `approval_approved`."""
    tenant: str
    """The tenant that it concerns."""
    user: str
    """The user whom the call was made for or, in an operator's event, the operator."""
    task: str | None = None
    """The task's id. None in a standing task."""
    purpose: str | None = None
    """The task's purpose, as the application gave it."""
    tool: str | None = None
    """The tool's name, or the name that was called if there is no such tool."""
    version: int | None = None
    """The tool's version."""
    system: str | None = None
    """The downstream system that the tool declares."""
    agent: str | None = None
    """The task's agent, as the application named it."""
    agent_version: str | None = None
    """The version of that agent."""
    prompt_version: str | None = None
    """The version of that agent's prompt."""
    call_id: str | None = None
    """The id that the model's provider gave the call."""
    arguments: Any = None
    """The call's arguments, redacted."""
    repairs: Sequence[str] = ()
    """What was mended in the arguments before they were validated."""
    sources: Mapping[str, str] = field(default_factory=dict)
    """Where each `sourced` value came from, by its path: a tool's name, "user", "principal" or "approver"."""
    gates: Mapping[str, str] = field(default_factory=dict)
    """Each check that the call met, and what it decided."""
    status: str | None = None
    """The status of the result."""
    code: str | None = None
    """The code of the result's error."""
    message: str | None = None
    """The message of the result's error."""
    answered: bool = False
    """Whether this event says what the caller was told. Each call has exactly one such event."""
    replayed: bool = False
    """Whether the answer was an earlier one, so that nothing ran."""
    business_id: str | None = None
    """The downstream's id for what the write made or changed."""
    execution_id: str | None = None
    """The write's id in the ledger."""
    idempotency_key: str | None = None
    """The key that the downstream was given."""
    attempt: int | None = None
    """Which attempt it was, from 1."""
    duration: float | None = None
    """How long the call took, in seconds."""
    downstream_request_id: str | None = None
    """What the tool noted under this name with `ctx.note`."""
    approval_id: str | None = None
    """The request for approval that it concerns."""
    approver: str | None = None
    """The user who decided that request."""
    plan_id: str | None = None
    """The run of a plan that it belongs to."""
    by: str | None = None
    """The user who decided or did this: an approver, an operator, or a requester who withdrew or allowed a repeat."""
    note: str | None = None
    """That user's note or reason."""
    trace_id: str | None = None
    """The id that the call's result, log lines and other events share."""
    detail: Mapping[str, Any] = field(default_factory=dict)
    """Any other facts, which depend on the kind."""


PASSED = "passed"
"""What an event says of a gate that let its call through."""
TABLE, INBOX = "callgate_audit_events", "callgate_audit_inbox"
AS_BYTES = ("trace_id", "idempotency_key")
"""These are hex digits in an `EventRow`, and bytes in the tables."""
STORED = ", ".join(EventRow._fields)
"""The columns, for copying them as they are."""
COLUMNS = ", ".join(f"nullif({{hex[{name}]}}, '')" if name in AS_BYTES else name for name in EventRow._fields)
"""The columns, for reading an `EventRow`."""
# Stored events depend on these letters, so none may change. A gate that has none is stored by its name.
_GATE_LETTERS = {
    "tool": "t",
    "permission": "p",
    "arguments": "a",
    "authorize": "z",
    "replay": "r",
    "switch": "w",
    "budget": "b",
    "sources": "s",
    "resource": "e",
    "credentials": "c",
    "rules": "u",
    "approval": "v",
    "quota": "q",
    "limits": "l",
    "before": "f",
}
_GATE_NAMES = {letter: name for name, letter in _GATE_LETTERS.items()}
_NUMBERS = ("at", "version", "answered", "replayed", "attempt", "duration")
_GIVEN = ", ".join(f"{{bytes[{name}]}}" if name in AS_BYTES else f":{name}" for name in EventRow._fields)
_ONE_ROW = f"INSERT INTO {INBOX} ({STORED}) SELECT {_GIVEN}"
_INSERT = f"{_ONE_ROW} {{group}} WHERE {{won}}"
_INSERT_AGAIN = f"{_ONE_ROW} WHERE {{won}} AND NOT EXISTS (SELECT 1 FROM {TABLE} WHERE id = :id)"
_CONVERSIONS = dict.fromkeys(_NUMBERS, "CAST(%s AS BIGINT)") | dict.fromkeys(AS_BYTES, "{unhex[%s]}")
_FROM_JSON = ", ".join(_CONVERSIONS.get(name, "%s") % f"value ->> {n}" for n, name in enumerate(EventRow._fields))
_INSERT_MANY = f"""INSERT INTO {INBOX} ({STORED}) SELECT {_FROM_JSON} FROM {{each}}
WHERE (SELECT 1 FROM {TABLE} o WHERE o.id = value ->> 0) IS NULL
    AND value ->> 0 NOT IN (SELECT id FROM {INBOX} ORDER BY {{arrival}} DESC LIMIT 20000)
ON CONFLICT DO NOTHING"""
# What an event may hold in its detail. One of format 1 has its trace id and its key there too.
_NAMED = {item.name for item in fields(AuditEvent)} - {*EventRow._fields, "user"} | {"trace_id", "idempotency_key"}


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
    trace_id: str | None = None,
    idempotency_key: str | None = None,
    searchable: Iterable[str] = (),
    **detail: Any,
) -> EventRow:
    """An authenticated event, ready to store. All that it is given must be redacted JSON values, but `searchable`.

    `searchable` is plain texts, by each of which a search will find the event. Only keyed hashes of them are kept.
    `trace_id` and `idempotency_key` are hex digits.
    """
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
        # A business id in the clear has an index of its own.
        terms.column(store.vault, set(searchable).difference((business_id,)), detail.get("by")),
        trace_id or None,
        idempotency_key or None,
    )
    return EventRow(*body, mac(store.vault, body))


def _detail(facts: dict[str, Any]) -> str:
    if gates := facts.get("gates"):
        facts["gates"] = _letters(tuple(gates.items())) or gates
    try:
        return to_json(facts, inf_nan_mode="null").decode()
    except ValueError:
        # Half a surrogate pair, which the slower way mends.
        return dumps(facts)


@functools.lru_cache(maxsize=256)
def _letters(gates: tuple[tuple[str, str], ...]) -> str | None:
    """Nearly every call passes all its gates, and then a letter for each says as much."""
    if all(name in _GATE_LETTERS and decision == PASSED for name, decision in gates):
        return "".join(_GATE_LETTERS[name] for name, _ in gates)
    return None


def mac(vault: Vault, body: tuple[Any, ...]) -> str:
    """The code that authenticates an event, from all its other columns."""
    if body[-3:] == (None, None, None):
        # Format 1 had none of these columns, and its events keep their codes.
        body = body[:-3]
    # Damaged rows can hold bytes, and must fail the check rather than stop it.
    return vault.hash("event", to_json(body, bytes_mode="base64").decode())


def insert_event(row: EventRow) -> Statement:
    """Store one event, as part of the transaction that it tells of."""
    return Statement(_INSERT, row)


def insert_event_again(row: EventRow) -> Statement:
    """For a transaction that may have been committed already. If it was, this is a Conflict."""
    return Statement(_INSERT_AGAIN, row, required=True)


def insert_events(rows: Sequence[EventRow]) -> Statement:
    """Store many events at once. It is harmless to repeat."""
    return Statement(_INSERT_MANY, {"items": to_json(rows).decode()})


def public(row: EventRow) -> AuditEvent:
    """A stored event as users see it. One that is damaged is shown as far as it can be read."""
    columns = row._asdict()
    try:
        detail = dict(loads(columns.pop("detail")))
        columns |= {"at": row.at / 1e6, "duration": row.duration and row.duration / 1e6}
    except (ValueError, TypeError):
        detail = {"damaged": True}
        columns |= {"at": 0.0, "duration": None}
    del columns["mac"], columns["terms"]
    columns["user"] = columns.pop("user_id")
    columns |= {"task": row.task or None, "answered": bool(row.answered), "replayed": bool(row.replayed)}
    named = {name: detail.pop(name) for name in _NAMED & detail.keys()}
    if isinstance(passed := named.get("gates"), str):
        named["gates"] = {_GATE_NAMES.get(letter, letter): PASSED for letter in passed}
    return AuditEvent(**(columns | named), detail=detail)
