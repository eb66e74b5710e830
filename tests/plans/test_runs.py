"""One suite for both runners."""

import asyncio
import dataclasses

import pytest

from callgate import Approval, Limits, Plan, Principal, Quota, Step
from tests.plans.orders import ACTIONS, ALICE, BOSS, PLAN, STEPS
from tests.plans.test_crashes import effects
from tests.support.waiting import eventually

QUICK = Limits(lease=1)


async def reaches(gate, state, task="t"):
    async def there():
        await asyncio.sleep(0.1)
        return await gate.plans(task=task, state=state)

    return (await eventually(there, within=40))[0]


async def test_each_failure_is_undone_in_reverse_and_the_end_is_replayed(open_gate, orders):
    gate = await open_gate(orders.tools())
    for failing, status in zip([None, *ACTIONS], ["succeeded", "failed", *["compensated"] * 3], strict=True):
        task = gate.task(str(failing), ALICE)
        orders.fault("decline", failing, task.id).touch()
        first = await task.run(PLAN)
        orders.fault("decline", failing, task.id).unlink()
        again = await task.run(PLAN)
        assert (first.status, again.status, first.replayed, again.replayed) == (status, status, False, True)
        assert orders.done(task.id) == effects(failing)
    assert [step.status for step in first.steps.values()] == ["compensated"] * 3 + ["failed"]
    assert (first.error.code, sorted(first.compensations)) == ("SAID_NO", ["charge", "order", "stock"])
    undone = await gate.audit(task="notify", tool="refund")
    assert [event.kind for event in undone] == ["claimed", "succeeded"]


async def test_lost_replies_are_looked_up_going_forward_and_back(open_gate, orders):
    for name in effects("notify"):
        orders.fault("lose", name).touch()
    orders.fault("decline", "notify").touch()
    result = await (await open_gate(orders.tools())).task("t", ALICE).run(PLAN)
    assert (result.status, orders.done()) == ("compensated", effects("notify"))


async def test_independent_steps_run_together_and_one_resource_takes_turns(open_gate, orders):
    gate = await open_gate(orders.tools(notify={"resource": "mail"}))
    orders.fault("before", "create_order").touch()
    orders.fault("before", "notify").touch()
    steps = [Step("a", "create_order", {"item": "a"}), *(Step(name, "notify", {"item": name}) for name in "bc")]
    running = asyncio.create_task(gate.task("t", ALICE).run(Plan("p", steps)))
    await eventually(lambda: orders.hanging() == 2)
    await asyncio.sleep(0.3)
    assert orders.done() == []
    for reached in orders.folder.glob("* reached"):
        reached.unlink()
    assert ((await running).status, sorted(orders.done())) == ("succeeded", ["create_order", "notify", "notify"])


async def test_an_optional_steps_failure_undoes_nothing(open_gate, orders):
    orders.fault("decline", "notify").touch()
    plan = Plan("p", [*STEPS[:3], dataclasses.replace(STEPS[3], optional=True)])
    result = await (await open_gate(orders.tools())).task("t", ALICE).run(plan)
    assert (result.status, result.steps["notify"].status, orders.done()) == ("succeeded", "failed", ACTIONS[:3])


async def test_after_a_write_that_cant_be_undone_the_plan_only_goes_forward(open_gate, orders):
    gate = await open_gate(orders.tools())
    plan = Plan(
        "p",
        [
            STEPS[0],
            Step("notify", "notify", {"item": "x"}, ["order"]),
            Step("charge", "charge", {"item": "x"}, ["notify"]),
        ],
    )
    orders.fault("decline", "charge").touch()
    stopped = await gate.task("t", ALICE).run(plan)
    assert (stopped.status, orders.done()) == ("needs_attention", ["create_order", "notify"])
    assert "charge" in stopped.message and "notify" in stopped.message
    orders.fault("decline", "charge").unlink()
    for stranger in (ALICE, dataclasses.replace(BOSS, tenant="other")):
        with pytest.raises(PermissionError):
            await gate.retry_plan(stopped.plan_id, by=stranger)
    assert (await gate.retry_plan(stopped.plan_id, by=BOSS)).status == "succeeded"
    assert orders.done() == ["create_order", "notify", "charge"]


