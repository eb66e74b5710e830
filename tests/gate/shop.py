"""A refund tool over books that never dedupe, with faults on demand."""

import asyncio
import json
from decimal import Decimal

from callgate import Context, Principal, Retry, tool

ALICE = Principal("alice", tenant="acme", permissions={"refund"})
BOB = Principal("bob", tenant="acme", permissions={"refund"})
BOSS = Principal("boss", tenant="acme", permissions={"approve", "callgate:resolve"})
STRANGER = Principal("alice", tenant="other", permissions={"refund", "approve", "callgate:resolve"})
ADMIN = Principal("root", tenant="ops", permissions={"callgate:admin"})
FIFTY = {"order_id": "A1", "amount": 50, "reason": "late"}
QUICK = Retry(delay=0.001)


class Books:
    """Each of `faults` is for one request: an exception before the effect, "lose reply", or an Event to wait for."""

    def __init__(self):
        self.rows, self.faults, self.requests = [], [], []
        self.entered = asyncio.Event()

    @property
    def amounts(self):
        return [row["amount"] for row in self.rows]

    def find(self, ctx):
        return next((row for row in self.rows if row["key"] == ctx.idempotency_key), None)

    def tool(self, *, lookup=False, dedupes=False, **options):
        options = {
            "effect": "write",
            "permission": "refund",
            "intent": ("order_id", "amount"),
            "resource": "order:{order_id}",
            "business_id": "id",
            "retry": QUICK,
            "settle": 0.05,
            **options,
        }

        @tool(**options)
        async def refund(ctx: Context, order_id: str, amount: Decimal, reason: str = ""):
            """Refund an order."""
            self.requests.append(ctx)
            self.entered.set()
            fault = self.faults.pop(0) if self.faults else None
            if isinstance(fault, BaseException):
                raise fault
            if isinstance(fault, asyncio.Event):
                await fault.wait()
            if not (dedupes and self.find(ctx)):
                self.rows.append({"id": f"R{len(self.rows) + 1}", "amount": amount, "key": ctx.idempotency_key})
            if fault == "lose reply":
                raise ConnectionResetError("the reply was lost")
            return self.rows[-1]

        if lookup:
            refund.lookup(self.find)
        return refund


def reply(*calls):
    """A Chat reply with these (name, arguments) calls."""
    return {
        "role": "assistant",
        "tool_calls": [
            {"id": f"c{index}", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
            for index, (name, arguments) in enumerate(calls)
        ],
    }


def code(result):
    return result.error.code if result.error else result.status
