"""Scripted conversations for the demo's console. Their calls are real, and so are the figures that come of them."""

import asyncio
import dataclasses
import itertools
import random
import time
from decimal import Decimal

from .. import Plan, Step
from ..contract.principal import Context
from ..contract.tool import tool
from ..gate import Gate
from ..task import Task
from . import shop
from .payments import Payments
from .services import OrderId, Record, done

_STAFF = [dataclasses.replace(shop.AGENT, user=name) for name in ("alice", "dmitri", "mei", "omar", "yun")]
_REASONS = (
    "The parcel came late.",
    "包裹迟到了三天",
    "Wrong size.",
    "杯子到货时已经碎了",
    "Charged twice for delivery.",
)
_LARGE = (
    (1800, "Goodwill."),
    (560, "The parcel was lost."),
    (720, "发错了型号"),
    (800, "整套茶具到货时已经碎了"),
    (650, "The kettle leaks."),
)
_PURPOSE = "A customer asks for money back"
_LASTS = 4 * 3600


@tool(
    effect="write",
    permission="ticket:create",
    intent="all",
    resource="parcel:{order_id}",
    system="courier",
    owner="warehouse-team",
    business_id="id",
    settle=1,
    sla=2,
    examples=[{"order_id": "A1024"}],
)
def book_pickup(ctx: Context, order_id: OrderId) -> Record:
    """Send a courier to collect a return. Use it once the return is agreed. Do not use it to ask about a pickup."""
    booked = done(ctx, "pickup", "P", order_id=order_id)
    ctx.note(downstream_request_id=f"courier-{booked['id']}")
    # The courier has no way to look a booking up, so this one stays unknown until a person settles it.
    if order_id == "A1024":
        raise ConnectionResetError("The courier's gateway hung up before it answered.")
    return booked


class Traffic:
    """Plays customers' conversations through the gate, the same ones on every run."""

    def __init__(self, gate: Gate, payments: Payments) -> None:
        self._gate, self._payments = gate, payments
        self._random = random.Random(7)
        self._numbers = itertools.count(10_001)

    async def begin(self) -> None:
        """Something for every page."""
        for _ in range(20):
            await self._conversation()
        rejected, *approved, _, _ = [await self._large_refund(amount, reason) for amount, reason in _LARGE]
        await self._gate.reject(rejected, by=shop.SUPERVISOR, reason="We agreed on 800.")
        for approval_id in approved:
            await self._gate.approve(approval_id, by=shop.SUPERVISOR)
        # They would run by themselves in a moment, but the first page is to show them done.
        await self._gate.recover()
        task, _ = self._task("A customer returns a kettle")
        await task.call("get_order", {"order_id": "A1024"})
        await task.call("book_pickup", {"order_id": "A1024"})
        # Its message can't be recalled, so the declined charge leaves the plan half done.
        task, order_id = self._task("A customer orders a samovar")
        told = Step("notify", "notify_customer", {"order_id": order_id, "template": "confirmed"})
        charge = Step("charge", "charge_card", {"order_id": order_id, "amount": 2400}, needs=["notify"])
        await task.run(Plan("express-order", [told, charge]))

    async def go_on(self) -> None:
        """Until it is cancelled. New conversations stop after some hours, since the shop's records are in memory."""
        ends_at = time.monotonic() + _LASTS
        while True:
            await asyncio.sleep(self._random.uniform(0.5, 3))
            if time.monotonic() < ends_at:
                await self._conversation()
                if self._random.random() < 0.1 and len(await self._gate.approvals(state="pending")) < 2:
                    await self._large_refund(self._random.randrange(510, 1500, 10), self._random.choice(_REASONS))

    def _task(self, purpose: str, agent: str = "support-bot") -> tuple[Task, str]:
        """A new conversation, and the paid order that it is about."""
        number = next(self._numbers)
        self._payments.orders[order_id := f"A{number}"] = Decimal(2000)
        who = self._random.choice(_STAFF)
        return self._gate.task(f"chat-{number}", who, purpose, agent, "2026-03"), order_id

    async def _large_refund(self, amount: int, reason: str) -> str:
        """Returns the id of its request for approval."""
        task, order_id = self._task(_PURPOSE)
        await task.call("get_order", {"order_id": order_id})
        asked = await task.call("create_refund", {"order_id": order_id, "amount": amount, "reason": reason})
        return asked.approval_id or ""

    async def _conversation(self) -> None:
        chance, pick = self._random.random, self._random.choice
        if chance() < 0.2:
            task, _ = self._task("A customer places an order", "sales-bot")
            await task.run(shop.order_plan(pick(["teapot", "teapot", "kettle", "samovar"])))
            return
        task, order_id = self._task(_PURPOSE)
        await task.call("get_order", {"order_id": order_id})
        if chance() < 0.15:
            await task.call("get_order", {"order_id": pick(["B2048", "order 17"])})
        if chance() < 0.5:
            await task.call("list_tickets", {"limit": 5})
            await task.call("create_ticket", {"order_id": order_id, "topic": "damage", "details": pick(_REASONS)})
            return
        if (trouble := chance()) < 0.08:
            self._payments.lose_next_reply()
        elif trouble < 0.16:
            self._payments.answer_next(429)
        for _ in range(1 + (chance() < 0.3)):
            await task.call("create_refund", {"order_id": order_id, "amount": 5, "reason": pick(_REASONS)})
        if chance() < 0.3:
            await task.call("book_pickup", {"order_id": order_id})
