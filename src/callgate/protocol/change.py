"""A change of an execution, and the fence that lets any number of processes race to make one.

Nobody locks a row. Each decides from the row as it read it, and the store makes the change only if the columns of
the fence are still as they were read. The loser reads again and decides again.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from .execution import NOT_READ_BACK, ExecutionRow


class Now(float):
    """As a column's value: so many seconds from now, on the database's clock."""

    __slots__ = ()


NOW = Now()


class Change(NamedTuple):
    """New values for some columns of the row that was `seen`."""

    seen: ExecutionRow
    columns: Mapping[str, Any]
    same_end: bool = False
    """It was decided from the attempt's having ended, which a lease that is renewed after all would make untrue."""

    @property
    def fence(self) -> dict[str, Any]:
        """The columns that must still have these values."""
        seen = self.seen
        fence = {"id": seen.id, "revision": seen.revision}
        if self.same_end:
            return fence | {"lease_until": seen.lease_until}
        return fence

    @property
    def assignments(self) -> dict[str, Any]:
        """All that it sets. Renewing a lease is no change, and leaves the revision alone."""
        return {**self.columns, "revision": self.seen.revision + 1}

    def also(self, **columns: Any) -> Change:
        return Change(self.seen, {**self.columns, **columns}, self.same_end)

    def applied(self, now: float = NOT_READ_BACK, to: ExecutionRow | None = None) -> ExecutionRow:
        """The row once the database has made the change at `now`, which a worker never knows."""
        columns: dict[str, Any] = {
            name: now + value if type(value) is Now else value for name, value in self.assignments.items()
        }
        return (to or self.seen)._replace(**columns)
