"""What each task has been shown and has heard, as keyed hashes: enough to know a value again, and not to read one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...contract.values import dumps
from ...protocol.change import Now
from ..sql import Statement, insert
from ..store import Store
from ..vault import Vault
from .requests import Origin

TABLE = "callgate_sources"
LEAST_SIZE = 50
"""What a row counts for against the bound, however few values it has, so that the number of rows is bounded too."""
_BATCH = 1000

# The same result again takes no more room, and is as new. It was first shown in its earlier reply.
_REFRESH = "ON CONFLICT (task, id) DO UPDATE SET made = excluded.made, updated_at = excluded.updated_at"
_OTHERS = f"FROM {TABLE} WHERE task = :task AND id NOT IN (SELECT value ->> 0 FROM {{each}})"
_DROP_OLDEST = f"""DELETE FROM {TABLE} WHERE task = :task AND {{won}} AND id IN (
    SELECT id FROM (SELECT id, sum(size) OVER (ORDER BY made DESC) AS total {_OTHERS}) newest WHERE total > :room)"""


class SourceRow(NamedTuple):
    """One result or one message."""

    source: str
    """A tool's name, or "user" or "approver"."""
    reply: str | None
    """What stands for the model's reply that asked for the result."""
    marks: frozenset[int]


def task_key(vault: Vault, origin: Origin) -> str:
    """Two users' tasks may have one id, and share nothing."""
    return vault.hash("sources", origin.principal.tenant, origin.principal.user, origin.task)


def marks(vault: Vault, task: str, source: str, texts: Sequence[str]) -> frozenset[int]:
    """What a row of this source has among its marks, if it has these values."""
    return _apart(_joined(vault, task, source, texts))


def _joined(vault: Vault, task: str, source: str, texts: Sequence[str]) -> bytes:
    # They depend on the task and the source, so a row is of no use under another.
    return b"".join(vault.marks(f"{task}\x00{source}", texts))


def _apart(joined: bytes) -> frozenset[int]:
    return frozenset(memoryview(joined).cast("Q"))


def keep(
    store: Store, origin: Origin, source: str, groups: Sequence[Sequence[str]], most: int, reply: str | None = None
) -> list[Statement]:
    """Store a row for each group of values, given oldest first, and drop the task's oldest rows past `most` values."""
    vault, task, room = store.vault, task_key(store.vault, origin), most
    rows: dict[str, tuple[bytes, int]] = {}
    for texts in filter(None, reversed(groups)):
        size = min(max(len(texts), LEAST_SIZE), most)
        if size > room:
            break
        joined = _joined(vault, task, source, texts[:most])
        if (row_id := _row_id(vault, joined)) not in rows:
            rows[row_id], room = (joined, size), room - size
    if not rows:
        return []
    statements = []
    for row_id, (joined, size) in reversed(rows.items()):
        row = {"task": task, "id": row_id, "source": source, "reply": reply, "made": store.ids.new("so")}
        statements.append(insert(TABLE, row | {"size": size, "updated_at": Now(), "marks": joined}, tail=_REFRESH))
    new = dumps([[row_id] for row_id in rows])
    return [*statements, Statement(_DROP_OLDEST, {"task": task, "items": new, "room": room})]


def _row_id(vault: Vault, joined: bytes) -> str:
    return vault.hash("source", joined.hex())


async def is_kept(store: Store, origin: Origin, source: str, texts: Sequence[str]) -> bool:
    """Whether `keep` has stored this very group of values."""
    vault, task = store.vault, task_key(store.vault, origin)
    row_id = _row_id(vault, _joined(vault, task, source, texts))
    return bool(await store.read(f"SELECT 1 FROM {TABLE} WHERE task = :task AND id = :id", task=task, id=row_id))


async def of_task(store: Store, task: str) -> list[SourceRow]:
    """Oldest first. `task` is a `task_key`."""
    rows = await store.read(f"SELECT source, reply, marks FROM {TABLE} WHERE task = :task ORDER BY made", task=task)
    return [SourceRow(source, reply, _apart(joined)) for source, reply, joined in rows]


async def forget_older(store: Store, before: float) -> None:
    """In small transactions, so that calls go on meanwhile."""
    listed = "(task, id) IN (SELECT value ->> 0, value ->> 1 FROM {each})"
    old = f"SELECT task, id FROM {TABLE} WHERE task >= :last AND updated_at <= :before ORDER BY task LIMIT {_BATCH}"
    last = ""
    while rows := await store.read(old, long=True, last=last, before=before):
        values = {"items": dumps(rows), "before": before}
        await store.commit(
            [Statement(f"DELETE FROM {TABLE} WHERE {listed} AND updated_at <= :before", values)], long=True
        )
        last = rows[-1][0]
