"""What a store says of its own condition. Nothing here writes."""

from __future__ import annotations

from typing import NamedTuple

from .ids import microseconds
from .store import Store


class Durability(NamedTuple):
    """PostgreSQL's settings as the gate's role has them, and its standbys."""

    fsync: str
    full_page_writes: str
    synchronous_commit: str
    synchronous_standby_names: str
    transaction_read_only: str
    standbys: int
    """How many are connected, not counting logical subscribers."""
    unlogged_tables: int


async def durability(store: Store) -> Durability:
    """Only for PostgreSQL. On SQLite the driver makes its own settings."""
    settings = ", ".join(f"current_setting('{name}')" for name in Durability._fields[:5])
    standbys = """SELECT count(*) FROM pg_stat_replication WHERE pid NOT IN (
        SELECT active_pid FROM pg_replication_slots WHERE slot_type = 'logical' AND active)"""
    unlogged = """SELECT count(*) FROM pg_class WHERE relpersistence = 'u' AND relkind = 'r'
        AND starts_with(relname, 'callgate_') AND pg_table_is_visible(oid)"""
    (row,) = await store.read(f"SELECT {settings}, ({standbys}), ({unlogged})")
    return Durability._make(row)


async def unchained(store: Store) -> tuple[int, float]:
    """How many audit events wait to be chained, and the age of the oldest in seconds."""
    sql = "SELECT count(*), min(id), {now} FROM callgate_audit_inbox"
    ((count, oldest, now),) = await store.read(sql, long=True)
    return count, max(now - microseconds(oldest) / 1e6, 0.0) if oldest else 0.0