async def test_a_compensation_that_fails_says_what_is_left_and_can_be_retried_or_given_up(open_gate, orders):
    gate = await open_gate(orders.tools())
    stopped = {}
    for task in ("retried", "aborted"):
        orders.fault("decline", "charge", task).touch()
        orders.fault("decline", "release_stock", task).touch()
        stopped[task] = await gate.task(task, ALICE).run(PLAN)
        assert stopped[task].status == "needs_attention"
        assert "Still to be undone: stock, order" in stopped[task].message
    orders.fault("decline", "release_stock", "retried").unlink()
    assert (await gate.retry_plan(stopped["retried"].plan_id, by=BOSS)).status == "compensated"
    assert (await gate.abort_plan(stopped["aborted"].plan_id, by=BOSS)).status == "aborted"
    assert (orders.done("retried"), orders.done("aborted")) == (effects("charge"), ACTIONS[:2])


async def test_approval_makes_a_plan_wait_and_recovery_takes_it_on(open_gate, orders):
    gate = await open_gate(orders.tools(charge={"approval": Approval("approve")}), limits=QUICK)
    asked = {}
    for task in ("yes", "no", "aborted"):
        asked[task] = await gate.task(task, ALICE).run(PLAN)
        assert (asked[task].status, orders.done(task)) == ("waiting", ACTIONS[:2])
    await gate.approve(asked["yes"].steps["charge"].approval_id, by=BOSS)
    await gate.reject(asked["no"].steps["charge"].approval_id, by=BOSS, reason="太贵了")
    assert (await gate.abort_plan(asked["aborted"].plan_id, by=BOSS)).status == "compensated"
    await reaches(gate, "succeeded", "yes")
    assert "太贵了" in (await reaches(gate, "compensated", "no")).message
    assert [orders.done(task) for task in asked] == [ACTIONS, effects("charge"), effects("charge")]
    assert not await gate.approvals(state="pending")


async def test_an_expired_request_fails_its_step(open_gate, orders):
    gate = await open_gate(orders.tools(charge={"approval": Approval("approve", ttl=0.5)}), limits=QUICK)
    await gate.task("t", ALICE).run(PLAN)
    await reaches(gate, "compensated")
    assert orders.done() == effects("charge")


async def test_a_user_who_lost_the_right_gets_no_more_steps_but_is_still_undone(open_gate, orders):
    now = {"alice": ALICE}
    tools = orders.tools(charge={"approval": Approval("approve")})
    gate = await open_gate(tools, limits=QUICK, identity=lambda principal: now.get(principal.user))
    waiting = await gate.task("t", ALICE).run(PLAN)
    now.clear()
    await gate.approve(waiting.steps["charge"].approval_id, by=BOSS)
    await reaches(gate, "compensated")
    assert orders.done() == effects("charge")


async def test_an_unknown_step_is_neither_skipped_nor_undone_until_it_is_resolved(open_gate, orders):
    gate = await open_gate(orders.tools(charge={"lookup": False}), limits=QUICK)
    orders.fault("lose", "charge").touch()
    stopped = await gate.task("t", ALICE).run(PLAN)
    assert (stopped.status, stopped.steps["charge"].status) == ("needs_attention", "unknown")
    await gate.recover()
    assert orders.done() == ACTIONS[:3]
    await gate.resolve(
        stopped.steps["charge"].execution_id, by=BOSS, happened=True, note="seen", result={"item": "茶壶"}
    )
    await reaches(gate, "succeeded")
    assert orders.done() == ACTIONS


async def test_a_second_plan_repeats_no_write_and_undoes_only_its_own(open_gate, orders):
    task = (await open_gate(orders.tools())).task("t", ALICE)
    assert (await task.run(Plan("first", STEPS[:1]))).status == "succeeded"
    orders.fault("decline", "charge").touch()
    second = await task.run(PLAN)
    assert (second.status, second.steps["order"].replayed) == ("compensated", True)
    assert orders.done() == ["create_order", "reserve_stock", "release_stock"]


