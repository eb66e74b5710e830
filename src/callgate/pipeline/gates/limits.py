"""Do the tool's breaker, threads, rate and concurrency leave room for one more attempt?"""

from __future__ import annotations

from ..call.call import Call


async def check(call: Call) -> None:
    throttles, tool = call.engine.throttles, call.tool
    if call.proposal.dry_run and tool.effect != "read":
        await throttles.check(tool)
        return
    # A claim that loses a race comes back here, and is still the same attempt.
    call.slot = await throttles.enter(tool, takes_rate=not call.rate_taken)
    call.rate_taken = True
