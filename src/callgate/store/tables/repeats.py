"""The repeats that applications have allowed: one for each write and task."""

from __future__ import annotations

from typing import NamedTuple

from ..sql import Statement, insert, update
from ..store import Store

TABLE = "callgate_repeats"


class RepeatRow(NamedTuple):
    execution_id: str
    task: str
    revision: int
    used_by: str | None
    """The execution that last took it. If that has had no effect, it can be taken again."""


async def of_execution(store: Store, execution_id: str) -> list[RepeatRow]:
    sql = f"SELECT {', '.join(RepeatRow._fields)} FROM {TABLE} WHERE execution_id = :id"
    return list(map(RepeatRow._make, await store.read(sql, id=execution_id)))


def allow(execution_id: str, task: str) -> Statement:
    """A Conflict if this task has allowed it already."""
    row = RepeatRow(execution_id, task, 0, None)._asdict()
    return insert(TABLE, row, required=True, tail="ON CONFLICT DO NOTHING")


def use(repeat: RepeatRow, by: str) -> Statement:
    """Part of a claim. Of two that have both found the repeat free, only one commits."""
    seen = {"execution_id": repeat.execution_id, "task": repeat.task, "revision": repeat.revision}
    return update(TABLE, {"used_by": by, "revision": repeat.revision + 1}, seen)
