"""The audit trail as a feed: every event once, whichever process stored it.

Ids won't do as its order. They come from each process's clock, and an event can be stored after one with a later id.
The chain's links do: they are committed one after another, each with all its events. So the feed goes by link, and
within a link by id.
"""

from __future__ import annotations

import asyncio
import logging
import time
from typing import NamedTuple

from ...contract.pacing import unhurried
from ..pages import Page, checked_limit
from ..sql import Row
from ..store import Store
from ..vault import Vault
from . import chain
from .events import COLUMNS, AuditEvent, EventRow, public

log = logging.getLogger("callgate")

_POLL = 0.1
_FOLLOWING = f"""SELECT link, {COLUMNS} FROM callgate_audit_events
    WHERE link >= :link AND (link > :link OR id > :id) ORDER BY link, id LIMIT :limit"""
_NEWER_LINK = "SELECT 1 FROM callgate_audit_links WHERE number > :link LIMIT 1"
_STILL_THERE = "SELECT 1 FROM callgate_audit_events WHERE link + 0 = :link AND id = :id"


class _Place(NamedTuple):
    """The last event that a reader has had, and its link. Link 0 is the beginning."""

    link: int = 0
    event_id: str = ""

    def cursor(self, vault: Vault) -> str:
        """It is signed, so that another store's cursor is refused rather than taken for a place in this one."""
        text = f"{self.link}.{self.event_id}"
        return f"{text}.{vault.hash('feed', text)[:12]}"


async def following(store: Store, after: str | None, wait: float = 0, limit: int = 1000) -> Page[AuditEvent]:
    """The events after a cursor, or from the beginning. If there are none, wait up to `wait` seconds for some.

    Raises ValueError for a cursor that this store didn't give, or gave before it was put back to an earlier state.
    """
    limit = checked_limit(limit)
    if not isinstance(wait, int | float) or not wait >= 0:
        raise ValueError(f"wait must be 0 or more seconds, not {wait!r}.")
    give_up = time.monotonic() + wait
    place = _Place() if after is None else _place(store.vault, after)
    await _check(store, place)
    await chain.extend(store)
    rows = await _after(store, place, limit)
    while not rows and (left := give_up - time.monotonic()) > 0:
        await asyncio.sleep(min(left, _POLL))
        await chain.extend(store)
        # The place is at the end of its link, so only a new link can bring more. That is much cheaper to ask.
        if await store.read(_NEWER_LINK, link=place.link):
            rows = await _after(store, place, limit)
    if rows:
        place = _Place(link=rows[-1][0], event_id=rows[-1][1])
    return Page([public(EventRow._make(row[1:])) async for row in unhurried(rows)], place.cursor(store.vault))


async def _after(store: Store, place: _Place, limit: int) -> list[Row]:
    return await store.read(_FOLLOWING, long=True, link=place.link, id=place.event_id, limit=limit)


def _place(vault: Vault, cursor: object) -> _Place:
    match str(cursor).split("."):
        case [link, event_id, _] if link.isdecimal() and len(link) < 20:
            if (place := _Place(int(link), event_id)).cursor(vault) == cursor:
                return place
    raise ValueError("after is not a cursor of this store's feed. Pass the `next` of its last page, or None to begin.")


async def _check(store: Store, place: _Place) -> None:
    """Make sure that going on from this place skips nothing that the store has."""
    is_there = not place.link or await store.read(_STILL_THERE, link=place.link, id=place.event_id)
    # Read second, so that it covers a purge that has just removed the event.
    purged = await chain.last_purged(store)
    if not is_there and place.link > purged:
        raise ValueError(
            "This cursor's event is no longer in the audit trail, and wasn't purged: the store has been put back to "
            "an earlier state. Pass after=None to read the feed from its beginning."
        )
    if 0 < place.link < purged:
        log.warning("Audit events were purged before the feed's reader had them. It goes on with what is left.")
