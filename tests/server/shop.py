"""The tools that the server's tests call. As an APP, its store and payment service come from the environment."""

import os
from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel

from callgate import Approval, Context, Declined, Gate, Sensitive, ToolCall, tool
from callgate.demo.payments import PaymentsClient

ROLES = {"agent": {"refund:create"}, "supervisor": {"refund:approve"}}


class Customer(BaseModel):
    name: str
    phone: Annotated[str, Sensitive]


@tool(effect="read", permission=None)
async def get_customer() -> Customer:
    """查询客户。"""
    return Customer(name="张三", phone="555-0142-77")


@tool(effect="read", permission=None)
async def echo(ctx: Context, number: int = 0, amount: Decimal | None = None) -> dict:
    """Say who is asking."""
    who = ctx.principal
    return {"number": number, "amount": amount, "task": ctx.task_id, "user": who.user, "tenant": who.tenant}


@tool(
    effect="write",
    permission="refund:create",
    intent=("order_id", "amount"),
    resource="order:{order_id}",
    system="payments",
    business_id="id",
    settle=0,
    approval=Approval("refund:approve", when=lambda amount: amount > 500),
)
def create_refund(ctx: Context, order_id: str, amount: Decimal, reason: str = "") -> dict:
    """Refund a paid order."""
    return {"id": ctx.deps.refund(order_id, amount, ctx.idempotency_key).id}


@tool(effect="irreversible", permission="refund:create", intent="all")
def close_order(ctx: Context, order_id: str) -> None:
    """Close an order, refunding its deposit."""
    ctx.deps.refund(order_id, 1, ctx.idempotency_key)


@tool(effect="write", permission="refund:create", intent="all")
async def hold(order_id: str) -> dict:
    """Put an order on hold."""
    return {"order_id": order_id}


@hold.compensate(tool="release")
def undo_hold(order_id: str) -> ToolCall:
    return ToolCall("release", {"order_id": order_id})


@tool(effect="write", permission="refund:create", intent="all")
async def release(order_id: str) -> None:
    """Take an order off hold."""
    if order_id == "stuck":
        raise Declined("STUCK", "It can't be released.")


TOOLS = [get_customer, echo, create_refund, close_order, hold, release]


def build(store, payments_url, tools=TOOLS, **options):
    return Gate(tools, store, roles=ROLES, deps=PaymentsClient(payments_url), **options)


def gate():
    return build(os.environ["SHOP_STORE"], os.environ["SHOP_PAYMENTS"])
