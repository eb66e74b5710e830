"""What processes have counted of each task, for its budgets and its loop guard.

Each writes only a row of its own, whole, and reads the others'. So no two wait for each other, and a write that is
sent twice counts once.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...contract.values import dumps
from ..sql import Statement
from ..store import Store

TABLE = "callgate_counts"
_OF_OTHERS = f"FROM {TABLE} WHERE task = {{bytes[counted_task]}} AND counter <> {{bytes[counter]}}"
ANY_OF_OTHERS = f"SELECT 1 {_OF_OTHERS}"
OF_OTHERS = f"(SELECT string_agg(counts, ',') {_OF_OTHERS})"
"""Their JSON values with commas between, or NULL. It is one value, so that another read can bring it along."""

_READ = f"SELECT {OF_OTHERS}"
_PUT = f"""INSERT INTO {TABLE} (task, counter, counts, updated_at)
SELECT {{unhex[value ->> 0]}}, {{unhex[value ->> 1]}}, value ->> 2, {{now}} FROM {{each}} WHERE {{won}}
ON CONFLICT (task, counter) DO UPDATE SET counts = excluded.counts, updated_at = excluded.updated_at"""


async def of_others(store: Store, counted_task: str, counter: str) -> str | None:
    found: str | None = (await store.read_row(_READ, {"counted_task": counted_task, "counter": counter}))[0]
    return found


def put(rows: Sequence[tuple[str, str, str]]) -> Statement:
    """Each is a task and a counter, in hex digits, and its counts."""
    return Statement(_PUT, {"items": dumps(rows)})


def forget(tasks: Sequence[str], older_than: float) -> Statement:
    """For standing tasks, which never end, and would gather a row for every process that has ever served them."""
    return Statement(
        f"DELETE FROM {TABLE} WHERE task {{hashes}} AND updated_at < {{now}} - :age",
        {"items": dumps([[task] for task in tasks]), "age": float(older_than)},
    )
