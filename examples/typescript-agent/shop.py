"""The tools that `callgate serve` offers to the agent."""

import os
from typing import Annotated

from callgate import Context, Gate, tool
from pydantic import Field

bank: list[dict] = []  # This stands in for a payment service that pays every request, and loses its reply.


@tool(
    effect="irreversible",
    permission="refund:create",
    intent=("order_id", "amount"),
    resource="order:{order_id}",
    approval=None,
    business_id="id",
    settle=2,
)
def create_refund(ctx: Context, order_id: str, amount: Annotated[int, Field(gt=0, le=500)], reason: str) -> dict:
    """Refund a paid order, in whole yuan. Use it when the customer wants money back."""
    bank.append({"id": f"R{len(bank) + 1}", "order_id": order_id, "amount": amount, "reference": ctx.idempotency_key})
    raise TimeoutError("no reply from the bank")


@create_refund.lookup
def find_refund(ctx: Context) -> dict | None:
    return next((paid for paid in bank if paid["reference"] == ctx.idempotency_key), None)


@tool(effect="read", permission="refund:read")
def list_refunds(order_id: str) -> list[dict]:
    """List the refunds that the bank has paid for an order."""
    return [{"id": paid["id"], "amount": paid["amount"]} for paid in bank if paid["order_id"] == order_id]


store = os.environ.get("GATE_STORE", "sqlite:///gate.db")
gate = Gate([create_refund, list_refunds], store=store, roles={"agent": {"refund:create", "refund:read"}})
