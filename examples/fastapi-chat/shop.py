"""The shop's tables, the tools that a model may use on them, and the gate in between."""

from typing import Annotated, Any

from callgate import Approval, Context, Declined, Gate
from callgate.integrations.sqlalchemy import Database
from pydantic import Field
from sqlalchemy import JSON, ForeignKey
from sqlalchemy.ext.asyncio import AsyncSession, async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Base(DeclarativeBase):
    pass


class Order(Base):
    __tablename__ = "orders"
    id: Mapped[int] = mapped_column(primary_key=True)
    customer: Mapped[str]
    item: Mapped[str]
    paid: Mapped[int]
    refunded: Mapped[int] = mapped_column(default=0)


class Refund(Base):
    __tablename__ = "refunds"
    id: Mapped[int] = mapped_column(primary_key=True)
    order_id: Mapped[int] = mapped_column(ForeignKey("orders.id"))
    amount: Mapped[int]
    reason: Mapped[str]


class Message(Base):
    """One message of a chat, as the model's API takes it."""

    __tablename__ = "messages"
    id: Mapped[int] = mapped_column(primary_key=True)
    user: Mapped[str]
    chat: Mapped[str] = mapped_column(index=True)
    body: Mapped[dict[str, Any]] = mapped_column(JSON)


engine = create_async_engine("sqlite+aiosqlite:///shop.db")
sessions = async_sessionmaker(engine, expire_on_commit=False)
db = Database(engine)


@db.tool(effect="read", permission="order:read")
async def get_order(session: AsyncSession, order_id: int) -> dict:
    """Show what was bought in an order, and how many yuan were paid and refunded."""
    order = await session.get_one(Order, order_id)
    return {"item": order.item, "paid": order.paid, "refunded": order.refunded}


# The refund is committed together with a row under the write's key, so it needs no lookup.
@db.tool(
    effect="irreversible",
    permission="refund:create",
    intent=("order_id", "amount"),
    resource="order:{order_id}",
    approval=Approval("refund:approve", when=lambda amount: amount > 500),
    business_id="refund_id",
)
async def create_refund(session: AsyncSession, order_id: int, amount: Annotated[int, Field(gt=0)], reason: str) -> dict:
    """Refund an order, in whole yuan. Use it when the customer wants money back."""
    order = await session.get_one(Order, order_id, with_for_update=True)
    if amount > order.paid - order.refunded:
        raise Declined("TOO_MUCH", f"Only {order.paid - order.refunded} yuan are left to refund.")
    order.refunded += amount
    refund = Refund(order_id=order_id, amount=amount, reason=reason)
    session.add(refund)
    await session.flush()
    return {"refund_id": refund.id, "order_id": order_id, "amount": amount}


@create_refund.preview
def describe_refund(order_id: int, amount: int) -> str:
    return f"Refund {amount} yuan of order {order_id}."


@get_order.authorize
@create_refund.authorize
async def is_own_order(ctx: Context, order_id: int) -> bool:
    async with sessions() as session:
        order = await session.get(Order, order_id)
    return order is not None and order.customer == ctx.principal.user


gate = Gate(
    [get_order, create_refund],
    store="sqlite:///gate.db",
    roles={"customer": {"order:read", "refund:create"}, "supervisor": {"refund:approve"}},
)
