"""The shop's back office: all that was ever done, in order. Like the payment service, it never dedupes."""

from __future__ import annotations

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import apsw

__all__ = ["Records"]


class Records:
    """In memory, or in a file that processes share and that is made on first use."""

    def __init__(self, path: str = ":memory:") -> None:
        self._path = path
        self._connection: apsw.Connection | None = None
        self._lock = threading.Lock()

    def add(self, kind: str, id_prefix: str, /, **facts: object) -> dict[str, Any]:
        """Note that something was done, and return it with its new `id`."""
        with self._open() as connection:
            connection.execute(
                "INSERT INTO records VALUES (?, ?, ?)", (kind, id_prefix, json.dumps(facts, default=str))
            )
            number = connection.last_insert_rowid()
        return next(record for record in self.all(kind) if record["id"] == _id(id_prefix, number))

    def all(self, kind: str | None = None, /, **facts: object) -> list[dict[str, Any]]:
        """The records of that kind that have these facts, oldest first."""
        with self._open() as connection:
            rows: list[Any] = connection.execute(
                "SELECT rowid, * FROM records WHERE kind = coalesce(?, kind) ORDER BY rowid", (kind,)
            ).fetchall()
        records = ({"id": _id(prefix, n), "kind": named, **json.loads(body)} for n, named, prefix, body in rows)
        return [record for record in records if facts.items() <= record.items()]

    def find(self, kind: str, /, **facts: object) -> dict[str, Any] | None:
        """The first record of this kind that has these facts, if there is one."""
        return next(iter(self.all(kind, **facts)), None)

    @contextmanager
    def _open(self) -> Iterator[apsw.Connection]:
        with self._lock:
            if self._connection is None:
                self._connection = apsw.Connection(self._path)
                self._connection.set_busy_timeout(5000)
                self._connection.execute("CREATE TABLE IF NOT EXISTS records (kind, prefix, body)")
            yield self._connection


def _id(prefix: str, number: int) -> str:
    # Above the ids of the orders that the shop starts with.
    return f"{prefix}{3000 + number}"
