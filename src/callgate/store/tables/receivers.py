"""The receivers of notices: what each wants, how far it has read the audit trail, and whose turn it is to send."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NamedTuple

from ...contract.values import dumps, loads
from ...protocol.change import Now
from ..audit import chain
from ..sql import Statement, insert, update
from ..store import Store

TABLE = "callgate_receivers"


class ReceiverRow(NamedTuple):
    """A receiver's row. Times are on the database's clock."""

    id: str
    name: str
    tenant: str | None
    kinds: str
    """A JSON array."""
    link: int
    """The last link of the audit trail whose events have been made into its notices."""
    seen_at: float
    """When a gate that has this receiver was last known to be open."""
    turn: int
    """Raised when a process begins a request and when it ends one, so that only one process sends at a time."""
    free_at: float
    """When the next request may begin: the end of a sender's lease, or of the pause after a request."""
    gone: int
    """Whether it has answered that it is gone for good."""
    failures: int
    """How many requests have failed since the last delivery."""
    fault: str | None
    fault_at: float | None
    delivered_at: float | None

    @property
    def wanted(self) -> frozenset[str]:
        return frozenset(loads(self.kinds))


_COLUMNS = ", ".join(ReceiverRow._fields)
_KNOWN_ALREADY = "ON CONFLICT (id) DO UPDATE SET kinds = excluded.kinds, seen_at = excluded.seen_at, gone = 0"


async def register(store: Store, receiver_id: str, name: str, tenant: str | None, kinds: Collection[str]) -> None:
    """A new receiver begins at the end of the audit trail. One that is known keeps its place."""
    await chain.extend(store)
    ((last,),) = await store.read("SELECT coalesce(max(number), 0) FROM callgate_audit_links")
    row = {"id": receiver_id, "name": name, "tenant": tenant, "kinds": dumps(sorted(kinds)), "link": last}
    await store.commit([insert(TABLE, {**row, "seen_at": Now()}, tail=_KNOWN_ALREADY)])


async def load(store: Store, receiver_id: str) -> tuple[ReceiverRow, float] | None:
    """The row, and the time at which it was read."""
    rows = await store.read(f"SELECT {{now}}, {_COLUMNS} FROM {TABLE} WHERE id = :id", id=receiver_id)
    return (ReceiverRow._make(rows[0][1:]), rows[0][0]) if rows else None


async def listed(store: Store) -> list[ReceiverRow]:
    return list(map(ReceiverRow._make, await store.read(f"SELECT {_COLUMNS} FROM {TABLE} ORDER BY name")))


def seen(receiver_id: str) -> Statement:
    return update(TABLE, {"seen_at": Now()}, {"id": receiver_id})


def take_turn(receiver: ReceiverRow, lease: float) -> Statement:
    """A Conflict if another process has sent since the row was read, or is sending."""
    columns = {"turn": receiver.turn + 1, "free_at": Now(lease)}
    return update(TABLE, columns, {"id": receiver.id, "turn": receiver.turn}, also="free_at <= {now}")


def renew_turn(receiver: ReceiverRow, lease: float) -> Statement:
    """`receiver` is the row as it was before the turn was taken."""
    return update(TABLE, {"free_at": Now(lease)}, {"id": receiver.id, "turn": receiver.turn + 1})


def end_turn(receiver: ReceiverRow, pause: float, **columns: Any) -> Statement:
    """`receiver` is the row as it was before the turn was taken. Nobody sends for `pause` seconds."""
    columns |= {"turn": receiver.turn + 2, "free_at": Now(pause)}
    return update(TABLE, columns, {"id": receiver.id, "turn": receiver.turn + 1})
