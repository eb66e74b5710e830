"""Is the model going round in circles, or has its task used up its calls?"""

from __future__ import annotations

from ..call.call import Call


def first_try(call: Call) -> bool:
    """A call that has passed once isn't stopped halfway. Its retries are counted apart."""
    return not call.budget_checked


async def check(call: Call) -> None:
    if not call.guesses:
        await call.memory.refresh(call.engine.store)
    call.memory.check(call.number, call.identity, call.tool_identity)
    call.budget_checked = not call.guesses
