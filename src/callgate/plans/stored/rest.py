"""Noting that a plan waits only for people, so that it costs nothing until one of them acts."""

from __future__ import annotations

import contextlib

from ...contract.errors import StoreError
from ...pipeline.runtime.engine import Engine
from ...store.sql import Conflict
from ...store.tables import plans, rests
from ..core.decision import Mark, decide
from .progress import Progress


async def note_if_resting(engine: Engine, now: Progress) -> None:
    """It only saves work, so a store that fails here is no error."""
    row = now.row
    if row.state not in plans.UNFINISHED or decide(now.board).state != row.state:
        return
    # An unsettled write can become a person's business by time alone, and another plan can stop relying on this one.
    if now.relied_on or any(Mark.UNSETTLED in (node.mark, node.undo) for node in now.board.nodes):
        return
    watched = {write.id: write.revision for write in now.writes.values()} | dict.fromkeys(now.awaited, rests.PENDING)
    with contextlib.suppress(StoreError, Conflict):
        await engine.store.commit(rests.put(row, watched), durable=False)
