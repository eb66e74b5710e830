"""The tools of the shop's support desk: orders, refunds and tickets."""

from decimal import Decimal
from typing import Annotated, Literal
from urllib.error import HTTPError, URLError

from pydantic import Field

from ..contract.errors import Declined, Unavailable
from ..contract.options import Approval, Quota
from ..contract.principal import Context
from ..contract.tool import AnyTool, tool
from .payments import Refund
from .services import Money, OrderId, Record, done, found, in_own_department, payments, records, shown


def _refundable(ctx: Context, order_id: str) -> Decimal:
    try:
        return payments(ctx).refundable(order_id)
    except HTTPError as error:
        if error.code == 404:
            raise Declined("ORDER_NOT_FOUND", "No paid order has that id.", "Ask the customer for the id.") from None
        raise


@tool(
    effect="read",
    permission="order:read",
    system="payments",
    owner="payments-team",
    timeout=5,
    sla=0.5,
    examples=[{"order_id": "A1024"}],
)
def get_order(ctx: Context, order_id: OrderId) -> Record:
    """Show an order's status and how much of its payment is left to give back. Use it before promising a customer
    anything. Do not use it to find complaints: that is list_tickets."""
    if records(ctx).find("order", id=order_id) is None:
        return {"order_id": order_id, "status": "paid", "refundable": _refundable(ctx, order_id)}
    cancelled = records(ctx).find("cancellation", order_id=order_id)
    return {"order_id": order_id, "status": "cancelled" if cancelled else "placed", "refundable": Decimal(0)}


@tool(
    effect="irreversible",
    permission="refund:create",
    intent=("order_id", "amount"),
    resource="order:{order_id}",
    approval=Approval(
        "refund:approve",
        when=lambda amount: amount > 500,
        allowance=Quota(total=2000, of="amount"),
        editable=("amount",),
    ),
    quota=Quota(total=20_000, of="amount"),
    business_id="id",
    system="payments",
    owner="payments-team",
    timeout=5,
    settle=2,
    sla=1,
    examples=[{"order_id": "A1024", "amount": 50, "reason": "The parcel came late."}],
)
def create_refund(
    ctx: Context,
    order_id: OrderId,
    amount: Money,
    reason: Annotated[str, Field(min_length=1, max_length=200, description="Why, in the customer's words.")],
) -> Refund:
    """Refund all or part of a paid order. Use it when the customer wants money back; more than 500 waits for a
    supervisor. Do not use it for an unpaid order, or to check on an earlier refund."""
    try:
        return payments(ctx).refund(order_id, amount, reference=ctx.idempotency_key)
    except URLError as error:
        # Only these prove that nothing was paid. Any other error leaves the outcome unknown.
        status = getattr(error, "code", None)
        if status == 429 or isinstance(error.reason, ConnectionRefusedError):
            raise Unavailable from error
        if status in (400, 404):
            raise Declined("REFUND_REFUSED", "The payment service refused the refund.") from error
        raise


@create_refund.rule
def within_amount_paid(ctx: Context, order_id: str, amount: Decimal) -> None:
    """Decline a refund of more than is left on the order."""
    if amount > (left := _refundable(ctx, order_id)):
        raise Declined("AMOUNT_EXCEEDED", f"Only {left} is left to refund.", "Offer no more than that.")


@create_refund.preview
def describe_refund(ctx: Context, order_id: str, amount: Decimal) -> str:
    """What an approver is shown."""
    return f"Refund {amount:.2f} of the {_refundable(ctx, order_id):.2f} left on order {order_id}."


@create_refund.lookup
def find_refund(ctx: Context) -> Refund | None:
    """The refund that this write made, found by the key that was sent as its reference."""
    return payments(ctx).find(ctx.idempotency_key)


@tool(
    effect="write",
    permission="ticket:create",
    intent=("order_id", "topic"),
    resource="tickets:{order_id}",
    business_id="id",
    system="helpdesk",
    owner="support-team",
    timeout=5,
    settle=2,
    sla=1,
    examples=[{"order_id": "A1024", "topic": "damage", "details": "杯子到货时已经碎了。"}],
)
def create_ticket(
    ctx: Context,
    order_id: OrderId,
    topic: Annotated[Literal["delivery", "damage", "billing", "other"], Field(description="What it is about.")],
    details: Annotated[str, Field(min_length=1, max_length=2000, description="What a colleague needs to know.")],
) -> Record:
    """Open a helpdesk ticket, so that a colleague follows up on a problem that you can't solve. Do not use it when
    a refund settles the matter, or when the problem has a ticket already."""
    return done(ctx, "ticket", "T", order_id=order_id, topic=topic, details=details)


@create_ticket.lookup
def find_ticket(ctx: Context) -> Record | None:
    """The helpdesk ticket that this write opened, if it did."""
    return found(ctx, "ticket")


@tool(
    effect="read",
    permission="ticket:read",
    untrusted=("details",),
    system="helpdesk",
    owner="support-team",
    timeout=5,
    sla=0.5,
    examples=[{"limit": 5}],
)
def list_tickets(
    ctx: Context, limit: Annotated[int, Field(ge=1, le=50, description="How many of the latest to search.")] = 20
) -> list[Record]:
    """List your department's latest complaints, newest first. Use it to see what has been reported so far.
    Do not use it to learn an order's status or balance: that is get_order."""
    return [shown(ticket) for ticket in reversed(records(ctx).all("ticket")[-limit:])]


@list_tickets.visible
def own_department_only(ctx: Context, row: Record) -> bool:
    """Show only the rows about orders of the caller's department."""
    return in_own_department(ctx, row["order_id"])


get_order.authorize(in_own_department)
create_refund.authorize(in_own_department)
create_ticket.authorize(in_own_department)

TOOLS: list[AnyTool] = [get_order, create_refund, create_ticket, list_tickets]
