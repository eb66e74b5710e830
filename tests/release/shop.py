"""The application whose stores are saved. Old stores hold its tools' names and arguments, so only add to it."""

import asyncio
from decimal import Decimal

from callgate import (
    Approval,
    Context,
    Declined,
    Gate,
    Limits,
    Plan,
    Principal,
    Quota,
    Retry,
    Step,
    ToolCall,
    Unavailable,
    tool,
)

SECRET = "the secret of the saved stores"
CENTURY = 100 * 365 * 86400
ALICE = Principal("alice", "acme", {"pay"})
BOSS = Principal("王经理", "acme", {"approve", "callgate:admin"})
PLAN = Plan(
    "both",
    [
        Step("small", "pay", {"order": "plan-1", "amount": 1}),
        Step("large", "pay", {"order": "plan-2", "amount": 900}, ["small"]),
    ],
)


class Bank:
    """While it is `faulty`, an order's name says what happens to its payment, and nothing can be looked up."""

    def __init__(self, books, *, faulty):
        self.books, self.faulty = books, faulty

    def orders(self):
        return sorted(row["order"] for row in self.books)


def tools():
    options = {"effect": "write", "permission": "pay", "intent": ("order", "amount"), "business_id": "order"}
    options |= {"resource": "order:{order}", "timeout": 10, "settle": 0, "retry": Retry(attempts=1, within=0)}

    async def book(ctx: Context, order: str, amount: Decimal, memo: str = "") -> dict:
        """Move money."""
        fault = order if ctx.deps.faulty else None
        if fault == "declined":
            raise Declined("NO_FUNDS", "余额不足")
        if fault == "unavailable":
            raise Unavailable
        ctx.deps.books.append({"order": order, "amount": str(amount), "key": ctx.idempotency_key})
        if fault == "lost":
            raise ConnectionResetError
        if fault == "running":
            await asyncio.Event().wait()
        return ctx.deps.books[-1]

    def find(ctx: Context):
        if ctx.deps.faulty:
            raise ConnectionError
        return next((row for row in ctx.deps.books if row["key"] == ctx.idempotency_key), None)

    approval = Approval("approve", when=lambda amount: amount > 500, ttl=CENTURY)
    pay = tool(name="pay", approval=approval, **options)(book)
    pay.lookup(find)
    pay.compensate(lambda order, amount: ToolCall("reverse", {"order": f"reverse {order}", "amount": amount}))
    transfer = tool(name="transfer", **options)(book)
    transfer.verify(lambda ctx: not ctx.deps.faulty)
    return [
        pay,
        transfer,
        tool(name="reverse", hidden=True, **options)(book),
        tool(name="gift", quota=Quota(calls=1, per=CENTURY), **options)(book),
        tool(name="retired", **options)(book),
    ]


def gate(url, bank):
    return Gate(tools(), url, secret=SECRET, deps=bank, limits=Limits(lease=1))


def payment(order, amount=50):
    return {"order": order, "amount": amount, "memo": "退款"}
