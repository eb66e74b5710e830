"""Paying a customer's costs into a bank account, which the model mustn't make up or take from a ticket."""

from typing import Annotated

from pydantic import Field

from ..contract.options import Approval, Quota
from ..contract.principal import Context
from ..contract.tool import AnyTool, tool
from .services import Money, OrderId, Record, done, found, in_own_department

Account = Annotated[str, Field(pattern=r"^ACC-[0-9]{4}$", max_length=8, description="The bank account's id.")]
_SAVED = {"A1024": ["ACC-7310"], "A1025": ["ACC-5182", "ACC-5183"]}


@tool(
    effect="read",
    permission="refund:create",
    system="bank",
    owner="payments-team",
    timeout=5,
    sla=0.5,
    examples=[{"order_id": "A1024"}],
)
def list_accounts(order_id: OrderId) -> list[Record]:
    """List the bank accounts that a buyer has saved. Use it to learn where a transfer can go.
    Do not use it to see how much was paid: that is get_order."""
    return [{"account": account} for account in _SAVED.get(order_id, [])]


@tool(
    effect="irreversible",
    permission="refund:create",
    intent=("order_id", "amount"),
    resource="order:{order_id}",
    sourced={"account": ("list_accounts", "user")},
    approval=Approval("refund:approve", when=lambda amount: amount > 100),
    quota=Quota(total=2000, of="amount"),
    business_id="id",
    system="bank",
    owner="payments-team",
    timeout=5,
    settle=2,
    sla=1,
    examples=[{"order_id": "A1024", "account": "ACC-7310", "amount": 12}],
)
def pay_postage(ctx: Context, order_id: OrderId, account: Account, amount: Money) -> Record:
    """Transfer what a buyer has spent on return postage to their bank account; more than 100 waits for a supervisor.
    Do not use it for the price of the goods: that is create_refund."""
    return done(ctx, "transfer", "W", order_id=order_id, account=account, amount=amount)


@pay_postage.preview
def describe_transfer(order_id: str, account: str, amount: object) -> str:
    """What an approver is shown."""
    return f"Transfer {amount} to {account}, for the return postage of order {order_id}."


list_accounts.authorize(in_own_department)
pay_postage.authorize(in_own_department)
pay_postage.lookup(lambda ctx: found(ctx, "transfer"))

TOOLS: list[AnyTool] = [list_accounts, pay_postage]
