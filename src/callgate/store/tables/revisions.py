"""The lock on a resource or a quota: decide from one revision, and write only if it still stands."""

from __future__ import annotations

from ...protocol.change import NOW
from ..sql import Statement, update

REVISION = "(SELECT revision FROM callgate_revisions WHERE id = :{})"
_FIRST = (
    "INSERT INTO callgate_revisions (id, revision, updated_at) SELECT :id, :revision, {now} "
    "WHERE {won} %s ON CONFLICT DO NOTHING"
)
_ANY = _FIRST % ""
_UNSEEN = _FIRST % (
    "AND NOT EXISTS (SELECT 1 FROM callgate_executions WHERE intent = :intent) "
    "AND NOT EXISTS (SELECT 1 FROM callgate_executions WHERE undo_intent = :intent)"
)


def advance(lock: str, seen: str | None, new: str) -> Statement:
    """`new` is never reused, so a row that was purged and made again isn't mistaken for the old one."""
    if seen is None:
        return Statement(_ANY, (lock, new), True)
    return update("callgate_revisions", {"revision": new, "updated_at": NOW}, {"id": lock, "revision": seen})


def begin_unread(resource: str, new: str, intent: str) -> Statement:
    """For a write that hasn't read the ledger: a Conflict if that knows anything of its resource or intent."""
    return Statement(_UNSEEN, (resource, new, intent), True)
