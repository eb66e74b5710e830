"""The chain over the audit trail, which shows an edited or removed event.

Events are gathered into numbered links. A link's digest covers the one before it and its events' own codes.
Two signed marks hold the ends: the head, and the anchor, which is the last link that was purged.
"""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...contract.errors import StoreError
from ...contract.pacing import unhurried
from ...contract.values import dumps
from ..sql import Conflict, Row, Statement, update
from ..store import Store
from ..vault import Vault
from . import index
from .events import COLUMNS, INBOX, STORED, TABLE, EventRow, mac
from .index import Posting

_LINK_EVENTS = 1000
# A transaction that was sent again may have put an event in the inbox just after its first copy had left.
_WAITING = f"""SELECT mac, {{arrival}}, (SELECT 1 FROM {TABLE} e WHERE e.id = waiting.id), {index.COLUMNS}
    FROM {INBOX} waiting ORDER BY {{arrival}} LIMIT {_LINK_EVENTS}"""
_MEMBERS = f"FROM {INBOX} WHERE {{arrival}} <= :last AND id {{listed}} AND {{won}}"
_JOIN = f"INSERT INTO {TABLE} ({STORED}, link) SELECT {STORED}, :link {_MEMBERS} ORDER BY {{arrival}}"
_LEAVE = f"DELETE {_MEMBERS}"
# A read's event doesn't wait for the disk, so a crash of the database can lose it after it was read for a link.
_LINK = f"""INSERT INTO callgate_audit_links (number, events, digest) SELECT :link, :events, :digest
    WHERE {{won}} AND :events <= (SELECT count(*) {_MEMBERS})"""
_STRAYS = f"""SELECT id FROM {TABLE} WHERE link <= :anchor
    UNION ALL SELECT id FROM {TABLE} WHERE link > (SELECT coalesce(max(number), :anchor) FROM callgate_audit_links)
    UNION ALL SELECT id FROM {TABLE} WHERE link IS NULL LIMIT 1"""
_COPIES = f"SELECT id FROM {TABLE} WHERE {{ids_can_repeat}} GROUP BY id HAVING count(*) > 1"


@dataclass(frozen=True)
class AuditCheck:
    """What a check of the audit trail found."""

    ok: bool
    """Whether every event is there, and as it was written."""
    head: str
    """The end of the chain. Keep it elsewhere: only that shows a store put back, whole, to an earlier state."""
    events: int
    """How many events were found sound."""
    problem: str | None = None
    """The first thing that is wrong."""


class _Mark(NamedTuple):
    number: int
    digest: str

    def __str__(self) -> str:
        return f"{self.number}:{self.digest}"

    def signed(self, vault: Vault, name: str) -> str:
        return f"{self}:{vault.hash(name, str(self))}"


class _Broken(Exception):
    pass


def first_marks(vault: Vault) -> dict[str, str]:
    """The rows of `callgate_meta` that hold the ends of an empty chain."""
    return {name: _Mark(0, "").signed(vault, name) for name in ("head", "anchor")}


async def _mark(store: Store, name: str) -> _Mark:
    for (signed,) in await store.read("SELECT value FROM callgate_meta WHERE name = :name", name=name):
        with contextlib.suppress(ValueError):
            number, digest, _ = str(signed).split(":")
            if (mark := _Mark(int(number), digest)).signed(store.vault, name) == signed:
                return mark
    raise _Broken(f"The chain's {name} has been altered or removed.")


async def quiet_at(store: Store) -> str | None:
    """A mark that stays the same until any process stores an event. None while some are waiting to be chained."""
    waiting = f"EXISTS (SELECT 1 FROM {INBOX})"
    rows = await store.read(f"SELECT value FROM callgate_meta WHERE name = 'head' AND NOT {waiting}")
    return str(rows[0][0]) if rows else None


async def last_purged(store: Store) -> int:
    """The number of the last link that was purged. Raises StoreError if an end of the chain has been altered."""
    try:
        # Without a sound head the chain stops growing, and a reader would wait for ever.
        await _mark(store, "head")
        return (await _mark(store, "anchor")).number
    except _Broken as broken:
        raise StoreError(f"The audit trail is damaged. {broken}") from None


def _move(vault: Vault, name: str, old: _Mark, new: _Mark) -> Statement:
    return update("callgate_meta", {"value": new.signed(vault, name)}, {"name": name, "value": old.signed(vault, name)})


def _after(vault: Vault, last: _Mark, macs: Iterable[object]) -> _Mark:
    return _Mark(last.number + 1, vault.hash("link", str(last), ",".join(sorted(map(str, macs)))))


async def extend(store: Store) -> None:
    """Chain the events that are waiting. Any number of processes may try at once."""
    with contextlib.suppress(_Broken):
        lost = 0
        while lost < 5 and await store.read(f"SELECT 1 FROM {INBOX} ORDER BY {{arrival}} LIMIT 1"):
            head = await _mark(store, "head")
            if not (waiting := await store.read(_WAITING)):
                return
            copies = [row for row in waiting if row[2]]
            try:
                await store.commit([Statement(_LEAVE, _members(copies))] if copies else _link(store, head, waiting))
            except Conflict:
                lost += 1
                continue
            if len(waiting) < _LINK_EVENTS and not copies:
                return


def _members(waiting: Sequence[Row]) -> dict[str, Any]:
    """The parameters of `_MEMBERS`, for these rows of `_WAITING`."""
    return {"last": waiting[-1][1], "items": dumps([[str(row[3])] for row in waiting])}


