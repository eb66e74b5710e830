"""What the protocol needs to know of a tool."""

from __future__ import annotations

from typing import NamedTuple


class Policy(NamedTuple):
    """A tool's means of finding out what became of a write, and of sending it again. The defaults are a bare tool's."""

    has_lookup: bool = False
    miss_proves: bool = True
    """False for `settle="never"`: its lookup's "not there" proves nothing, however late."""
    sets_state: bool = False
    """`idempotent=True`: doing it twice is the same as once."""
    dedupes_for: float | None = None
    """`Keyed(ttl)`: for so many seconds the downstream drops a repeat of the same key."""
    timeout: float = 30
    verify_within: float = 86400
    repeat_window: float = 600
