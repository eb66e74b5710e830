"""The notices that wait for each receiver.

No call writes here. Notices are copied from the audit trail afterwards, in the transaction that moves the receiver's
place in it. So any process's events are told of, and a crash at any point loses none.
"""

from __future__ import annotations

import contextlib
import itertools
import logging
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from ...contract.values import dumps, loads
from ..audit import chain, events, index, terms
from ..audit.events import AuditEvent, EventRow
from ..sql import Conflict, Statement, update
from ..store import Store
from ..vault import Vault
from . import receivers
from .receivers import ReceiverRow

log = logging.getLogger("callgate")

TABLE = "callgate_notices"
ATTENTION = "attention"
"""Not a kind of event: it stands for any event that raises a write to an operator."""
APPROVAL_OUTCOME = "approval_outcome"
"""Not a kind of event: it stands for the end of a call that was approved."""

_ENDS = ("succeeded", "failed", "unknown")
_EVENTS_AT_ONCE = 2000
_LINKS_UNSAVED = 100
_FORGOTTEN_AFTER = 7 * 86400.0

# The database passes over nearly every event, so that a busy gate's trail isn't parsed twice. `reasons` has the say.
_CANDIDATES = f"""SELECT link, {events.COLUMNS} FROM callgate_audit_events WHERE link > :after AND link <= :last AND (
    kind {{listed}}
    OR detail LIKE '%"attention"%'
    OR (kind IN {_ENDS} AND detail LIKE '%"approval_id"%'))"""
_STATE_BEFORE = f"""SELECT kind FROM callgate_audit_events
    WHERE link IN (SELECT link FROM {index.TABLE} WHERE term = :term) AND execution_id = :execution
        AND (link + 0 < :link OR (link + 0 = :link AND id || '' < :id))
        AND kind IN ('succeeded', 'failed', 'unknown', 'accepted', 'released')
    ORDER BY link + 0 DESC, id DESC LIMIT 1"""
_ADD = f"""INSERT INTO {TABLE} (receiver, link, event_id, event, refusals, created_at, due_at)
    SELECT :receiver, CAST(value ->> 0 AS BIGINT), value ->> 1, value ->> 2, 0, {{now}}, {{now}} FROM {{each}}
    WHERE {{won}} ON CONFLICT DO NOTHING"""
_THESE = """receiver = :receiver AND {won}
    AND (link, event_id) IN (SELECT CAST(value ->> 0 AS BIGINT), value ->> 1 FROM {each})"""


class NoticeRow(NamedTuple):
    """A notice's row. Times are on the database's clock."""

    link: int
    event_id: str
    event: str
    """The audit event's row, as JSON."""
    refusals: int
    created_at: float


_COLUMNS = ", ".join(NoticeRow._fields)


def reasons(event: AuditEvent, kinds: Collection[str]) -> set[str]:
    """Those of a receiver's `kinds` that this event answers to."""
    found = {event.kind}
    if event.detail.get("attention"):
        found.add(ATTENTION)
    if event.kind in _ENDS and event.approval_id:
        found.add(APPROVAL_OUTCOME)
    return found.intersection(kinds)


def event_of(vault: Vault, notice: NoticeRow) -> AuditEvent | None:
    """None if it has been altered, here or in the trail that it was copied from."""
    with contextlib.suppress(ValueError, TypeError):
        row = EventRow._make(loads(notice.event))
        if events.mac(vault, row[:-1]) == row.mac:
            return events.public(row)
    return None


async def collect(store: Store, receiver: ReceiverRow, passed: int | None = None) -> int:
    """Make notices of the events that the receiver hasn't had, and give the last link that was read.

    A caller that polls gives that back as `passed`. Links that held nothing are then not read again, and the
    receiver's place is only stored now and then. Raises Conflict if another process has moved that place.
    """
    stored, after = receiver.link, max(receiver.link, passed or 0)
    while last := await _next_links(store, after):
        found = await _wanted(store, receiver, after, last)
        if found or passed is None or last - stored >= _LINKS_UNSAVED:
            move = update(receivers.TABLE, {"link": last}, {"id": receiver.id, "link": stored})
            await store.commit([move, Statement(_ADD, {"receiver": receiver.id, "items": dumps(found)})], long=True)
            stored = last
        after = last
    return after


async def _next_links(store: Store, after: int) -> int | None:
    """The last of as many links as are read at once, or None at the end of the trail."""
    links = await store.read(
        "SELECT number, events FROM callgate_audit_links WHERE number > :after ORDER BY number LIMIT 500", after=after
    )
    fitting = sum(total <= _EVENTS_AT_ONCE for total in itertools.accumulate(count for _, count in links))
    return int(links[max(fitting, 1) - 1][0]) if links else None


