"""The gate that `callgate mcp` serves in tests. It works in the current folder, and `paid` records its effects."""

import os
import sys
import time
from decimal import Decimal
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel

from callgate import Approval, Context, Gate, Keyed, Sensitive, tool


class Card(BaseModel):
    holder: str
    number: Annotated[str, Sensitive]


def pay(amount: Decimal) -> dict:
    with open("paid", "a") as books:
        print(amount, file=books)
    while Path("hold").exists():
        time.sleep(0.02)
    return {"id": f"R{amount}"}


@tool(effect="read", permission=None)
def whoami(ctx: Context) -> list:
    """Misbehaves as tools do, by using the streams that the protocol needs."""
    print("printed")
    os.write(1, b"written\n")
    return [ctx.principal.user, ctx.principal.tenant, ctx.task_id, sys.stdin.read()]


@tool(effect="read", permission="pay")
def card() -> Card:
    return Card(holder="张伟", number="open-sesame")


def gate():
    facts = {"permission": "pay", "intent": "all", "business_id": "id"}
    tools = [
        whoami,
        card,
        tool(name="credit", effect="write", **facts)(pay),
        tool(name="set_limit", effect="write", idempotent=True, **facts)(pay),
        tool(name="charge", effect="write", idempotent=Keyed(), **facts)(pay),
        tool(name="refund", effect="irreversible", **facts)(pay),
        tool(name="wire", effect="write", approval=Approval("boss"), **facts)(pay),
        tool(name="payout", effect="write", approval=[Approval("boss"), Approval("requester")], **facts)(pay),
        tool(name="audit_books", effect="write", **facts | {"permission": "audit"})(pay),
    ]
    print("printed while loading")
    return Gate(tools, "sqlite:///gate.db", roles={"clerk": ["pay"]}, plan_tool=True)
