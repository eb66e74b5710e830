"""The tools that are measured. They do nothing, so that all of a call's cost is the gate's."""

import os

from callgate import Context, Gate, Principal, tool

ALICE = Principal("alice", "acme", {"order:read", "refund:create"})
REFUND = {"effect": "write", "permission": "refund:create", "intent": ("order_id", "amount"), "business_id": "id"}


def arguments(name, *, times=1):
    """About 100 bytes of JSON, `times` over."""
    return {"order_id": name, "amount": 50, "reason": "The parcel came late. " * (1 + 5 * (times - 1))}


async def refund(order_id: str, amount: int, reason: str) -> dict:
    """Refund a paid order."""
    return {"id": order_id}


async def get_order(order_id: str) -> dict:
    """Look an order up."""
    return {"id": order_id, "status": "paid"}


read = tool(effect="read", permission="order:read")(get_order)
write = tool(**REFUND)(refund)
checked = tool(name="checked_refund", resource="order:{order_id}", settle=1, **REFUND)(refund)


@checked.rule
async def within_amount_paid(amount: int) -> None:
    pass


@checked.lookup
async def find_refund(ctx: Context) -> None:
    pass


TOOLS = [read, write, checked]


def gate():
    """For `callgate serve`."""
    return Gate(TOOLS, os.environ["BENCH_STORE"])
