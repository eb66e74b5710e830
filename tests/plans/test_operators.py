"""Retrying and aborting do what the plan said they would, and only to the plan that was seen."""

import asyncio
from typing import Annotated

import pytest

from callgate import Approval, InvalidResult, Limits, Plan, Principal, Sensitive, StaleRevision, Step, tool
from tests.plans.orders import ACTIONS, ALICE, BOSS, PLAN, STEPS

CAROL = Principal("carol", tenant="acme", permissions={"callgate:resolve"})
ITEM = {"item": "茶壶"}
NOTIFY_FIRST = Plan("p", [Step("notify", "notify", ITEM), Step("charge", "charge", ITEM, needs=["notify"])])


async def seen(gate, task="t"):
    return (await gate.plans(task=task))[-1]


@pytest.mark.parametrize("mended", [True, False])
async def test_abort_tries_a_failed_compensation_once_more(open_lite, orders, mended):
    gate = await open_lite(orders.tools())
    orders.fault("decline", "charge").touch()
    orders.fault("decline", "release_stock").touch()
    await gate.task("t", ALICE).run(PLAN)
    plan = await seen(gate)
    assert (plan.on_abort.undoes, plan.on_abort.leaves) == (("stock", "order"), ())
    assert "If undoing fails again, the plan is closed" in plan.on_abort.message
    if mended:
        orders.fault("decline", "release_stock").unlink()
    result = await gate.abort_plan(plan.id, by=BOSS, revision=plan.revision)
    if mended:
        assert (result.status, orders.done()[2:]) == ("compensated", ["release_stock", "cancel_order"])
    else:
        assert (result.status, orders.done()[2:]) == ("aborted", [])
        assert "These writes stand: stock, order" in result.message


@pytest.mark.parametrize("happened", [True, False])
async def test_the_wish_to_abort_outlasts_an_unknown_step(open_gate, orders, happened):
    gate = await open_gate(orders.tools(reserve_stock={"lookup": False, "settle": 0}))
    orders.fault("lose", "reserve_stock").touch()
    task = gate.task("t", ALICE)
    stock = (await task.run(PLAN)).steps["stock"].execution_id
    orders.fault("lose", "reserve_stock").unlink()
    plan = await seen(gate)
    assert (plan.on_retry, plan.on_abort.waits_for, plan.on_abort.undoes) == (None, ("stock",), ("order",))
    assert (await gate.abort_plan(plan.id, by=BOSS)).status == "needs_attention"
    assert ((plan := await seen(gate)).aborting, plan.on_abort) == (True, None)
    await gate.resolve(stock, by=CAROL, happened=happened, note="checked", result=ITEM if happened else None)
    assert (await task.run(PLAN)).status == "compensated"
    assert orders.done() == [*ACTIONS[:2], *["release_stock"] * happened, "cancel_order"]


async def test_a_step_that_is_running_when_its_plan_is_aborted_is_the_last(open_lite, orders):
    gate = await open_lite(orders.tools())
    orders.fault("before", "reserve_stock").touch()
    running = asyncio.create_task(gate.task("t", ALICE).run(PLAN))
    while not orders.hanging():
        await asyncio.sleep(0.01)
    aborting = asyncio.create_task(gate.abort_plan((await seen(gate)).id, by=BOSS))
    while not (await seen(gate)).aborting:
        await asyncio.sleep(0.01)
    next(orders.folder.glob("* reached")).unlink()
    assert [(await ended).status for ended in (aborting, running)] == ["compensated"] * 2
    assert orders.done() == [*ACTIONS[:2], "release_stock", "cancel_order"]


async def test_aborting_withdraws_requests_even_while_a_step_is_unknown(open_lite, orders):
    gate = await open_lite(orders.tools(charge={"approval": Approval("approve")}, reserve_stock={"lookup": False}))
    orders.fault("lose", "reserve_stock").touch()
    plan = Plan("p", [Step("stock", "reserve_stock", ITEM), Step("charge", "charge", ITEM)])
    stopped = await gate.task("t", ALICE).run(plan)
    await gate.abort_plan(stopped.plan_id, by=BOSS)
    assert [request.state for request in await gate.approvals()] == ["withdrawn"]


