"""Placing an order: four tools, the hidden ones that undo them, and the plan that joins them."""

from typing import Annotated, Any, Literal

from pydantic import Field

from .. import Plan, Step
from ..contract.errors import Declined
from ..contract.options import Approval, Quota
from ..contract.principal import Context
from ..contract.result import ToolCall
from ..contract.tool import AnyTool, tool
from .services import Money, OrderId, Record, department_letter, done, found, in_own_department

PRICES = {"teapot": 120, "kettle": 260, "samovar": 2400}
CARD_LIMIT = 2000
"""The card issuer declines any larger charge."""

Product = Annotated[Literal["teapot", "kettle", "samovar"], Field(description="What is bought.")]
Quantity = Annotated[int, Field(ge=1, le=4, description="How many.")]
RecordId = Annotated[str, Field(pattern=r"^[A-Z][0-9]{4,8}$", max_length=9, description="The id of what is undone.")]

_ORDERS: dict[str, Any] = {"system": "orders", "owner": "orders-team"}
_WAREHOUSE: dict[str, Any] = {"system": "warehouse", "owner": "warehouse-team"}
_CARDS: dict[str, Any] = {"system": "cards", "owner": "payments-team"}
_WRITE: dict[str, Any] = {"business_id": "id", "timeout": 5, "settle": 2, "sla": 1}
_ON_ORDER: dict[str, Any] = {**_WRITE, "resource": "order:{order_id}"}


@tool(
    effect="write",
    permission="order:create",
    intent=("product", "quantity"),
    examples=[{"product": "teapot", "quantity": 2}],
    **_ORDERS,
    **_WRITE,
)
def create_order(ctx: Context, product: Product, quantity: Quantity) -> Record:
    """Start a new purchase, and get its id and total price. Use it once the customer has chosen what to buy.
    Do not use it to change an existing order."""
    letter = department_letter(ctx) or "A"
    return done(ctx, "order", letter, product=product, quantity=quantity, total=PRICES[product] * quantity)


@tool(
    effect="write",
    permission="stock:reserve",
    intent=("order_id", "product"),
    examples=[{"order_id": "A1024", "product": "teapot", "quantity": 2}],
    **_WAREHOUSE,
    **_ON_ORDER,
)
def reserve_stock(ctx: Context, order_id: OrderId, product: Product, quantity: Quantity) -> Record:
    """Set goods aside in the warehouse, so that nobody else can buy them. Use it before taking payment.
    Do not use it merely to ask whether something is available."""
    return done(ctx, "reservation", "S", order_id=order_id, product=product, quantity=quantity)


@tool(
    effect="write",
    permission="card:charge",
    intent=("order_id",),
    quota=Quota(total=50_000, of="amount"),
    examples=[{"order_id": "A1024", "amount": 240}],
    **_CARDS,
    **_ON_ORDER,
)
def charge_card(ctx: Context, order_id: OrderId, amount: Money) -> Record:
    """Take payment from the customer's saved card, once for each order. Use it when the goods are reserved.
    Do not use it for an order that is paid already."""
    if amount > CARD_LIMIT:
        raise Declined("CARD_DECLINED", "The card issuer declined the charge.", "Ask for another way to pay.")
    return done(ctx, "charge", "C", order_id=order_id, amount=amount)


@tool(
    effect="irreversible",
    permission="customer:notify",
    intent=("order_id", "template"),
    approval=Approval("requester", allowance=Quota(calls=200)),
    quota=Quota(calls=1000),
    system="messaging",
    owner="support-team",
    examples=[{"order_id": "A1024", "template": "confirmed"}],
    **_ON_ORDER,
)
def notify_customer(
    ctx: Context,
    order_id: OrderId,
    template: Annotated[Literal["confirmed", "delayed"], Field(description="Which standard message to send.")],
) -> Record:
    """Text the buyer a standard message, which can't be recalled. Use it last, when all else has succeeded.
    Do not use it to reply within this conversation."""
    return done(ctx, "message", "M", order_id=order_id, template=template)


