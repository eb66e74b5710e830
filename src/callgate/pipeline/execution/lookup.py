"""Asking a tool's lookup whether a write took effect."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Iterator, Sized
from numbers import Number

from ...contract.errors import StoreError
from ...contract.pacing import unhurried
from ...contract.sizes import loads_in_pieces
from ...protocol.execution import ExecutionRow
from ...protocol.reconcile import Finding
from ...store.tables import executions, outcomes, places
from ..call import hooks
from ..call.call import Call
from ..runtime.queues import Backoff


async def look_up(call: Call, write: ExecutionRow) -> tuple[Finding, object]:
    """With FOUND comes the write's result. It waits for any other lookup of the write to end first."""
    if call.tool._hooks.lookup:
        with contextlib.suppress(StoreError):
            async with sole_lookup(call, write) as ours:
                if ours:
                    return await ask_lookup(call, write)
    return Finding.CANT_TELL, None


@contextlib.asynccontextmanager
async def sole_lookup(call: Call, write: ExecutionRow) -> AsyncIterator[bool]:
    """Inside it, no other lookup of the write runs in any process. False if the one before took too long to end."""
    engine, name = call.engine, f"{places.LOCK}lookup {write.id}"
    give_up, pause = engine.clock.steady() + engine.limits.hook_timeout, Backoff(0.01, 0.2)
    while (held := await engine.holdings.lock(name)) is None:
        if engine.work.closing or engine.clock.steady() > give_up:
            break
        await engine.holdings.await_release(name, pause())
    try:
        yield held is not None
    finally:
        engine.holdings.release([held] if held else [])


async def ask_lookup(call: Call, write: ExecutionRow, *, fence: bool = False) -> tuple[Finding, object]:
    """For use inside `sole_lookup`. It takes no seat and none of the rate, and no breaker stops it."""
    hook = call.tool._fence if fence else call.tool._hooks.lookup
    if hook is None:
        return Finding.CANT_TELL, None
    before = call.before and await call.compute_from(call.before, loads_in_pieces, call.before)
    found, fault = await hooks.ask(call, hook, before, write)
    if fault is None and found is None:
        return Finding.NOT_THERE, None
    # A count of 0 or an empty list could be meant either way, and a wrong guess pays twice or never.
    if fault or isinstance(found, Iterator | BaseException) or _is_empty(found):
        hooks.broken(call, hook, found, fault)
        return Finding.CANT_TELL, None
    if await _is_anothers(call, write, found):
        # Such a lookup gives one match of several, so this write may be among the others, or may not.
        call.audit.fault("the lookup", LookupError("it found the business id of another execution"))
        return Finding.CANT_TELL, None
    return Finding.FOUND, found


async def _is_anothers(call: Call, write: ExecutionRow, found: object) -> bool:
    """Whether what was found is the effect of an earlier write with the same intent arguments."""
    # A tool with a fence finds its own row, by the write's key.
    if call.tool.business_id is None or call.tool._fence:
        return False
    answer, engine = await call.answer(found), call.engine
    if answer.business_id is None:
        return False
    # The ledger's column may hold the id masked.
    others = await executions.namesakes(engine.store, write, call.audit.business_id(answer.business_id) or "")
    async for other in unhurried(others):
        theirs = (await outcomes.opened(engine.vault, other)).answer
        if theirs is not None and theirs.business_id == answer.business_id:
            return True
    return False


def _is_empty(found: object) -> bool:
    return not len(found) if isinstance(found, Sized) else isinstance(found, Number) and not found
