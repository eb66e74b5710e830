"""The circuit breakers, which every process reads several times a second."""

from __future__ import annotations

from typing import NamedTuple

from ...protocol.change import Now
from ..sql import Statement, insert, update
from ..store import Store


class BreakerRow(NamedTuple):
    revision: int
    failures: int
    opens_in: float | None
    """None while it is closed. Else the seconds until it lets a probe through, which may have passed."""


async def load(store: Store) -> dict[str, BreakerRow]:
    rows = await store.read("SELECT name, revision, failures, open_until - {now} FROM callgate_breakers")
    return {name: BreakerRow(*rest) for name, *rest in rows}


def put(name: str, row: BreakerRow) -> Statement:
    """A Conflict unless the stored revision is the one before this row's."""
    open_until = None if row.opens_in is None else Now(row.opens_in)
    columns = {"revision": row.revision, "failures": row.failures, "open_until": open_until}
    if row.revision == 1:
        return insert("callgate_breakers", {"name": name, **columns}, required=True, tail="ON CONFLICT DO NOTHING")
    return update("callgate_breakers", columns, {"name": name, "revision": row.revision - 1})
