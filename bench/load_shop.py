"""The gate that each replica of the load run serves."""

import asyncio
import os

from callgate import Context, Gate, Limits, tool
from callgate.demo.payments import PaymentsClient

# Reasons that make a first attempt hang, so that each kill is sure to catch a write on both sides of its effect.
HANG_BEFORE, HANG_AFTER = "hang before paying", "hang after paying"


@tool(
    effect="write",
    permission="refund:create",
    intent=("order_id", "amount"),
    resource="order:{order_id}",
    business_id="id",
    timeout=4,
    settle=2,
    breaker=False,
)
async def create_refund(ctx: Context, order_id: str, amount: int, reason: str) -> dict:
    """Refund a paid order."""
    hangs = reason if ctx.attempt == 1 else None
    if hangs == HANG_BEFORE:
        await asyncio.Event().wait()
    refund = await asyncio.to_thread(ctx.deps.refund, order_id, amount, ctx.idempotency_key)
    if hangs == HANG_AFTER:
        await asyncio.Event().wait()
    return {"id": refund.id}


@create_refund.lookup
def find_refund(ctx: Context) -> dict | None:
    refund = ctx.deps.find(ctx.idempotency_key)
    return refund and {"id": refund.id}


def gate():
    payments = PaymentsClient(os.environ["LOAD_PAYMENTS"])
    # The clients repeat a call until it succeeds, which is what the loop guard is there to stop.
    return Gate([create_refund], os.environ["LOAD_STORE"], deps=payments, limits=Limits(lease=2, same_error=1000))
