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


async def within_amount_paid(amount: int) -> None:
    pass


async def find_refund(ctx: Context) -> None:
    pass


def typical(name, **options):
    """A write as most are declared: with a resource, a rule and a lookup."""
    made = tool(name=name, resource="order:{order_id}", settle=1, **REFUND, **options)(refund)
    made.rule(within_amount_paid)
    made.lookup(find_refund)
    return made


TOOLS = [
    tool(effect="read", permission="order:read")(get_order),
    typical("refund"),
    tool(name="bare_refund", **REFUND)(refund),
    # Neither limit is ever reached, so these show what keeping it costs.
    typical("rated_refund", rate="5000/second"),
    typical("seated_refund", concurrency=100),
]


def gate():
    """For `callgate serve`."""
    return Gate(TOOLS, os.environ["BENCH_STORE"])
