"""What changes between a call and its later fate: roles, repeats, and compensations that cross a doubt."""

import asyncio
import dataclasses
import itertools
import time
from typing import Annotated

import pytest

from callgate import Approval, Declined, Limits, Principal, Retry, Sensitive, ToolCall, tool
from tests.gate.shop import ADMIN, ALICE, BOSS, FIFTY, code


async def test_a_permission_goes_with_the_role_that_gave_it(open_lite, books):
    roles = {"alice": {"support"}}
    gate = await open_lite(
        books.tool(approval=Approval("approve")),
        roles={"support": {"refund"}},
        identity=lambda who: dataclasses.replace(who, roles=roles[who.user]),
    )
    task = gate.task("t", Principal("alice", "acme", roles={"support"}))
    asked = await task.call("refund", FIFTY)
    await gate.approve(asked.approval_id, by=BOSS)
    roles["alice"] = set()
    assert (code(await task.commit(asked.approval_id)), books.amounts) == ("PERMISSION_DENIED", [])
    roles["alice"] = {"support"}
    assert (code(await task.commit(asked.approval_id)), books.amounts) == ("succeeded", [50])


@pytest.mark.parametrize("calls", list(itertools.permutations([("t", None), ("t", "k"), ("other", "k")])))
async def test_a_keyed_write_is_repeated_once_with_its_key_or_without(open_lite, books, calls):
    gate = await open_lite(books.tool())
    task = gate.task("t", ALICE)
    await task.allow_repeat((await task.call("refund", FIFTY, key="k")).execution_id)
    results = [await gate.task(name, ALICE).call("refund", FIFTY, key=key) for name, key in calls]
    assert ([result.replayed for result in results], books.amounts) == ([False, True, True], [50, 50])


async def test_another_key_doesnt_hide_that_a_repeat_was_used(open_lite, books):
    task = (await open_lite(books.tool())).task("t", ALICE)
    await task.allow_repeat((await task.call("refund", FIFTY, key="k")).execution_id)
    results = [await task.call("refund", FIFTY, key=key) for key in (None, "another", "k")]
    assert ([result.replayed for result in results], books.amounts) == ([False, False, True], [50] * 3)


async def test_a_used_repeat_doesnt_hold_a_write_that_sets_a_state(open_lite, books):
    gate = await open_lite(books.tool(idempotent=True))
    task = gate.task("t", ALICE)
    await task.allow_repeat((await task.call("refund", FIFTY, key="k")).execution_id)
    await gate.task("other", ALICE).call("refund", FIFTY, key="k")
    for amount in (7, 50):
        await task.call("refund", FIFTY | {"amount": amount})
    assert books.amounts == [50, 50, 7, 50]


async def test_a_failed_key_whose_write_was_then_made_without_it_is_a_duplicate(open_lite, books):
    task = (await open_lite(books.tool())).task("t", ALICE)
    books.faults = [Declined("NO", "No.")] * 2
    results = [await task.call("refund", FIFTY, key=key) for key in ("j1", "j2", None, "j1", "j2", "j3")]
    assert [result.status for result in results[2:]] == ["succeeded", "duplicate", "duplicate", "succeeded"]
    assert books.amounts == [50, 50]


async def test_a_write_is_not_replayed_while_its_undoing_is_unconfirmed(open_gate, books):
    refund, confirmed = books.tool(), []
    refund.compensate(lambda order_id: ToolCall("cancel", {"order_id": order_id}))

    @tool(effect="write", permission=None, intent="all")
    async def cancel(order_id: str): ...

    cancel.verify(lambda: bool(confirmed))
    task = (await open_gate(refund, cancel)).task("t", ALICE)
    await task.call("refund", FIFTY)
    undoing = await task.call("cancel", {"order_id": "A1"})
    assert (code(await task.call("refund", FIFTY)), books.amounts) == ("EARLIER_CALL_UNSETTLED", [50])
    confirmed.append(True)
    assert (await task.result(undoing.execution_id, wait=10)).ok
    assert (code(await task.call("refund", FIFTY)), books.amounts) == ("succeeded", [50, 50])


async def test_a_dry_task_frees_no_write_and_withdraws_no_request(open_lite, books):
    gate = await open_lite(books.tool(resource=None))
    task, dry = gate.task("t", ALICE), gate.task("t", ALICE, dry_run=True)
    done, asked = await task.call("refund", FIFTY), await task.prepare("refund", FIFTY | {"amount": 7})
    await dry.allow_repeat(done.execution_id)
    await dry.withdraw(asked.approval_id)
    assert (await task.call("refund", FIFTY)).replayed
    assert [request.state for request in await gate.approvals()] == ["pending"]