async def _wanted(store: Store, receiver: ReceiverRow, after: int, last: int) -> list[tuple[int, str, str]]:
    kinds, found = receiver.wanted, []
    items = dumps([[kind] for kind in kinds])
    for link, *columns in await store.read(_CANDIDATES, long=True, after=after, last=last, items=items):
        event = events.public(EventRow._make(columns))
        why = reasons(event, kinds)
        if not why or receiver.tenant not in (None, event.tenant):
            continue
        if event.kind == "unknown" and ATTENTION not in why:
            term = index.number(terms.of_column(store.vault, "execution_id", str(event.execution_id)))
            before = await store.read(
                _STATE_BEFORE, long=True, term=term, execution=event.execution_id, link=link, id=event.id
            )
            if before and before[0][0] == "unknown":
                # One more resend has had no answer, which is no news.
                continue
        # A damaged row can hold bytes. It must fail its check when it is due, rather than stop the collecting.
        found.append((link, event.id, dumps([None if isinstance(one, bytes) else one for one in columns])))
    return found


async def collect_all(store: Store) -> int | None:
    """Collect for every receiver, and give the last link that they have all had. None if there is no receiver."""
    await chain.extend(store)
    for receiver in await receivers.listed(store):
        with contextlib.suppress(Conflict):
            await collect(store, receiver)
    return min((receiver.link for receiver in await receivers.listed(store)), default=None)


async def due(store: Store, receiver_id: str, limit: int) -> list[NoticeRow]:
    """In the order of the audit trail."""
    where = "receiver = :receiver AND due_at <= {now} ORDER BY link, event_id LIMIT :limit"
    rows = await store.read(f"SELECT {_COLUMNS} FROM {TABLE} WHERE {where}", receiver=receiver_id, limit=limit)
    return list(map(NoticeRow._make, rows))


async def older(store: Store, receiver_id: str, age: float, *, refused_only: bool) -> list[NoticeRow]:
    """Up to a thousand of those that have waited for `age` seconds."""
    where = "receiver = :receiver AND created_at <= {now} - :age AND refusals >= :refusals LIMIT 1000"
    values = {"receiver": receiver_id, "age": float(age), "refusals": int(refused_only)}
    rows = await store.read(f"SELECT {_COLUMNS} FROM {TABLE} WHERE {where}", long=True, **values)
    return list(map(NoticeRow._make, rows))


async def backlog(store: Store, receiver_id: str) -> tuple[int, str | None]:
    """How many notices wait, and the id of the oldest one's event."""
    sql = f"SELECT count(*), min(event_id) FROM {TABLE} WHERE receiver = :receiver"
    ((count, oldest),) = await store.read(sql, long=True, receiver=receiver_id)
    return count, oldest


def _these(receiver_id: str, notices: Sequence[NoticeRow]) -> dict[str, str]:
    return {"receiver": receiver_id, "items": dumps([[notice.link, notice.event_id] for notice in notices])}


def remove(receiver_id: str, notices: Sequence[NoticeRow]) -> Statement:
    return Statement(f"DELETE FROM {TABLE} WHERE {_THESE}", _these(receiver_id, notices))


def postpone(receiver_id: str, notices: Sequence[NoticeRow], seconds: float, *, refused: bool = False) -> Statement:
    return Statement(
        f"UPDATE {TABLE} SET due_at = {{now}} + :seconds, refusals = refusals + :refused WHERE {_THESE}",
        {"seconds": float(seconds), "refused": int(refused), **_these(receiver_id, notices)},
    )


async def give_up(store: Store, receiver: ReceiverRow, notices: Sequence[NoticeRow], cause: str) -> None:
    """Remove notices that were never delivered, and say so in the audit trail and the log."""
    ids = [notice.event_id for notice in notices]
    event = _dropped(store, receiver, cause, notices=len(ids), events=ids)
    with contextlib.suppress(Conflict):
        await store.commit([remove(receiver.id, notices)._replace(required=True)], [event], long=True)
        log.error("%d notices to %s are given up (%s): see audit event %s.", len(ids), receiver.name, cause, event.id)


async def forget_unused(store: Store, before: float) -> None:
    """Part of a purge: remove the receivers that no gate has had since `before`, nor in the last week."""
    before = min(before, await store.now() - _FORGOTTEN_AFTER)
    for receiver in await receivers.listed(store):
        if receiver.seen_at > before:
            continue
        count, _ = await backlog(store, receiver.id)
        values = {"id": receiver.id, "before": before}
        statements = [
            Statement(f"DELETE FROM {receivers.TABLE} WHERE id = :id AND seen_at <= :before", values, required=True),
            Statement(f"DELETE FROM {TABLE} WHERE receiver = :id AND {{won}}", {"id": receiver.id}),
        ]
        with contextlib.suppress(Conflict):
            told = [_dropped(store, receiver, "unused", notices=count)] if count else []
            await store.commit(statements, told, long=True)
            if count:
                log.warning("No gate has %s any more, so its %d notices are purged undelivered.", receiver.name, count)


def _dropped(store: Store, receiver: ReceiverRow, cause: str, **facts: Any) -> EventRow:
    facts |= {"receiver": receiver.name, "cause": cause, "fault": receiver.fault}
    return events.event(store, "notices_dropped", receiver.tenant or "default", "callgate", **facts)