@tool(
    effect="write",
    permission="order:create",
    intent=("order_id",),
    hidden=True,
    examples=[{"order_id": "A1025"}],
    **_ORDERS,
    **_ON_ORDER,
)
def cancel_order(ctx: Context, order_id: OrderId) -> Record:
    """Call off a purchase that couldn't be completed. Do not use it once the goods have shipped."""
    return done(ctx, "cancellation", "X", order_id=order_id)


@tool(
    effect="write",
    permission="stock:reserve",
    intent=("reservation_id",),
    hidden=True,
    examples=[{"order_id": "A1024", "reservation_id": "S3002"}],
    **_WAREHOUSE,
    **_ON_ORDER,
)
def release_stock(ctx: Context, order_id: OrderId, reservation_id: RecordId) -> Record:
    """Put reserved goods back on the shelf. Do not use it for returns, which are inspected first."""
    return done(ctx, "release", "L", order_id=order_id, reservation_id=reservation_id)


@tool(
    effect="write",
    permission="card:charge",
    intent=("charge_id",),
    hidden=True,
    examples=[{"order_id": "A1024", "charge_id": "C3003"}],
    **_CARDS,
    **_ON_ORDER,
)
def void_charge(ctx: Context, order_id: OrderId, charge_id: RecordId) -> Record:
    """Withdraw a card payment before the bank has settled it. Do not use it to give back part of the money."""
    return done(ctx, "void", "V", order_id=order_id, charge_id=charge_id)


@create_order.compensate(tool="cancel_order")
def undo_order(result: Record) -> ToolCall:
    """An order is undone by cancelling it."""
    return ToolCall("cancel_order", {"order_id": result["id"]})


@reserve_stock.compensate(tool="release_stock")
def undo_reservation(order_id: str, result: Record) -> ToolCall:
    """A reservation is undone by releasing its stock."""
    return ToolCall("release_stock", {"order_id": order_id, "reservation_id": result["id"]})


@charge_card.compensate(tool="void_charge")
def undo_charge(order_id: str, result: Record) -> ToolCall:
    """A charge is undone by voiding it."""
    return ToolCall("void_charge", {"order_id": order_id, "charge_id": result["id"]})


@notify_customer.preview
def describe_message(order_id: str, template: str) -> str:
    """What a person is shown before the message is sent."""
    return f"Text the buyer of order {order_id} that it is {template}."


reserve_stock.authorize(in_own_department)
charge_card.authorize(in_own_department)
notify_customer.authorize(in_own_department)

create_order.lookup(lambda ctx: found(ctx, "order"))
reserve_stock.lookup(lambda ctx: found(ctx, "reservation"))
charge_card.lookup(lambda ctx: found(ctx, "charge"))
notify_customer.lookup(lambda ctx: found(ctx, "message"))
cancel_order.lookup(lambda ctx: found(ctx, "cancellation"))
release_stock.lookup(lambda ctx: found(ctx, "release"))
void_charge.lookup(lambda ctx: found(ctx, "void"))

TOOLS: list[AnyTool] = [
    create_order,
    reserve_stock,
    charge_card,
    notify_customer,
    cancel_order,
    release_stock,
    void_charge,
]


def order_plan(product: str = "teapot", quantity: int = 1, id: str = "place-order") -> Plan:
    """Create the order, reserve stock, charge, notify. A samovar is over the card's limit, so its charge fails."""
    goods = {"product": product, "quantity": quantity}
    order = {"order_id": {"$from": "order.id"}}
    return Plan(
        id,
        [
            Step("order", "create_order", goods),
            Step("stock", "reserve_stock", order | goods),
            Step("charge", "charge_card", order | {"amount": {"$from": "order.total"}}, needs=["stock"]),
            Step("notify", "notify_customer", order | {"template": "confirmed"}, needs=["charge"]),
        ],
    )
