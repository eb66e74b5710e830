"""The demo's shop, and tools for the outcomes that it never has."""

from dataclasses import dataclass
from typing import Annotated

from callgate import Approval, Context, Gate, Retry, Sensitive, tool
from callgate.demo import shop
from callgate.demo.payments import PaymentsClient
from callgate.demo.records import Records
from callgate.demo.services import Services, payments

WRITE = {"effect": "write", "permission": None, "intent": "all", "business_id": "id", "resource": "order:{order_id}"}


@tool(**WRITE, settle=0)
def pay_blind(ctx: Context, order_id: str, amount: int):
    """It has no lookup, so only a person can settle it."""
    return payments(ctx).refund(order_id, amount, ctx.idempotency_key)


@tool(**WRITE, settle=0, retry=Retry(attempts=1, within=0))
def pay_traceable(ctx: Context, order_id: str, amount: int):
    """Its lookup can't tell until there is a file named `reachable`."""
    return payments(ctx).refund(order_id, amount, ctx.idempotency_key)


@pay_traceable.lookup
def find_payment(ctx: Context):
    with open("reachable"):
        return payments(ctx).find(ctx.idempotency_key)


@tool(**WRITE, approval=[Approval("refund:approve"), Approval("finance", count=2)])
def pay_large(ctx: Context, order_id: str, amount: int):
    """It needs three people."""
    return payments(ctx).refund(order_id, amount, ctx.idempotency_key)


@dataclass
class Echo:
    words: str
    pin: Annotated[str, Sensitive]
    user: str
    tenant: str


@tool(effect="read", permission=None)
def echo(ctx: Context, words: str = "", pin: Annotated[str, Sensitive] = "") -> Echo:
    """Says it back, and prints as it does so."""
    print("a tool's own print")
    return Echo(words, pin, ctx.principal.user, ctx.principal.tenant)


def build(payments_url, store):
    services = Services(PaymentsClient(payments_url), Records("back-office.db"))
    return Gate([*shop.TOOLS, pay_blind, pay_traceable, pay_large, echo], store, deps=services, roles=shop.ROLES)
