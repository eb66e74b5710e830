"""Recovery's part: finding the plans that can move and that nobody is driving."""

from __future__ import annotations

import asyncio
from typing import NamedTuple

from ...pipeline.runtime.engine import Engine
from ...store.tables import plans
from ..core.decision import decide
from ..stored import progress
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

    async def resume(self, wait: bool) -> None:
        """With `wait` someone has asked for this pass: it has no regard to backoff, and sees the plans to rest."""
        room = asyncio.Semaphore(_AT_ONCE)

        async def one(plan_id: str) -> None:
            async with room:
                await self._resume(plan_id, wait)

        found = await plans.undriven(self._engine.store, early=wait)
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
            board = (await progress.read(engine, row, script)).board
            if decide(board).state != row.state and (wait or self._due(plan_id, hash(board))):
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