async def test_of_several_clicks_on_one_page_one_counts(open_gate, orders):
    gate = await open_gate(orders.tools())
    orders.fault("decline", "charge").touch()
    await gate.task("t", ALICE).run(NOTIFY_FIRST)
    plan = await seen(gate)
    assert (plan.on_retry.runs, plan.on_abort.undoes, plan.on_abort.leaves) == (("charge",), (), ("notify",))
    await gate.recover()
    assert (await seen(gate)).revision == plan.revision
    clicks = [gate.retry_plan(plan.id, by=BOSS, revision=plan.revision) for _ in range(4)]
    answers = await asyncio.gather(*clicks, return_exceptions=True)
    assert sorted(type(answer).__name__ for answer in answers) == ["PlanResult", *["StaleRevision"] * 3]
    with pytest.raises(StaleRevision):
        await gate.abort_plan(plan.id, by=CAROL, revision=plan.revision)
    assert ((await seen(gate)).state, len(await gate.executions(tool="charge"))) == ("needs_attention", 2)


async def test_overruling_a_colleagues_retry_takes_the_revision(open_lite, orders):
    gate = await open_lite(orders.tools(create_order={"approval": Approval("approve")}))
    orders.fault("decline", "charge").touch()
    plan = Plan("p", [*NOTIFY_FIRST.steps, Step("order", "create_order", ITEM, needs=["charge"])])
    stopped = await gate.task("t", ALICE).run(plan)
    orders.fault("decline", "charge").unlink()
    assert (await gate.retry_plan(stopped.plan_id, by=BOSS)).status == "waiting"
    with pytest.raises(StaleRevision, match="boss has retried"):
        await gate.abort_plan(stopped.plan_id, by=CAROL)
    assert (await gate.abort_plan(stopped.plan_id, by=CAROL, revision=(await seen(gate)).revision)).status == "aborted"


async def test_settling_a_step_needs_what_will_be_read_and_changes_the_plans_revision(open_lite, orders):
    gate = await open_lite(orders.tools(create_order={"lookup": False}), limits=Limits(lease=600))
    orders.fault("lose", "create_order").touch()
    made = (await gate.task("t", ALICE).run(PLAN)).steps["order"].execution_id
    plan = await seen(gate)
    for result in (None, {"sku": "茶壶"}, "茶壶"):
        with pytest.raises(InvalidResult, match=r"result\.item"):
            await gate.resolve(made, by=BOSS, happened=True, note="seen", result=result)
    assert (await seen(gate)).revision == plan.revision
    await gate.resolve(made, by=BOSS, happened=True, note="seen", result=ITEM)
    with pytest.raises(StaleRevision):
        await gate.abort_plan(plan.id, by=CAROL, revision=plan.revision)
    await gate.recover()
    assert orders.done() == ACTIONS


@pytest.mark.parametrize("allow_repeat", [False, True])
async def test_a_duplicate_step_is_taken_as_done_or_repeated(open_lite, orders, allow_repeat):
    gate = await open_lite(orders.tools())
    task = gate.task(None, ALICE)
    await task.call("create_order", ITEM)
    await task.run(Plan("p", STEPS[:2]))
    [plan] = await gate.plans()
    assert (plan.steps[0].status, plan.on_retry.takes_as_done, plan.on_retry.runs) == (
        "duplicate",
        ("order",),
        ("stock",),
    )
    assert (await gate.retry_plan(plan.id, by=BOSS, revision=plan.revision, allow_repeat=allow_repeat)).ok
    assert [row["tool"] for row in orders.rows()] == ["create_order"] * (1 + allow_repeat) + ["reserve_stock"]
    assert [event.by for event in await gate.audit(kind="repeat_allowed")] == ["boss"] * allow_repeat


async def test_steps_show_their_arguments_without_secrets(open_lite, orders):
    @tool(effect="write", permission=None, intent="all")
    async def unlock(door: str, word: Annotated[str, Sensitive]) -> None:
        """Unlock a door."""

    gate = await open_lite([*orders.tools(), unlock])
    orders.fault("decline", "charge").touch()
    later = [
        Step("unlock", "unlock", {"door": {"$from": "charge.item"}, "word": "open-sesame"}),
        Step("tell", "notify", {"item": "say open-sesame"}, needs=["unlock"]),
    ]
    await gate.task("t", ALICE).run(Plan("p", [*NOTIFY_FIRST.steps, *later]))
    plan = await seen(gate)
    assert (plan.steps[0].arguments, plan.steps[2].arguments["door"]) == (ITEM, {"$from": "charge.item"})
    assert "open-sesame" not in repr(plan)
