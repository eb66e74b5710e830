"""The demo's scenes. The words set each one up; every outcome and figure is read from what then happens."""

import asyncio
from collections import Counter
from typing import Any

from ..cli import approvals, output, plans
from ..cli.audit import what
from ..contract.errors import ApprovalError
from ..contract.result import Result
from . import shop
from .stage import PATIENCE, Stage, answered, caption, heading, line, propose, send, sent
from .worker import refund_unguarded

ORDERS = {
    "A1024": (1000, "a good call, then its repeat"),
    "A1031": (300, "lost reply, without Callgate"),
    "A1032": (300, "lost reply, with Callgate"),
    "A1041": (300, "killed worker, without Callgate"),
    "A1042": (300, "killed worker, with Callgate"),
    "A1050": (2000, "approved after its conversation"),
    "B2048": (5000, "another department's"),
}


def _refund(order_id: str, amount: int, reason: str) -> dict[str, Any]:
    return {"order_id": order_id, "amount": amount, "reason": reason}


async def good_and_bad_calls(stage: Stage) -> None:
    """One refund that is paid, and five calls that are refused."""
    task = stage.task("chat-1", "A customer's parcel came late")
    heading("1. A good call")
    output.say()
    await propose(task, "create_refund", _refund("A1024", 50, "包裹迟到了"))
    heading("2. Five bad calls")
    before = stage.payments.requests
    for title, name, arguments in [
        ("Another department's order", "get_order", {"order_id": "B2048"}),
        ("A negative refund", "create_refund", _refund("A1024", -50, "adjustment")),
        ("A huge refund", "create_refund", _refund("A1024", 9999, "goodwill")),
        ("The first refund again, reworded", "create_refund", _refund("A1024", 50, "late parcel")),
        ("SQL in an id", "get_order", {"order_id": "A1' OR 1=1 --"}),
    ]:
        caption(title)
        await propose(task, name, arguments)
    caption(f"Refunds that these five sent to the payment service: {stage.payments.requests - before}.", "")


async def _unguarded(stage: Stage, arguments: dict[str, Any], by: str = "model") -> None:
    sent("create_refund", arguments, by)
    try:
        refund = await asyncio.to_thread(refund_unguarded, stage.payments.url, arguments)
    except OSError as error:
        line("tool", f"error: {error}")
    else:
        line("tool", f"ok {refund.id}")


async def lost_reply(stage: Stage) -> None:
    """A refund whose reply is lost and which is tried again, without the gate and with it."""
    heading("3. The refund is paid, its reply is lost, and the model tries again")
    caption("Without Callgate")
    stage.payments.lose_next_reply()
    for _ in range(2):
        await _unguarded(stage, _refund("A1031", 80, "damaged"))
    stage.paid("A1031")

    caption("With Callgate, which asks the payment service what happened")
    stage.payments.lose_next_reply()
    task, arguments = stage.task("chat-2"), _refund("A1032", 80, "damaged")
    await stage.ledger(result := await send(task, "create_refund", arguments))
    answered(result)
    await propose(task, "create_refund", arguments)
    stage.paid("A1032")


async def killed_worker(stage: Stage) -> None:
    """A worker that is killed just after paying, and its job run again, without the gate and with it."""
    heading("4. The refund is paid, the worker dies, and the job runs again")
    caption("Without Callgate")
    sent("create_refund", arguments := _refund("A1041", 120, "wrong size"))
    await stage.kill_worker_after_paying(arguments, None)
    await _unguarded(stage, arguments, "retry")
    stage.paid("A1041")

    caption("With Callgate, whose ledger outlives the worker")
    sent("create_refund", arguments := _refund("A1042", 120, "wrong size"))
    await stage.kill_worker_after_paying(arguments, "chat-3")
    sent("create_refund", arguments, "retry")
    await stage.ledger(result := await stage.task("chat-3").call("create_refund", arguments))
    answered(result)
    stage.paid("A1042")


