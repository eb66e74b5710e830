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
    """A list that is one page of a longer one. Pass its `next` as `after=` for the page that follows."""

    def __init__(self, items: Iterable[T] = (), next: str | None = None) -> None:
        super().__init__(items)
        self.next = next
        """None on a list's last page. The feed of events has no last page."""


class Filters(TypedDict, total=False):
    """What a list can be narrowed by. An item must meet all that are given, and None is the same as not given."""

    tenant: str | None
    """Only this tenant's."""
    user: str | None
    """Only those made for this user."""
    task: str | None
    """Only those of the task with this id."""
    tool: str | None
    """Only those of the tool with this name."""
    state: str | None
    """Only those in this state or, for audit events, with this status."""
    business_id: str | None
    """Only those of the write that the downstream knows by this id."""
    id: str | None
    """Only the one with this id."""
    since: float | datetime | None
    """Only those made at or after this time. A number is a Unix time."""
    until: float | datetime | None
    """Only those made before this time."""
    after: str | None
    """The `next` of the page before."""
    limit: int
    """The most that a page holds. The default is 1,000."""
    newest_first: bool
    """The default is oldest first."""


@dataclass(frozen=True)
class Search:
    """The SQL that selects one page of a list."""

    where: str
    """A condition, without the word WHERE."""
    order: str
    """The ORDER BY and LIMIT clauses. They ask for one row more than the page holds, to learn if it is the last."""
    values: dict[str, Any]
    """The parameters of both."""
    limit: int
    """The most that the page holds."""

    def page(self, items: Sequence[Any]) -> Page[Any]:
        """The page, from an item for each row that was selected."""
        return Page(items[: self.limit], items[self.limit - 1].id if len(items) > self.limit else None)


def checked_limit(limit: object) -> int:
    """The size of page that a caller asked for, or the default for None. Raises ValueError if it is no such size."""
    limit = 1000 if limit is None else limit
    if not isinstance(limit, int) or not 1 <= limit <= _MOST:
        raise ValueError(f"limit must be a whole number from 1 to {_MOST}")
    return limit


def search(prefix: str, filters: Mapping[str, Any], tests: Mapping[str, str]) -> Search:
    """The SQL for a caller's filters, over a table whose ids begin with `prefix`.

    `tests` is the SQL for this list's own filters, each of which takes the parameter of its name.
    """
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
    limit = checked_limit(filters.get("limit"))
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
