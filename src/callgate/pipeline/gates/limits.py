"""Do the tool's breaker, threads, rate and concurrency leave room for one more attempt?"""

from __future__ import annotations

from ...contract.refusals import Refusal
from ..call.call import Call
from ..call.kinds import Kind
from .check import LOOK_AGAIN, LookAgain


async def check(call: Call) -> LookAgain | None:
    throttles, tool = call.engine.throttles, call.tool
    if call.proposal.dry_run and tool.effect != "read":
        await throttles.check(tool)
        return None
    is_new_write = tool.effect != "read" and call.proposal.kind not in (Kind.RESEND, Kind.PLAN_RESEND)
    key = call.draft.keys.key if is_new_write else ""
    try:
        # A claim that loses a race comes back here, and is still the same attempt.
        call.slot = await throttles.enter(tool, takes_rate=not call.rate_taken, key=key)
    except Refusal as refused:
        if not (key and refused.error.code == "RATE_LIMITED" and await _twin_is_claiming(call, key)):
            raise
        await call.engine.work.pause(call.draft.poll())
        return LOOK_AGAIN
    call.rate_taken = True
    return None


async def _twin_is_claiming(call: Call, key: str) -> bool:
    """Whether an identical write of another process has just taken of the rate. Its execution will be the answer."""
    if call.rate_taken or call.engine.work.closing:
        return False
    taken_at, latest = await call.engine.throttles.just_taken(call.tool, key), call.draft.view.by_key
    return taken_at is not None and (latest is None or latest.started_at < taken_at - 0.001)
