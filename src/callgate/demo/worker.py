"""A worker process for the demo to kill. It reads one job from standard input, and makes that refund."""

import asyncio
import json
import sys
import uuid
from decimal import Decimal
from typing import Any

from ..contract.options import Limits
from ..contract.principal import Context
from . import shop
from .payments import PaymentsClient, Refund
from .records import Records
from .services import Services
from .support import create_refund

# A short lease, so that nobody waits long to see a death noticed.
LIMITS = Limits(lease=1)


def refund_unguarded(payments_url: str, arguments: dict[str, Any]) -> Refund:
    """The very same function, called the way an agent loop without Callgate would."""
    services = Services(PaymentsClient(payments_url), Records())
    ctx = Context(principal=shop.AGENT, idempotency_key=uuid.uuid4().hex, deps=services)
    return create_refund(ctx, arguments["order_id"], Decimal(arguments["amount"]), arguments["reason"])


async def _work(job: dict[str, Any]) -> None:
    if job["store"] is None:
        refund_unguarded(job["payments"], job["arguments"])
        return
    async with shop.build(job["payments"], job["store"], secret=job["secret"], limits=LIMITS) as gate:
        await gate.task(job["task"], shop.AGENT, agent="scripted").call("create_refund", job["arguments"])


if __name__ == "__main__" and (line := sys.stdin.readline()):
    asyncio.run(_work(json.loads(line)))
