"""Is there a tool of this name?"""

from __future__ import annotations

from ..call.call import Call


async def check(call: Call) -> None:
    if call.named is None:
        raise call.engine.catalogue.unknown(call.proposal.name, call.origin, call.engine.controls)
    call.tool = call.named
