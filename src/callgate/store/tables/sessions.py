"""Signing out of the console.

A session's holder is the API key, or the person at the OpenID Connect provider, that it began with. Each session
carries its holder's mark, and a new mark ends them all, in every process.
"""

from __future__ import annotations

import secrets

from ..sql import insert
from ..store import REPLACE_META, Store


async def mark(store: Store, holder: str) -> str:
    """The mark that a session of this holder must carry to be valid."""
    rows = await store.read("SELECT value FROM callgate_meta WHERE name = :name", name=f"sessions {holder}")
    return str(rows[0][0]) if rows else ""


async def end_all(store: Store, holder: str) -> None:
    """End every session of this holder."""
    row = {"name": f"sessions {holder}", "value": secrets.token_hex(8)}
    await store.commit([insert("callgate_meta", row, tail=REPLACE_META)])
