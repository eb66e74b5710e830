"""The lock on a resource or a quota: decide from one revision, and write only if it still stands."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any

from ...protocol.change import NOW
from ..sql import Statement, update

REVISION = "(SELECT revision FROM callgate_revisions WHERE id = {{bytes[{}]}})"
_FIRST = (
    "INSERT INTO callgate_revisions (id, revision, updated_at) "
    "SELECT {bytes[lock]}, {unique[revision]}, {now} {group} WHERE {won} AND %s ON CONFLICT DO NOTHING"
)
_ANY = _FIRST % "TRUE"


def advance(lock: str, seen: str | None, new: str) -> Statement:
    """`lock` is a hash. `new` is never reused, so a row that was purged and made again isn't taken for the old one."""
    if seen is None:
        return Statement(_ANY, (lock, new), True)
    fence = {"id": bytes.fromhex(lock), "revision": seen}
    return update("callgate_revisions", {"revision": new, "updated_at": NOW}, fence)


def begin(lock: str, new: str, condition: str, values: Mapping[str, Any]) -> Statement:
    """The lock's first revision. A Conflict if it has had one, or if the SQL `condition` is false."""
    return Statement(_guarded(condition), {**values, "lock": lock, "revision": new}, True)


@functools.cache
def _guarded(condition: str) -> str:
    return _FIRST % condition
