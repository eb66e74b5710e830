"""What is particular to the Temporal runner."""

import asyncio
import signal

import pytest

from callgate import Approval, DeclarationError, Gate, Limits, Plan, Step
from callgate.pipeline.runtime.clock import Tuning
from tests.plans.orders import ACTIONS, ALICE, PLAN
from tests.plans.test_runs import reaches
from tests.support.temporal import Temporal
from tests.support.waiting import eventually


@pytest.fixture
def setup(postgres_url, temporal_url):
    return {"store": postgres_url, "runner": temporal_url}


async def workflows(gate, plan_id):
    address = gate._opened.plans.runner.address
    return (await address.connect()).get_workflow_handle(f"{plan_id}@{address.queue}")


async def test_only_ids_enter_the_history_and_a_waiting_plan_holds_no_workflow(open_gate, orders):
    gate = await open_gate(orders.tools(charge={"approval": Approval("approve")}))
    steps = [Step("private-step", "create_order", {"item": "private-item"}), Step("b", "charge", {"item": "private"})]
    result = await gate.task("private-task", ALICE, purpose="private").run(Plan("private-plan", steps))
    assert (result.status, orders.done("private-task")) == ("waiting", ["create_order"])
    workflow = await workflows(gate, result.plan_id)
    assert (await workflow.describe()).status.name == "COMPLETED"
    history = b"".join(event.SerializeToString() for event in (await workflow.fetch_history()).events)
    assert result.plan_id.encode() in history
    assert not [word for word in (b"private", b"alice", b"acme", b"create_order") if word in history]


async def test_a_worker_killed_just_after_an_effect_leaves_one_effect(setup, open_gate, orders, spawn):
    gate = await open_gate(orders.tools({"resource": None}), limits=Limits(lease=2), work=False)
    orders.fault("after", "charge").touch()
    doomed = spawn(setup, timeout=3)
    caller = asyncio.create_task(gate.task("t", ALICE).run(PLAN))
    await eventually(orders.hanging, within=60)
    doomed.kill()
    heir = spawn(setup, timeout=3)
    await reaches(gate, "succeeded")
    assert orders.done() == ACTIONS
    assert (await caller).status in ("succeeded", "waiting")
    heir.send_signal(signal.SIGTERM)
    assert await asyncio.to_thread(heir.wait) == 0


async def test_a_plan_started_while_temporal_is_away_is_not_lost(open_gate, orders):
    server = Temporal()
    options = {"runner": server.url, "limits": Limits(lease=1)}
    gate = await open_gate(orders.tools(), work=False, tuning=Tuning(temporal=1), **options)
    assert ((await gate.task("t", ALICE).run(PLAN)).status, orders.done()) == ("waiting", [])
    with server:
        from callgate.plans.runners.temporal.worker import new_worker

        async with await new_worker(gate._engine, gate._opened.plans.runner.address):
            await reaches(gate, "succeeded")
    assert orders.done() == ACTIONS


@pytest.mark.parametrize("url", ["temporal://", "temporal://h:port", "temporal://h:1/a/b", "temporal://h:1?q=1", "h:1"])
async def test_a_bad_runner_url_says_how_to_write_it(sqlite_url, url):
    with pytest.raises(DeclarationError, match="temporal://host:port"):
        async with Gate([], store=sqlite_url, runner=url):
            pass