async def test_a_write_that_another_plan_relies_on_is_not_undone(open_gate, orders):
    gate = await open_gate(orders.tools(charge={"approval": Approval("approve")}), limits=QUICK)
    task = gate.task("t", ALICE)
    first = await task.run(PLAN)
    assert (await task.run(Plan("second", STEPS[:1]))).status == "succeeded"
    await gate.reject(first.steps["charge"].approval_id, by=BOSS, reason="no")
    assert "another plan" in (await reaches(gate, "needs_attention")).message
    assert orders.done() == ACTIONS[:2]


async def test_compensations_skip_permission_approval_and_quota_but_not_the_switch(open_gate, orders):
    strict = {"permission": "nobody", "approval": Approval("approve"), "quota": Quota(calls=1)}
    gate = await open_gate(orders.tools(release_stock=strict, cancel_order=strict), limits=QUICK)
    for task in "abc":
        orders.fault("decline", "charge", task).touch()
    for task in "ab":
        assert (await gate.task(task, ALICE).run(PLAN)).status == "compensated"
    await gate.disable(by=BOSS, reason="incident", tool="release_stock", tenant="acme")
    held = await gate.task("c", ALICE).run(PLAN)
    assert (held.status, orders.done("c")) == ("needs_attention", ACTIONS[:2])
    await gate.enable(by=BOSS, tool="release_stock", tenant="acme")
    await gate.retry_plan(held.plan_id, by=BOSS)
    assert [orders.done(task) for task in "abc"] == [effects("charge")] * 3


async def test_a_reference_to_a_missing_field_fails_its_step(open_gate, orders):
    plan = Plan("p", [STEPS[0], Step("stock", "reserve_stock", {"item": {"$from": "order.sku"}})])
    result = await (await open_gate(orders.tools())).task("t", ALICE).run(plan)
    assert (result.status, orders.done()) == ("compensated", ["create_order", "cancel_order"])
    assert [(field.path, "order.sku" in field.problem) for field in result.steps["stock"].error.fields] == [
        ("item", True)
    ]


async def test_a_cancelled_caller_doesnt_stop_its_plan(open_gate, orders):
    gate = await open_gate(orders.tools())
    orders.fault("before", "charge").touch()
    caller = asyncio.create_task(gate.task("t", ALICE).run(PLAN))
    await eventually(orders.hanging)
    caller.cancel()
    next(orders.folder.glob("* reached")).unlink()
    await reaches(gate, "succeeded")
    assert orders.done() == ACTIONS


async def test_plan_ids_belong_to_their_task_and_keep_their_steps(open_lite, orders):
    gate = await open_lite(orders.tools())
    await gate.task("t", ALICE).run(Plan("order", STEPS[:1]))
    other = await gate.task("t", ALICE).run(PLAN)
    assert (other.status, other.error.code, orders.done()) == ("refused", "KEY_REUSED", ACTIONS[:1])
    assert (await gate.task("t", Principal("bob", "acme", {"order"})).run(PLAN)).status == "succeeded"


async def test_a_dry_run_previews_a_plan_and_stores_nothing(open_lite, orders):
    gate = await open_lite(orders.tools())
    result = await gate.task("t", ALICE, dry_run=True).run(PLAN)
    assert (result.status, orders.done(), list(await gate.plans())) == ("previewed", [], [])


async def test_a_task_compensates_a_write_once(open_lite, orders):
    gate = await open_lite(orders.tools())
    task = gate.task("t", ALICE)
    made = await task.call("charge", {"item": "x"})
    assert (await gate.task("other", ALICE).compensate(made.execution_id)).status == "refused"
    results = await asyncio.gather(*(task.compensate(made.execution_id) for _ in range(5)))
    assert ([result.status for result in results], orders.done()) == (["succeeded"] * 5, ["charge", "refund"])
    assert (await task.result(made.execution_id)).status == "compensated"
