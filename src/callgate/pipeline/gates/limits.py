"""Do the tool's breaker, rate and concurrency leave room for one more attempt?"""

from __future__ import annotations

from ..call.call import Call


async def check(call: Call) -> None:
    throttles, tool = call.engine.throttles, call.tool
    if call.proposal.dry_run and tool.effect != "read":
        throttles.check(tool, take=False)
        return
    # A claim that loses a race comes back here, and is still the same attempt.
    if not call.rate_taken:
        throttles.check(tool, take=True)
        call.rate_taken = True
    call.slot = await throttles.enter(tool)
