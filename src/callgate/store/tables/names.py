"""The names by which a task finds an execution, besides its key, approval and plan step, which are in its own row.

A delivery's name is a hash of its ids, and its `detail` a hash of its tool and arguments. One that was told to wait is
bound to its request, and so names the execution that spends it, once there is one.

A link has no detail: it says that this task has been answered from another task's write, and is stored under that
write's intent here, its likeness and its id.
"""

from __future__ import annotations

from typing import NamedTuple

from ..sql import Statement, insert
from ..store import Store

TABLE = "callgate_names"

# Some models number their calls afresh in each reply, so an id that has had two uses names neither.
_OF_DELIVERY = (
    f"FROM {TABLE} WHERE task = :task AND name = :delivery AND detail = :detail AND NOT EXISTS ("
    f"SELECT 1 FROM {TABLE} WHERE task = :task AND name = :delivery AND (detail < :detail OR detail > :detail))"
)
DELIVERED = (
    f"SELECT coalesce((SELECT a.execution_id FROM callgate_approvals a WHERE a.id = target), target) {_OF_DELIVERY}"
)
"""The executions that a delivery names."""
LINKED = " UNION ALL ".join(
    f"SELECT target FROM {TABLE} WHERE task = :task AND name = :{name}" for name in ("intent", "likeness")
)


class Delivery(NamedTuple):
    name: str
    detail: str


def bind(task: str, name: str, target: str, detail: str = "") -> Statement:
    """`target` is the id of an execution, a plan or a request."""
    row = {"task": task, "name": name, "detail": detail, "target": target}
    return insert(TABLE, row, tail="ON CONFLICT DO NOTHING")


def pass_on(task: str, old: str, new: str) -> Statement:
    """The calls that wait for a request wait for the one that an approver has edited it into, too."""
    return Statement(
        f"INSERT INTO {TABLE} (task, name, detail, target) SELECT task, name, detail, :new FROM {TABLE} "
        "WHERE task = :task AND target = :old AND {won} ON CONFLICT DO NOTHING",
        {"task": task, "old": old, "new": new},
    )


def link(task: str, execution_id: str, intent: str, likeness: str) -> list[Statement]:
    return [bind(task, name, execution_id) for name in (execution_id, intent, likeness)]


async def is_linked(store: Store, task: str, execution_id: str) -> bool:
    return bool(
        await store.read(f"SELECT 1 FROM {TABLE} WHERE task = :task AND name = :id", task=task, id=execution_id)
    )


async def delivered(store: Store, task: str, delivery: Delivery) -> str | None:
    """The id of the latest plan or request that this delivery is bound to."""
    rows = await store.read(f"SELECT target {_OF_DELIVERY}", task=task, delivery=delivery.name, detail=delivery.detail)
    return max((str(row[0]) for row in rows), default=None)
