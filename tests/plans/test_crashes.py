"""Real processes, killed in the middle of plans."""

import asyncio
import json
import signal

from callgate import Limits
from tests.plans.orders import ACTIONS, ALICE, PLAN, UNDO
from tests.support.waiting import eventually

# Long enough for every plan to reach its place, and short enough to wait out.
TIMEOUT = 8


def effects(failing):
    done = ACTIONS[: ACTIONS.index(failing)] if failing else ACTIONS
    return [*done, *(UNDO[name] for name in reversed(done) if failing)]


def cases():
    """Each step fails in turn, and the process dies before and after each action and each compensation."""
    for failing in [None, *ACTIONS]:
        for name in effects(failing):
            yield from ((failing, when, name) for when in ("before", "after"))
        if failing:
            yield failing, "before", failing


async def test_a_kill_anywhere_leaves_the_order_fully_done_or_fully_undone(setup, open_gate, orders, spawn):
    tasks = {"-".join(map(str, case)): case for case in cases()}
    for task, (failing, when, name) in tasks.items():
        orders.fault(when, name, task).touch()
        orders.fault("decline", failing, task).touch()
    tools, limits = orders.tools({"resource": None, "timeout": TIMEOUT}), Limits(lease=2)
    doomed = spawn(setup, tasks, TIMEOUT)
    if setup["runner"]:
        starter = await open_gate(tools, limits=limits, work=False)
        callers = asyncio.gather(*(starter.task(task, ALICE).run(PLAN) for task in tasks))
    await eventually(lambda: orders.hanging() == len(tasks), within=60)
    doomed.kill()
    assert doomed.wait() == -signal.SIGKILL

    # Nobody runs the plans again: recovery alone finishes them.
    gate = await open_gate(tools, limits=limits)

    async def finished():
        await asyncio.sleep(0.5)
        return not (await gate.plans(state="running", limit=1) or await gate.plans(state="waiting", limit=1))

    await eventually(finished, within=80)
    states = {plan.task: plan.state for plan in await gate.plans()}
    assert {task: orders.done(task) for task in tasks} == {task: effects(case[0]) for task, case in tasks.items()}
    expected = {None: "succeeded", "create_order": "failed"}
    assert states == {task: expected.get(case[0], "compensated") for task, case in tasks.items()}
    assert (await gate.verify_audit()).ok
    if setup["runner"]:
        for task, told in zip(tasks, await callers, strict=True):
            assert told.status in (states[task], "waiting")


async def test_two_processes_that_run_one_plan_do_its_work_once(store, orders, spawn):
    tasks = [f"t{number}" for number in range(10)]
    for task in tasks[5:]:
        orders.fault("decline", "charge", task).touch()
    # The first process is held in each plan until the second is there too.
    orders.fault("before", "create_order", "t0").touch()
    both = [spawn({"store": store, "runner": None}, tasks) for _ in range(2)]
    await eventually(orders.hanging, within=60)
    await asyncio.sleep(1)
    next(orders.folder.glob("* reached")).unlink()
    for process in both:
        told = json.loads((await asyncio.to_thread(process.communicate))[0])
        assert told == ["succeeded"] * 5 + ["compensated"] * 5
    assert [orders.done(task) for task in tasks] == [effects(None)] * 5 + [effects("charge")] * 5
