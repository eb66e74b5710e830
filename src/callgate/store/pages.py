"""Filtered lists, a page at a time."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypedDict, TypeVar

from ..contract.values import storable
from .ids import first_id

T = TypeVar("T")
_MOST = 1_000_000


class Page(list[T]):
    """A list. Pass `next` as `after=` for the page that follows; it is None on the last."""

    def __init__(self, items: Iterable[T] = (), next: str | None = None) -> None:
        super().__init__(items)
        self.next = next


class Filters(TypedDict, total=False):
    tenant: str | None
    user: str | None
    task: str | None
    tool: str | None
    state: str | None
    business_id: str | None
    id: str | None
    since: float | datetime | None
    until: float | datetime | None
    after: str | None
    limit: int
    newest_first: bool


@dataclass(frozen=True)
class Search:
    where: str
    order: str
    values: dict[str, Any]
    limit: int

    def page(self, items: Sequence[Any]) -> Page[Any]:
        """From up to one item more than the limit."""
        return Page(items[: self.limit], items[self.limit - 1].id if len(items) > self.limit else None)


def search(prefix: str, filters: Mapping[str, Any], tests: Mapping[str, str]) -> Search:
    """`tests` is the SQL for this list's own filters, each of which takes the parameter of its name."""
    newest_first = filters.get("newest_first")
    tests = {
        "tenant": "tenant = :tenant",
        "user": "user_id = :user",
        "task": "task = :task",
        "id": "id = :id",
        "since": "id >= :since",
        "until": "id < :until",
        "after": "id < :after" if newest_first else "id > :after",
        **tests,
    }
    limit = filters.get("limit")
    limit = 1000 if limit is None else limit
    if not isinstance(limit, int) or not 1 <= limit <= _MOST:
        raise ValueError(f"limit must be a whole number from 1 to {_MOST}")
    values: dict[str, Any] = {}
    for name, value in filters.items():
        if name in ("limit", "newest_first") or value is None:
            continue
        if name not in tests:
            raise TypeError(f"There is no filter {name}=; this list has {', '.join(tests)}.")
        if name in ("since", "until"):
            value = first_id(prefix, value.timestamp() if isinstance(value, datetime) else value)
        values[name] = storable(str(value))
    where = " AND ".join(tests[name] for name in tests if name in values) or "TRUE"
    order = f"ORDER BY id {'DESC' if newest_first else 'ASC'} LIMIT :limit"
    return Search(where, order, values | {"limit": limit + 1}, limit)
