"""Reading a page from SQLite."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import apsw

from ...contract.errors import Declined, Unavailable
from ...contract.values import dumps, plain

_READING = {apsw.SQLITE_SELECT, apsw.SQLITE_READ, apsw.SQLITE_FUNCTION, apsw.SQLITE_RECURSIVE}


def fetch(path: Path, sql: str, values: Sequence[Any], timeout: float) -> list[list[tuple[str, Any]]]:
    """Run the statement on a read-only connection. Each row is a list of column names with their values."""
    deadline = time.monotonic() + timeout
    try:
        with contextlib.closing(apsw.Connection(str(path), flags=apsw.SQLITE_OPEN_READONLY)) as connection:
            connection.set_busy_timeout(int(timeout * 1000))
            connection.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
            connection.authorizer = _authorize
            cursor = connection.execute(sql, list(map(_bindable, values)))
            return [
                [(name, item) for (name, _), item in zip(cursor.get_description(), row, strict=True)] for row in cursor
            ]
    except apsw.InterruptError:
        raise TimeoutError from None
    except (apsw.BusyError, apsw.CantOpenError) as fault:
        raise Unavailable from fault
    except OverflowError:
        raise Declined("INVALID_ARGUMENTS", "A number is too large for this database.") from None


def _authorize(action: int, subject: str | None, detail: str | None, *where: str | None) -> int:
    # Opening a virtual table, such as a full-text index, compiles these. The file is read-only all the same.
    internal = (action, subject) in ((apsw.SQLITE_UPDATE, "sqlite_master"), (apsw.SQLITE_PRAGMA, "data_version"))
    return apsw.SQLITE_OK if action in _READING or internal else apsw.SQLITE_DENY


def _bindable(value: Any) -> Any:
    if isinstance(value, Decimal):
        # As text it would be greater than every number.
        return int(value) if value == value.to_integral_value() else float(value)
    value = value if isinstance(value, bytes) else plain(value)
    return dumps(value) if isinstance(value, list | dict) else value
