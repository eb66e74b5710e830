"""`Gate(undo_tool=True)`: the model chooses whether a write is undone, and never how."""

import json

import pytest
from mcp import Client

from callgate import Approval, BlockingGate, Plan, Principal, Step, ToolCall, tool
from callgate.integrations.mcp.server import build_server
from tests.gate.shop import ALICE, BOB, BOSS, code, reply
from tests.integrations.frameworks import LangChain, OpenAIAgents, PydanticAI
from tests.integrations.mcp.test_server import User
from tests.integrations.test_approvals import Loop

ROOT = Principal("root", "acme", {"callgate:admin", "callgate:switch"})


def hotel(cancelled, **options):
    @tool(effect="write", permission=None, intent="all")
    async def book(room: str) -> str:
        return room

    @tool(effect="write", intent="all", hidden=True, **{"permission": None} | options)
    async def cancel(room: str) -> None:
        cancelled.append(room)

    book.compensate(lambda result: ToolCall("cancel", {"room": result}))
    return [book, cancel]


async def booked(open_lite, **options):
    cancelled = []
    gate = await open_lite(*hotel(cancelled, **options), undo_tool=True)
    task = gate.task("chat", ALICE)
    return (
        gate,
        task,
        ("undo_write", {"execution_id": (await task.call("book", {"room": "A1"})).execution_id}),
        cancelled,
    )


async def test_it_undoes_only_its_own_tasks_write_once_and_tells_the_truth(open_lite):
    gate, task, undo, cancelled = await booked(open_lite)
    assert [one["name"] for one in await task.tools("anthropic")] == ["book", "undo_write"]
    refused = [await other.call(*undo) for other in (gate.task("other", ALICE), gate.task("chat", BOB))]
    refused.append(await task.call(undo[0], undo[1] | {"room": "B2"}))
    assert list(map(code, refused)) == ["INVALID_ARGUMENTS"] * 3
    assert (await task.run(Plan("p", [Step("a", *undo)]))).error.code == "UNKNOWN_TOOL"
    assert code((await task.handle(reply(("nothing", {}), undo))).results[1]) == "DEPENDENCY_FAILED"
    assert ((await task.call(*undo, dry_run=True)).status, cancelled) == ("previewed", [])
    (first,) = (await task.handle(reply(undo))).results
    await gate.disable(by=ROOT, reason="audit", writes_only=True)
    (again,) = (await task.handle(reply(undo))).results
    assert (first.ok, first.replayed, again.ok, again.replayed, cancelled) == (True, False, True, True, ["A1"])
    assert (await task.result(undo[1]["execution_id"])).status == "compensated"


async def test_the_compensating_tools_permission_applies(open_lite):
    _, task, undo, cancelled = await booked(open_lite, permission="cancel")
    assert (code(await task.call(*undo)), cancelled) == ("PERMISSION_DENIED", [])


@pytest.mark.parametrize("framework", [PydanticAI, OpenAIAgents, LangChain, Loop])
@pytest.mark.parametrize("yes", [True, False])
async def test_a_framework_pauses_for_the_compensations_approval(framework, yes, open_lite):
    gate, task, undo, cancelled = await booked(open_lite, approval=Approval("approve"))
    agent = framework(gate, [undo])
    paused = await agent.start(task)
    assert (len(paused.approvals), cancelled) == (1, [])
    await (gate.approve(*paused.approvals, by=BOSS) if yes else gate.reject(*paused.approvals, by=BOSS, reason="No."))
    await gate.recover()
    run = await agent.resume(paused, task)
    assert (run.codes, cancelled) == ((["succeeded"], ["A1"]) if yes else (["APPROVAL_REJECTED"], []))
    assert len(await gate.approvals()) == 1


async def test_over_mcp_the_user_confirms_it(open_lite):
    gate, task, undo, cancelled = await booked(open_lite, approval=Approval("requester"))
    async with Client(build_server(gate, lambda ctx: task), elicitation_callback=User("accept")) as client:
        result = await client.call_tool(*undo)
    assert (result.structured_content["status"], cancelled) == ("succeeded", ["A1"])


def test_a_blocking_gate_offers_it(sqlite_url):
    with BlockingGate(hotel(cancelled := []), sqlite_url, undo_tool=True) as gate:
        task = gate.task("chat", ALICE)
        shown = json.loads(task.call("book", {"room": "A1"}).for_model())
        assert (task.call("undo_write", {"execution_id": shown["execution_id"]}).ok, cancelled) == (True, ["A1"])