def _link(store: Store, head: _Mark, waiting: Sequence[Row]) -> list[Statement]:
    """The transaction that makes these events the link after `head`."""
    link = _after(store.vault, head, (row[0] for row in waiting))
    members = _members(waiting) | {"link": link.number}
    return [
        _move(store.vault, "head", head, link),
        Statement(_LINK, members | {"events": len(waiting), "digest": link.digest}, required=True),
        Statement(_JOIN, members),
        Statement(_LEAVE, members),
        index.add(index.postings(store.vault, link.number, (row[3:] for row in waiting))),
    ]


async def _walk(store: Store, last: _Mark, head: _Mark) -> AsyncIterator[tuple[_Mark, list[EventRow]]]:
    """Each link after `last` with its events, once they have been found sound."""
    while last.number < head.number:
        links = await store.read(
            "SELECT events, digest FROM callgate_audit_links WHERE number > :last AND number <= :head "
            "ORDER BY number LIMIT 500",
            last=last.number,
            head=head.number,
        )
        if not links or not all(isinstance(events, int) for events, _ in links):
            raise _Broken(f"The links after {last.number} have been altered or removed.")
        sizes = itertools.accumulate(events for events, _ in links)
        links = links[: max(1, sum(size <= 5 * _LINK_EVENTS for size in sizes))]
        grouped: dict[int, list[EventRow]] = {}
        linked = f"SELECT link, {COLUMNS} FROM {TABLE} WHERE link > :last AND link <= :end"
        rows = await store.read(linked, long=True, last=last.number, end=last.number + len(links))
        async for link, *row in unhurried(rows):
            grouped.setdefault(link, []).append(_authentic(store.vault, EventRow._make(row)))
        for count, digest in links:
            events = grouped.pop(last.number + 1, [])
            last = _after(store.vault, last, (event.mac for event in events))
            if last.digest != digest or len(events) != count:
                raise _Broken(f"Link {last.number} doesn't match its events: it had {count}, and has {len(events)}.")
            yield last, events
    if last != head:
        raise _Broken("The chain doesn't end at its head.")


def _authentic(vault: Vault, row: EventRow) -> EventRow:
    if mac(vault, row[:-1]) != row.mac:
        raise _Broken(f"Event {row.id} has been altered.")
    return row


async def verify(store: Store, kept: str | None) -> AuditCheck:
    """Check every event and link, and that the head `kept` from an earlier check is still in the chain."""
    await extend(store)
    head, count = _Mark(0, ""), 0
    anchor = None
    try:
        anchor, head = await _mark(store, "anchor"), await _mark(store, "head")
        number = (kept or "").partition(":")[0]
        seen = kept is None or kept == str(anchor) or (number.isdecimal() and int(number) < anchor.number)
        indexed: list[Posting] = []
        async for link, events in _walk(store, anchor, head):
            count += len(events)
            indexed += index.postings(store.vault, link.number, map(index.columns_of, events))
            if len(indexed) >= _LINK_EVENTS or link == head:
                await _check_index(store, indexed)
                indexed = []
            seen = seen or kept == str(link)
        if not seen:
            raise _Broken(f"The head {kept} is not in this chain: the store has been put back or replaced.")
        await _check_the_rest(store, anchor)
    except _Broken as broken:
        with contextlib.suppress(_Broken):
            if anchor and anchor != await _mark(store, "anchor"):
                # A purge ran meanwhile.
                return await verify(store, kept)
        return AuditCheck(False, str(head), count, str(broken))
    return AuditCheck(True, str(head), count)


async def _check_index(store: Store, indexed: list[Posting]) -> None:
    if link := await index.link_missing_from(store, indexed):
        raise _Broken(f"Events of link {link} have been hidden from searches.")


async def _check_the_rest(store: Store, anchor: _Mark) -> None:
    if strays := await store.read(_STRAYS, long=True, anchor=anchor.number):
        raise _Broken(f"Event {strays[0][0]} belongs to no link.")
    if copies := await store.read(f"{_COPIES} LIMIT 1", long=True):
        raise _Broken(f"Event {copies[0][0]} has been copied.")
    async for row in unhurried(await store.read(f"SELECT {COLUMNS} FROM {INBOX} LIMIT 10000", long=True)):
        _authentic(store.vault, EventRow._make(row))


async def shorten(store: Store, before: float, last: int) -> int:
    """Remove the links up to `last` whose events are all older than `before`. A broken part stays, as evidence."""
    removed = 0
    with contextlib.suppress(_Broken, Conflict):
        anchor = end = await _mark(store, "anchor")
        count, indexed = 0, list[Posting]()
        async for link, events in _walk(store, anchor, await _mark(store, "head")):
            if link.number > last or any(event.at >= before * 1e6 for event in events):
                break
            end, count = link, count + len(events)
            indexed += index.postings(store.vault, link.number, map(index.columns_of, events))
            if count >= _LINK_EVENTS:
                await _cut(store, anchor, end, indexed)
                anchor, removed, count, indexed = end, removed + count, 0, []
        if count:
            await _cut(store, anchor, end, indexed)
            removed += count
    return removed


async def _cut(store: Store, anchor: _Mark, end: _Mark, indexed: list[Posting]) -> None:
    span = {"start": anchor.number, "end": end.number}
    await store.commit(
        [
            _move(store.vault, "anchor", anchor, end),
            Statement(f"DELETE FROM {TABLE} WHERE link > :start AND link <= :end AND {{won}}", span),
            Statement("DELETE FROM callgate_audit_links WHERE number > :start AND number <= :end AND {won}", span),
            index.remove(indexed),
        ],
        long=True,
    )