async def test_a_rejection_tells_the_model_no_sensitive_argument(open_lite):
    @tool(effect="write", permission=None, intent="all", approval=Approval("approve"))
    async def ring(phone: Annotated[str, Sensitive]): ...

    gate, arguments = await open_lite(ring), {"phone": "13800138000"}
    asked = await gate.task("t", ALICE).call("ring", arguments)
    await gate.reject(asked.approval_id, by=BOSS, reason="13800138000 是空号")
    for result in (
        await gate.task("t", ALICE).call("ring", arguments),
        await gate.task("t", ALICE).commit(asked.approval_id),
    ):
        assert "是空号" in result.for_model() and "13800138000" not in result.for_model()


@pytest.mark.parametrize(("settle", "state", "raised"), [(0, "COMPENSATED", False), (60, "SUCCEEDED", True)])
async def test_a_write_that_was_undone_while_it_was_unknown(open_lite, books, settle, state, raised):
    """Only a compensation that was sent after the write had settled is known to have come second."""
    refund, cancelled = books.tool(settle=settle, retry=Retry(within=0)), []
    refund.lookup(lambda ctx: cancelled and books.find(ctx))
    refund.compensate(lambda order_id: ToolCall("cancel", {"order_id": order_id}))

    @tool(effect="write", permission=None, intent="all")
    async def cancel(order_id: str):
        cancelled.append(order_id)

    gate = await open_lite(refund, cancel)
    task = gate.task("t", ALICE)
    books.faults.append("lose reply")
    assert (await task.call("refund", FIFTY)).status == "unknown"
    await asyncio.sleep(0.01)
    await task.call("cancel", {"order_id": "A1"})
    await gate.recover()
    [execution] = await gate.executions(tool="refund")
    assert (execution.state, execution.attention is not None) == (state, raised)


async def test_dry_runs_use_up_nothing_of_a_real_calls(open_lite, books):
    refund, closed = books.tool(), [True]

    @refund.rule
    def open_for_business():
        if closed:
            raise Declined("CLOSED", "Not now.")

    task = (await open_lite(refund, limits=Limits(calls_per_task=4))).task("t", ALICE)
    assert [code(await task.call("refund", FIFTY, dry_run=True)) for _ in range(4)][-1] == "LOOP_DETECTED"
    closed.clear()
    assert (await task.call("refund", FIFTY)).ok


async def test_a_hook_that_blocks_past_its_timeout_refuses(open_lite, books):
    refund = books.tool()

    @refund.authorize
    async def slowly():
        time.sleep(0.1)
        return True

    task = (await open_lite(refund, limits=Limits(hook_timeout=0.05))).task("t", ALICE)
    assert (code(await task.call("refund", FIFTY)), books.requests) == ("INTERNAL_ERROR", [])


async def test_rows_that_were_let_through_too_late_are_not_shown(open_lite):
    @tool(effect="read", permission=None)
    async def orders():
        return ["A1"]

    @orders.visible
    async def slowly(row):
        time.sleep(0.1)
        return True

    result = await (await open_lite(orders, limits=Limits(hook_timeout=0.05))).task("t", ALICE).call("orders")
    assert (code(result), result.data) == ("INTERNAL_ERROR", None)


async def test_a_write_ends_the_loop_of_a_dry_run_too(open_lite, books):
    refund = books.tool()

    @refund.rule
    def small_ones_first(amount):
        if amount > 1 and not books.rows:
            raise Declined("TOO_SOON", "Not yet.")

    task = (await open_lite(refund)).task("t", ALICE)
    assert [code(await task.call("refund", FIFTY, dry_run=True)) for _ in range(4)][-1] == "LOOP_DETECTED"
    await task.call("refund", FIFTY | {"amount": 1})
    assert code(await task.call("refund", FIFTY, dry_run=True)) == "previewed"


async def test_a_version_with_another_default_repeats_no_write(open_lite):
    paid = []

    def version(number, default):
        @tool(name="pay", version=number, effect="write", permission=None, intent="all")
        async def pay(amount: int, currency: str = default):
            paid.append((amount, currency))

        return pay

    gate = await open_lite(version(1, "CNY"), version(2, "USD"))
    task = gate.task("t", ALICE)
    await task.call("pay", {"amount": 5})
    await gate.rollout("pay", version=2, percent=100, by=ADMIN)
    assert (await task.call("pay", {"amount": 5})).replayed
    await task.call("pay", {"amount": 5, "currency": "USD"})
    assert paid == [(5, "CNY"), (5, "USD")]
