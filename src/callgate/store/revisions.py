"""The lock on a resource or a quota: decide from one revision, and write only if it still stands."""

from __future__ import annotations

from .sql import NOW, Statement, insert, update

REVISION = "(SELECT revision FROM callgate_revisions WHERE id = :{})"


def advance(lock: str, seen: str | None, new: str) -> Statement:
    """`new` is never reused, so a row that was purged and made again isn't mistaken for the old one."""
    columns = {"revision": new, "updated_at": NOW}
    if seen is None:
        return insert("callgate_revisions", {"id": lock, **columns}, required=True, tail="ON CONFLICT DO NOTHING")
    return update("callgate_revisions", columns, {"id": lock, "revision": seen})
