"""Signing out of the console. A session carries its key's mark, and a new mark ends them all, in every process."""

from __future__ import annotations

import secrets

from ..sql import insert
from ..store import Store


async def mark(store: Store, key_id: str) -> str:
    """The mark that a session of this API key must carry to be valid."""
    rows = await store.read("SELECT value FROM callgate_meta WHERE name = :name", name=f"sessions {key_id}")
    return str(rows[0][0]) if rows else ""


async def end_all(store: Store, key_id: str) -> None:
    """End every session that began with this API key."""
    row = {"name": f"sessions {key_id}", "value": secrets.token_hex(8)}
    await store.commit([insert("callgate_meta", row, tail="ON CONFLICT (name) DO UPDATE SET value = excluded.value")])
