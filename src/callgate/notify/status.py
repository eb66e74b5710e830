"""How far behind each receiver is, and what last went wrong."""

from __future__ import annotations

from dataclasses import dataclass

from ..store.ids import microseconds
from ..store.store import Store
from ..store.tables import notices, receivers
from .receiver import Receiver
from .route import Notifying


@dataclass(frozen=True, kw_only=True)
class ReceiverStatus:
    """How the notices to one receiver stand, across all processes of the store. Times are Unix times.

    `waiting` counts its undelivered notices, `behind` is the oldest one's age in seconds, and `failures` counts the
    requests that have failed since `delivered_at`. `fault`, at `fault_at`, is a status, a vendor's code or an
    exception's type, and never the receiver's own text, which may quote the URL. `receiver` is None if this gate
    doesn't have it.
    """

    name: str
    """Its vendor and a short hash, as the log and the audit trail call it."""
    receiver: Receiver | None
    """The item of this gate's `notify=`. None if it is another gate's, or has been taken out."""
    tenant: str | None
    """The one tenant that it is told of, if it keeps to one."""
    waiting: int
    """How many notices have not been delivered yet."""
    behind: float
    """The age of the oldest of them, in seconds. 0 if there is none."""
    failures: int
    """How many requests have failed since the last delivery."""
    fault: str | None
    """The last fault, even if it has passed: a status such as `HTTP 500`, a vendor's code or an exception's type."""
    fault_at: float | None
    """When that was."""
    delivered_at: float | None
    """When a notice was last delivered."""
    gone: bool
    """Whether it has answered 410. Nothing is sent to it until a gate that has it is opened again."""


async def statuses(store: Store, notifying: Notifying, *, collects: bool = True) -> list[ReceiverStatus]:
    """Each receiver that the store knows: this gate's own in their order, and then any others.

    Unless it `collects`, nothing is written, and events that haven't been made into notices yet aren't counted.
    """
    own = {route.id: route.receiver for route in notifying.routes(store.vault)}
    if collects:
        await notices.collect_all(store)
    rows = {row.id: row for row in await receivers.listed(store)}
    now, found = await store.now(), []
    for row in (rows[made] for made in dict.fromkeys([*own, *rows]) if made in rows):
        waiting, oldest = await notices.backlog(store, row.id)
        found.append(
            ReceiverStatus(
                name=row.name,
                receiver=own.get(row.id),
                tenant=row.tenant,
                waiting=waiting,
                behind=max(now - microseconds(oldest) / 1e6, 0.0) if oldest else 0.0,
                failures=row.failures,
                fault=row.fault,
                fault_at=row.fault_at,
                delivered_at=row.delivered_at,
                gone=bool(row.gone),
            )
        )
    return found
