"""Work on a server's answer, which may be megabytes long."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from ...contract.pacing import Whose, paced_if
from ...contract.principal import Context
from ...contract.sizes import is_large

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_LARGE_ANSWER = 1000
"""An expression that goes through a list takes a quarter of a millisecond for each row."""


def turn_of(ctx: Context) -> Whose:
    """A write that has been sent has a turn of its own, so that its outcome doesn't wait for its tenant's reads."""
    return (ctx.idempotency_key,) if ctx.idempotency_key else (ctx.principal.tenant, ctx.principal.user)


async def on_answer(ctx: Context, answer: object, function: Callable[[*Ts], T], *args: *Ts) -> T:
    """Call a function whose work grows with this answer: at once, or beside the event loop if that is large."""
    return await paced_if(is_large(answer, _LARGE_ANSWER), turn_of(ctx), function, *args)
