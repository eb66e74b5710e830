"""Work on a server's answer, which may be megabytes long."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from ...contract.pacing import paced_if
from ...contract.principal import Context
from ...contract.sizes import LARGE_ENCODED, is_large

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_LARGE_ANSWER = 1000
"""An expression that goes through a list takes a quarter of a millisecond for each row."""


async def on_answer(ctx: Context, answer: object, function: Callable[[*Ts], T], *args: *Ts) -> T:
    """Call a function whose work grows with this answer or body: at once, or beside the event loop if it is large."""
    large = len(answer) > LARGE_ENCODED if isinstance(answer, bytes) else is_large(answer, _LARGE_ANSWER)
    # A write that has been sent has a turn of its own, so that its outcome doesn't wait for its tenant's reads.
    whose = (ctx.idempotency_key,) if ctx.idempotency_key else (ctx.principal.tenant, ctx.principal.user)
    return await paced_if(large, whose, function, *args, urgent=True)
