"""Reading a page from PostgreSQL."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Sequence
from enum import Enum
from typing import Any

import psycopg
from psycopg.types.json import set_json_loads

from ...contract.errors import Declined, Unavailable
from ...contract.principal import Principal
from ...contract.values import loads

# For this transaction only, so that a pooler hands none of it to another user. Row-level security reads the last two.
_SETTINGS = """SELECT set_config('statement_timeout', %s, true),
    set_config('callgate.tenant', %s, true), set_config('callgate.user', %s, true)"""


def fetch(url: str, sql: str, values: Sequence[Any], timeout: float, who: Principal) -> list[list[tuple[str, Any]]]:
    """Run the statement in a read-only transaction. Each row is a list of column names with their values."""
    try:
        opened = psycopg.connect(url, connect_timeout=math.ceil(timeout), client_encoding="utf8")
        # Closed without a commit, so that nothing the statement set outlives it.
        with contextlib.closing(opened) as connection:
            connection.read_only = True
            set_json_loads(lambda text: loads(text if isinstance(text, str) else text.decode()), connection)
            connection.execute(_SETTINGS, [str(math.ceil(timeout * 1000)), who.tenant, who.user])
            cursor = psycopg.RawCursor(connection).execute(sql.encode(), list(map(_bindable, values)))
            names = [column.name for column in cursor.description or ()]
            rows = [list(zip(names, row, strict=True)) for row in cursor]
            connection.rollback()
            return rows
    except psycopg.errors.QueryCanceled:
        raise TimeoutError from None
    except psycopg.OperationalError as fault:
        raise Unavailable from fault
    except psycopg.DataError:
        # The server's own words may quote a row that this principal mustn't see.
        raise Declined("INVALID_ARGUMENTS", "The query can't be worked out with these values.") from None


def _bindable(value: Any) -> Any:
    if isinstance(value, list | tuple | set | frozenset):
        return list(map(_bindable, value))
    return value.value if isinstance(value, Enum) else value
