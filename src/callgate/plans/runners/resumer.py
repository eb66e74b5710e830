"""Recovery's part: finding the plans that can move and that nobody is driving."""

from __future__ import annotations

import asyncio
from typing import NamedTuple

from ...pipeline.runtime.engine import Engine
from ...store.audit import chain
from ...store.tables import plans, rests
from ..core.decision import decide
from ..stored import progress, rest
from ..stored.script import Script
from .embedded import Runner

_AT_ONCE = 16
_LONGEST_PAUSE = 4
"""In leases."""


class _Try(NamedTuple):
    board: int
    first: float
    next: float


class Resumer:
    def __init__(self, engine: Engine, runner: Runner) -> None:
        self._engine, self._runner = engine, runner
        self._tries: dict[str, _Try] = {}
        self._all_rested_at: str | None = None

    async def resume(self, wait: bool) -> None:
        """With `wait` someone has asked for this pass: it has no regard to backoff, and sees the plans to rest."""
        room, store = asyncio.Semaphore(_AT_ONCE), self._engine.store

        async def one(plan_id: str) -> None:
            async with room:
                await self._resume(plan_id, wait)

        # Whatever ends a plan's rest has an audit event.
        mark = await chain.quiet_at(store)
        if mark and mark == self._all_rested_at and not wait:
            return
        restless = await rests.restless(store, early=wait)
        self._all_rested_at = None if restless else mark
        found = [plan_id for plan_id, undriven in restless.items() if undriven]
        self._tries = {plan_id: self._tries[plan_id] for plan_id in self._tries.keys() & found}
        # One plan that can't be read holds up no other.
        for fault in await asyncio.gather(*map(one, found), return_exceptions=True):
            if fault:
                raise fault

    async def _resume(self, plan_id: str, wait: bool) -> None:
        engine = self._engine
        row = await plans.load(engine.store, plan_id)
        if row is None or row.state not in plans.UNFINISHED:
            return
        if (script := Script.of(engine.vault, row)).runs_on(engine):
            now = await progress.read(engine, row, script)
            if decide(now.board).state == row.state:
                await rest.note_if_resting(engine, now)
            elif wait or self._due(plan_id, hash(now.board)):
                await self._runner.drive(row, None, wait=wait)

    def _due(self, plan_id: str, board: int) -> bool:
        """A plan that keeps being turned away is tried ever less often, since each refusal is an audit event."""
        now, last = self._engine.clock.steady(), self._tries.get(plan_id)
        if last is None or last.board != board:
            last = _Try(board, now, now)
        if now < last.next:
            return False
        pause = min((now - last.first) / 2, _LONGEST_PAUSE * self._engine.limits.lease)
        self._tries[plan_id] = last._replace(next=now + pause)
        return True
