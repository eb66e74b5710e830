"""Do the tool's business rules allow it?"""

from __future__ import annotations

from ..call import hooks
from ..call.call import Call


def declared(call: Call) -> bool:
    return bool(call.tool._hooks.rules)


async def check(call: Call) -> None:
    draft = None if call.tool.effect == "read" else call.draft
    # While the resource's revision stands, no write to it has been claimed since the rules last passed.
    if draft and draft.ruled_at and draft.ruled_at.revision == draft.view.revision:
        return
    for rule in call.tool._hooks.rules:
        await hooks.demand(call, rule, type(None))
    if draft:
        draft.ruled_at = draft.view