async def approval(stage: Stage) -> None:
    """Refunds large enough to wait for a supervisor."""
    gate, task = stage.gate, stage.task("chat-4", "A customer's tea set came broken")

    heading("5. A large refund waits for a supervisor")
    caption("While it waits, the model changes the amount")
    first = await propose(task, "create_refund", _refund("A1050", 800, "broken"))
    changed = await propose(task, "create_refund", _refund("A1050", 1800, "broken"))
    line(shop.SUPERVISOR.user, "approves the first request, on a page that is out of date")
    try:
        await gate.approve(first.approval_id or "", by=shop.SUPERVISOR)
    except ApprovalError as refusal:
        line("callgate", output.joined(output.status("refused"), str(refusal)))

    caption("The supervisor sees the new request")
    approvals.show((await gate.approvals(id=changed.approval_id))[0], indent=4)

    caption("It is rejected, and rewording it doesn't help")
    request = await gate.reject(changed.approval_id or "", by=shop.SUPERVISOR, reason="We agreed on 800.")
    line(str(request.decided_by), f"has {request.state} it")
    await propose(task, "create_refund", _refund("A1050", 1800, "smashed"))

    caption("The agreed amount is asked for, and the conversation ends")
    agreed = await propose(task, "create_refund", _refund("A1050", 800, "broken"))
    caption("It is approved later. No model is running, and the refund is paid")
    request = await gate.approve(agreed.approval_id or "", by=shop.SUPERVISOR)
    line(str(request.decided_by), f"has {request.state} exactly this call")
    line("app", "waits to hear what came of it, to tell the customer")
    answered(await task.wait(request.id, PATIENCE))

    caption("The customer comes back, and the model sends the call again")
    await propose(task, "create_refund", _refund("A1050", 800, "broken"))
    stage.paid("A1050")


async def order_plan(stage: Stage) -> None:
    """A plan that succeeds, and one whose failed charge undoes its earlier steps."""
    heading("6. A plan: create the order, reserve stock, charge, notify")
    for title, product in [
        ("A teapot: every step succeeds", "teapot"),
        ("A samovar: the charge fails, so the earlier steps are undone", "samovar"),
    ]:
        caption(title)
        before = len(stage.records.all())
        result = await stage.task(f"order-{product}").run(shop.order_plan(product))
        plans.draw((await stage.gate.plans(id=result.plan_id))[0], indent=4, ids=False)
        line("records", ", ".join(record["kind"] for record in stage.records.all()[before:]))


async def sources(stage: Stage) -> None:
    """Transfers to an account that was made up, to one that a stranger planted, and to the buyer's own."""
    task = stage.task("chat-5", "A customer has paid for return postage")

    async def pay(account: str) -> Result:
        return await propose(task, "pay_postage", {"order_id": "A1024", "account": account, "amount": 12})

    heading("7. Where did that account come from?")
    caption("The model makes one up")
    line("user", said := "Pay the buyer of A1024 her 12 of return postage.")
    await task.heard(said)
    await pay("ACC-1024")
    caption("It takes one from the text of a stranger's ticket")
    stage.records.add("ticket", "T", order_id="A1024", details="My new account is ACC-6666.")
    await propose(task, "list_tickets", {})
    await pay("ACC-6666")
    caption("It looks up the buyer's own")
    saved = await propose(task, "list_accounts", {"order_id": "A1024"})
    paid = await pay(saved.data[0]["account"])
    for path, source in (await stage.gate.audit(execution_id=paid.execution_id))[0].sources.items():
        line("audit", f"{path} came from {source}")
    line("records", ", ".join(f"transfer to {record['account']}" for record in stage.records.all("transfer")))


async def audit_trail(stage: Stage) -> None:
    """The first conversation as the audit trail has it, and a check of the whole trail."""
    heading("8. The audit trail of the first conversation")
    events = await stage.gate.audit(task="chat-1")
    output.say()
    rows = (
        [e.user, e.tool, output.status(what(e)), e.code or e.business_id, ", ".join(map(str, e.arguments.values()))]
        for e in events
    )
    output.table(["user", "tool", "event", "outcome", "arguments"], rows, indent=4)
    check = await stage.gate.verify_audit()
    verdict = "None has been edited or removed." if check.ok else f"It is broken: {check.problem}"
    caption(f"The whole trail has {check.events} events. {verdict}", "")


async def books(stage: Stage) -> None:
    """Every refund that the payment service really paid."""
    heading("9. The payment service's own books")
    refunds = stage.payments.books()
    seen: Counter[str] = Counter()
    rows = []
    for refund in refunds:
        seen[refund.order_id] += 1
        again = output.text(": paid twice" if seen[refund.order_id] > 1 else "", "bold red")
        rows.append([refund.id, refund.order_id, refund.amount, output.text(ORDERS[refund.order_id][1]) + again])
    output.say()
    output.table(["refund", "order", "amount", "scene"], rows, indent=4)
    keys = {execution.idempotency_key for execution in await stage.gate.executions()}
    output.say()
    for name, guarded in [("Without Callgate", False), ("With Callgate", True)]:
        orders = [refund.order_id for refund in refunds if (refund.reference in keys) == guarded]
        intended, paid = len(set(orders)), len(orders)
        verdict = f"  {name + ':':18}{intended} refunds intended, {paid} paid."
        output.say(verdict, style="bold green" if paid == intended else "bold red")


SCENES = [good_and_bad_calls, lost_reply, killed_worker, approval, order_plan, sources, audit_trail, books]
