"""Plans whose steps are touched from outside: by plain calls, other plans, deploys and changes of rights."""

import asyncio
import dataclasses
from typing import Annotated

import pytest
from pydantic import BaseModel

from callgate import Approval, Gate, Limits, Plan, Principal, Sensitive, Step, ToolCall, tool
from tests.plans.orders import ACTIONS, ALICE, BOSS, PLAN, STEPS
from tests.plans.test_crashes import effects

TEAPOT = {"item": "茶壶"}
ASKS = {"approval": Approval("approve")}


@pytest.mark.parametrize("asked_before", [False, True])
@pytest.mark.parametrize("by_commit", [False, True])
async def test_an_approved_step_is_the_plans_whoever_runs_it(open_lite, orders, asked_before, by_commit):
    gate = await open_lite(orders.tools(charge=ASKS))
    task = gate.task("t", ALICE)
    orders.fault("decline", "notify").touch()
    if asked_before:
        await task.call("charge", TEAPOT)
    request = (await task.run(PLAN)).steps["charge"].approval_id
    await gate.approve(request, by=BOSS)
    assert (await (task.commit(request) if by_commit else task.call("charge", TEAPOT))).ok
    assert ((await task.run(PLAN)).status, orders.done()) == ("compensated", effects("notify"))


async def test_a_plan_whose_twin_spent_its_approval_and_failed_is_undone_too(open_lite, orders):
    gate = await open_lite(orders.tools(charge=ASKS))
    task, twin = gate.task("t", ALICE), Plan("twin", STEPS)
    orders.fault("decline", "notify").touch()
    request = (await task.run(PLAN)).steps["charge"].approval_id
    await task.run(twin)
    await gate.approve(request, by=BOSS)
    assert [(await task.run(plan)).status for plan in (twin, PLAN)] == ["compensated"] * 2
    assert orders.done() == effects("notify")


async def test_a_replayed_step_that_is_undone_meanwhile_fails_the_plan(open_lite, orders):
    gate = await open_lite(orders.tools(charge=ASKS))
    task = gate.task("t", ALICE)
    earlier = await task.call("create_order", TEAPOT)
    request = (await task.run(PLAN)).steps["charge"].approval_id
    await task.compensate(earlier.execution_id)
    await gate.approve(request, by=BOSS)
    result = await task.run(PLAN)
    assert (result.status, result.steps["order"].status) == ("compensated", "compensated")
    assert orders.done() == [*ACTIONS[:2], "cancel_order", "release_stock"]


async def test_a_waiting_plan_outlives_a_new_version_and_a_directory_that_is_down(sqlite_url, orders):
    async with Gate(orders.tools(charge=ASKS), sqlite_url) as gate:
        await gate.approve((await gate.task("t", ALICE).run(PLAN)).steps["charge"].approval_id, by=BOSS)
    directory = {}
    tools = orders.tools(charge=ASKS, create_order={"version": 2})
    async with Gate(tools, sqlite_url, identity=lambda who: directory[who.user]) as gate:
        await gate.recover()
        assert ([plan.state for plan in await gate.plans()], orders.done()) == (["waiting"], ACTIONS[:2])
        directory["alice"] = ALICE
        await gate.recover()
        assert ([plan.state for plan in await gate.plans()], orders.done()) == (["succeeded"], ACTIONS)


async def test_a_compensation_that_names_a_read_needs_attention(open_lite, orders):
    hold = tool(name="hold", effect="write", permission=None, intent="all")(lambda: None)
    hold.compensate(lambda: ToolCall("look"))
    gate = await open_lite([*orders.tools(), hold, tool(name="look", effect="read", permission=None)(lambda: None)])
    orders.fault("decline", "charge").touch()
    plan = Plan("p", [STEPS[0], Step("hold", "hold", needs=["order"]), Step("pay", "charge", TEAPOT, ["hold"])])
    result = await gate.task("t", ALICE).run(plan)
    assert (result.status, orders.done()) == ("needs_attention", ["create_order"])
    assert "not a write" in result.message


async def test_a_replayed_plan_shows_only_the_rows_that_are_visible_now(open_lite):
    rows = tool(name="rows", effect="read", permission=None)(lambda: [{"team": "hr"}, {"team": "it"}])
    rows.visible(lambda ctx, row: row["team"] in ctx.principal.attributes["teams"])
    gate, plan = await open_lite([rows]), Plan("p", [Step("r", "rows")])
    tasks = [gate.task("t", Principal("alice", attributes={"teams": teams})) for teams in (["hr", "it"], ["it"])]
    assert [len((await task.run(plan)).steps["r"].data) for task in tasks] == [2, 1]


class Card(BaseModel):
    holder: Annotated[str, Sensitive]


@pytest.mark.parametrize("by_identical_call", [False, True])
async def test_a_sensitive_value_stays_out_of_the_audit_trail_wherever_a_reference_puts_it(
    open_lite, orders, by_identical_call
):
    @tool(effect="read", permission=None)
    def card() -> Card:
        return Card(holder="Li Hua")

    gate = await open_lite([*orders.tools(charge=ASKS | {"resource": None}), card])
    task = gate.task("t", ALICE)
    plan = Plan("p", [Step("card", "card"), Step("pay", "charge", {"item": {"$from": "card.holder"}})])
    await gate.approve((await task.run(plan)).steps["pay"].approval_id, by=BOSS)
    if by_identical_call:
        assert (await task.call("charge", {"item": "Li Hua"})).ok
    assert ((await task.run(plan)).ok, orders.rows()[0]["item"]) == (True, "Li Hua")
    assert "Li Hua" not in repr([await gate.audit(), await gate.approvals(), await gate.executions()])


async def test_a_model_that_repeats_a_failing_plan_is_stopped(open_lite, orders):
    task = (await open_lite(orders.tools(), plan_tool=True)).task("t", ALICE)
    orders.fault("decline", "reserve_stock").touch()
    steps = [dataclasses.asdict(step) for step in STEPS[:2]]
    codes = [(await task.call("run_plan", {"steps": steps})).error.code for _ in range(4)]
    assert (codes, orders.done()) == ([*["SAID_NO"] * 3, "LOOP_DETECTED"], effects("reserve_stock") * 3)


async def test_a_standing_tasks_plan_lapses(open_lite, orders):
    task = (await open_lite(orders.tools(), limits=Limits(repeat_window=0.05))).task(None, ALICE)
    await task.run(Plan("p", STEPS[:1]))
    await asyncio.sleep(0.1)
    assert (await task.run(Plan("p", STEPS[:1]))).ok and orders.done(None) == ACTIONS[:1] * 2
