"""The gate's feed of events, narrowed to those that one caller may see."""

from __future__ import annotations

import time
from typing import NamedTuple

from .. import AuditEvent
from ..gate import Gate

_SCANNED = 1000
_LONGEST_SCAN = 5.0


class Events(NamedTuple):
    """Part of the feed, the cursor that follows it, and whether there may be more to read without waiting."""

    items: list[AuditEvent]
    next: str | None
    more: bool


async def following(
    gate: Gate, after: str | None, wait: float, limit: int, *, tenant: str | None, user: str | None
) -> Events:
    """Up to `limit` events of this tenant and user, of which None means any. Other events don't end the wait."""
    began = time.monotonic()
    while True:
        page = await gate.events(after, max(began + wait - time.monotonic(), 0), limit=_SCANNED)
        places = [n for n, event in enumerate(page) if tenant in (None, event.tenant) and user in (None, event.user)]
        items = [page[place] for place in places[:limit]]
        if len(places) > limit:
            # Only the end of a page has a cursor, so read one that ends with the last event given.
            return Events(items, (await gate.events(after, limit=places[limit - 1] + 1)).next, more=True)
        more, after = len(page) == _SCANNED, page.next
        patience = max(wait, _LONGEST_SCAN) if more else wait
        if items or time.monotonic() - began >= patience:
            return Events(items, after, more)
