"""Is an identical write of this process about to take the last of a limit?

If so this one waits until that has been claimed, and is then answered from it rather than refused because of it.
"""

from __future__ import annotations

from ...contract.refusals import Refusal, refusal
from ..call.call import Call
from .check import LOOK_AGAIN, LookAgain


def contended(call: Call) -> bool:
    return call.engine.throttles.binds(call.tool) and not call.proposal.dry_run


async def check(call: Call) -> LookAgain | None:
    return await take_turn(call, call.draft.keys.key + " claim", call.tool.timeout)


async def take_turn(call: Call, queue: str, timeout: float) -> LookAgain | None:
    """The write keeps its turn until it has been claimed or answered."""
    draft = call.draft
    if queue in draft.turns:
        return None
    # Nobody waits for a quota behind a call that is itself waiting for something else.
    draft.turns.leave(draft.quota_queue)
    waits = queue in call.engine.queues
    if not await draft.turns.take(queue, timeout):
        raise busy()
    return LOOK_AGAIN if waits else None


def busy() -> Refusal:
    return refusal("RESOURCE_BUSY", "Another write to the same thing is still running.", retry_after=1)
