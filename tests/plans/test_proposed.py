"""Plans from a model."""

import json
from typing import Annotated

import pytest

from callgate import Approval, Sensitive, tool
from tests.gate.shop import reply
from tests.plans.orders import ACTIONS, ALICE, BOSS, STEPS
from tests.plans.test_crashes import effects
from tests.wire import rules

PROPOSED = {"steps": [{**vars(step), "needs": list(step.needs)} for step in STEPS]}


async def test_the_same_plan_again_is_the_same_plan_unless_it_was_undone(open_gate, orders):
    task = (await open_gate(orders.tools(), plan_tool=True)).task("t", ALICE)
    orders.fault("decline", "charge").touch()
    undone = (await task.handle(reply(("run_plan", PROPOSED)))).messages[-1]["content"]
    assert json.loads(undone)["data"]["steps"]["charge"]["error"]["code"] == "SAID_NO"
    orders.fault("decline", "charge").unlink()
    first, again = [await task.call("run_plan", PROPOSED) for _ in range(2)]
    assert (first.status, first.replayed, again.status, again.replayed) == ("succeeded", False, "succeeded", True)
    assert orders.done() == effects("charge") + ACTIONS


async def test_a_step_that_needs_approval_is_passed_on(open_lite, orders):
    gate = await open_lite(orders.tools(charge={"approval": Approval("approve")}), plan_tool=True)
    asked = await gate.task("t", ALICE).call("run_plan", PROPOSED)
    assert (asked.status, orders.done()) == ("pending", ACTIONS[:2])
    await gate.approve(asked.approval_id, by=BOSS)
    assert ((await gate.task("t", ALICE).call("run_plan", PROPOSED)).status, orders.done()) == ("succeeded", ACTIONS)


@pytest.mark.parametrize(
    ("step", "path"),
    [
        ({"tool": "refund", "arguments": {"item": "x"}}, "bad.tool"),
        ({"tool": "run_plan", "arguments": PROPOSED}, "bad.tool"),
        ({"tool": "charge", "arguments": {"item": "x"}, "compensate": "notify"}, "compensate"),
        ({"tool": "charge", "arguments": {"item": 1.5}}, "bad.arguments.item"),
    ],
)
async def test_errors_come_back_by_step_and_field(open_lite, orders, step, path):
    task = (await open_lite(orders.tools(), plan_tool=True)).task("t", ALICE)
    result = await task.call("run_plan", {"steps": [PROPOSED["steps"][0], {"id": "bad", **step}]})
    assert (result.status, orders.done()) == ("refused", [])
    assert result.error.fields[0].path.endswith(path)


async def test_a_model_cant_route_a_hidden_value_into_the_open(open_lite, orders):
    @tool(effect="read", permission=None)
    async def get_code() -> Annotated[str, Sensitive]:
        return "s3cr3t-value"

    gate = await open_lite([*orders.tools(), get_code], plan_tool=True)
    steps = [{"id": "a", "tool": "get_code"}, {"id": "b", "tool": "notify", "arguments": {"item": {"$from": "a"}}}]
    result = await gate.task("t", ALICE).call("run_plan", {"steps": steps})
    assert (result.status, orders.done()) == ("failed", [])
    assert "s3cr3t" not in result.for_model() + repr(list(await gate.audit()))


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("format", ["openai", "openai-responses", "anthropic", "gemini"])
async def test_every_provider_takes_the_plan_tool(open_lite, orders, format, strict):
    offered = await (await open_lite(orders.tools(), plan_tool=True)).task("t", ALICE).tools(format, strict=strict)
    schemas = {name: schema for name, schema, _ in rules.definitions(format, offered)}
    assert sorted(schemas) == sorted([*ACTIONS, "run_plan"])
    assert schemas["run_plan"]["properties"]["steps"]["items"]["properties"]["arguments"]["additionalProperties"]


def address_tool(addresses, **options):
    @tool(effect="write", permission=None, intent="all", **options)
    async def set_address(to: str):
        addresses.append(to)

    return set_address


def moving(to):
    return ("run_plan", {"steps": [{"id": "move", "tool": "set_address", "arguments": {"to": to}}]})


async def test_a_step_is_a_models_call_so_its_tool_stands_for_a_missing_resource(open_lite):
    addresses = []
    task = (await open_lite([address_tool(addresses)], plan_tool=True)).task("t", ALICE)
    statuses = [(await task.call(*moving(to))).status for to in ("home", "office", "home")]
    assert (statuses, addresses) == (["succeeded", "succeeded", "duplicate"], ["home", "office"])


async def test_a_plan_with_a_used_call_id_and_no_reply_id_is_a_duplicate_once_its_thing_has_changed(open_lite):
    addresses = []
    task = (await open_lite([address_tool(addresses, resource="address")], plan_tool=True)).task("t", ALICE)
    await task.handle(reply(moving("home")))
    await task.call("set_address", {"to": "office"})
    (again,) = (await task.handle(reply(moving("home")))).results
    assert (again.status, addresses) == ("duplicate", ["home", "office"]) and again.next_actions
    await task.allow_repeat(again.execution_id)
    assert (await task.handle(reply(moving("home")))).results[0].ok and addresses == ["home", "office", "home"]


async def test_a_delivery_that_joined_a_waiting_plan_is_answered_by_it_for_good(open_lite):
    addresses = []
    gate = await open_lite([address_tool(addresses, idempotent=True, approval=Approval("approve"))], plan_tool=True)
    task, message = gate.task("t", ALICE), reply(moving("home"))
    asked = await task.call(*moving("home"))
    assert (await task.handle(message)).results[0].approval_id == asked.approval_id
    await gate.approve(asked.approval_id, by=BOSS)
    await gate.recover()
    assert [(await task.handle(message)).results[0].status for _ in range(2)] == ["succeeded"] * 2
    assert addresses == ["home"]
