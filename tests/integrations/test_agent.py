"""The agent loop, with the official clients over real sockets."""

import asyncio
import copy
import functools
import json

import anthropic
import openai
import pytest
from google import genai

from callgate import Approval, BlockingGate, ToolCall, tool
from callgate.integrations import run_agent
from callgate.testing import ScriptedModel
from tests.gate.shop import ALICE, BOB, BOSS, code
from tests.wire import rules
from tests.wire.provider import CLOSING, Provider
from tests.wire.replies import build

LARGE = Approval("approve", when=lambda amount: amount > 500)


def refund(amount, order="A1"):
    return ToolCall("refund", {"order_id": order, "amount": amount})


def told(messages):
    return [json.loads(message["content"]) for message in messages if message["role"] == "tool"]


@pytest.fixture
async def gate(open_lite, books):
    return await open_lite(books.tool(approval=LARGE), plan_tool=True)


@pytest.fixture
def task(gate):
    return gate.task("chat", ALICE)


CLIENTS = {
    "openai": lambda url: openai.AsyncOpenAI(base_url=url, api_key="x"),
    "openai-responses": lambda url: openai.OpenAI(base_url=url, api_key="x"),
    "anthropic": lambda url: anthropic.AsyncAnthropic(base_url=url, api_key="x"),
    "gemini": lambda url: genai.Client(api_key="x", http_options={"base_url": url}),
}


@pytest.mark.parametrize("format", CLIENTS)
async def test_each_client_pauses_goes_on_and_has_one_answer_a_call(format, open_lite):
    sent = []

    @tool(effect="write", permission=None, intent="all", approval=Approval("requester", when=lambda: len(sent) == 1))
    async def ship(order_id: str):
        sent.append(order_id)

    gate = await open_lite(ship)
    with Provider() as provider:
        options = {"client": CLIENTS[format](provider.url)} | ({"format": format} if "-" in format else {})
        run = functools.partial(run_agent, gate.task("chat", ALICE), "model", **options)
        paused = await run("发货")
        assert (paused.status, paused.answer, sent) == ("needs_approval", None, ["A1024"])
        assert [receipt.status for receipt in paused.receipts] == ["succeeded"]
        await gate.approve(paused.waiting[0].approval_id, by=ALICE)
        done = await run(json.loads(json.dumps(paused.messages)))
    assert (done.status, done.answer, sent, len(done.receipts)) == ("answered", CLOSING, ["A1024", "A2048"], 2)
    assert len(provider.turns) == 1
    assert done.messages[: len(paused.messages) - 1] == paused.messages[:-1]
    assert "needs_approval" not in json.dumps(done.messages)
    rules.check_turn(format, done.messages[1:-1])


async def test_the_receipts_are_true_whatever_the_model_claims(task, books):
    with ScriptedModel([refund(50), refund(True, "A2"), "I refunded both."]) as model:
        client = openai.AsyncOpenAI(base_url=model.url, api_key="x")
        run = await run_agent(task, "m", "refund both", client=client, request={"stream": True, "temperature": 0})
    assert (run.answer, [receipt.business_id for receipt in run.receipts]) == ("I refunded both.", ["R1"])
    assert (list(map(code, run.results)), books.amounts) == (["succeeded", "INVALID_ARGUMENTS"], [50])
    assert [request["temperature"] for request in model.requests] == [0, 0, 0]


async def test_it_stays_paused_without_asking_the_model_until_there_is_a_decision(gate, task, books):
    model = ScriptedModel([refund(600), "Sorry."])
    paused = await run_agent(task, model.reply, "go")
    again = await run_agent(task, model.reply, paused.messages)
    assert (again.status, again.waiting[0].approval_id) == ("needs_approval", paused.waiting[0].approval_id)
    assert len(model.requests) == 1
    await gate.reject(paused.waiting[0].approval_id, by=BOSS, reason="too much")
    done = await run_agent(task, model.reply, again.messages)
    (answer,) = told(model.requests[1]["messages"])
    assert ("too much" in answer["error"]["message"], done.answer, books.amounts) == (True, "Sorry.", [])


async def test_resumed_twice_by_another_or_with_another_amount_it_pays_what_was_approved_once(gate, task, books):
    model = ScriptedModel(lambda request: "ok" if told(request["messages"]) else refund(600))
    paused = await run_agent(task, model.reply, "go")
    kept = copy.deepcopy(paused.messages)
    await gate.approve(paused.waiting[0].approval_id, by=BOSS)
    foreign = await run_agent(gate.task("chat", BOB), model.reply, paused.messages)
    assert (list(map(code, foreign.results)), books.amounts) == (["APPROVAL_INVALID"], [])
    changed = copy.deepcopy(kept)
    changed[1]["tool_calls"][0]["function"]["arguments"] = '{"order_id":"A1","amount":900}'
    runs = await asyncio.gather(*(run_agent(task, model.reply, history) for history in (changed, kept, kept)))
    assert [[answer["status"] for answer in told(run.messages)] for run in runs] == [["succeeded"]] * 3
    assert (books.amounts, paused.messages) == ([600], kept)


async def test_a_new_message_after_a_pause_commits_nothing(gate, task, books):
    model = ScriptedModel([refund(600), refund(400), "Done."])
    paused = await run_agent(task, model.reply, "600 back")
    await gate.approve(paused.waiting[0].approval_id, by=BOSS)
    done = await run_agent(task, model.reply, [*paused.messages, {"role": "user", "content": "Make it 400."}])
    assert (done.status, books.amounts) == ("answered", [400])


async def test_a_plan_that_waited_is_answered_whole(gate, task, books):
    steps = [
        {"id": "a", "tool": "refund", "arguments": refund(600).arguments},
        {"id": "b", "tool": "refund", "arguments": refund(5, "A2").arguments, "needs": ["a"]},
    ]
    model = ScriptedModel([ToolCall("run_plan", {"steps": steps}), "Done."])
    paused = await run_agent(task, model.reply, "go")
    await gate.approve(paused.waiting[0].approval_id, by=BOSS)
    (answer,) = told((await run_agent(task, model.reply, paused.messages)).messages)
    assert (answer["status"], list(answer["data"]["steps"]), books.amounts) == ("succeeded", ["a", "b"], [600, 5])


async def test_a_model_that_loops_is_stopped_and_one_that_never_ends_is_limited(task, books):
    stuck = await run_agent(task, ScriptedModel(lambda request: refund(True)).reply, "go")
    assert (stuck.status, stuck.answer, code(stuck.results[-1])) == ("stopped", None, "LOOP_DETECTED")
    model = ScriptedModel(lambda request: refund(50))
    endless = await run_agent(task, model.reply, "go", max_steps=3)
    assert (endless.status, len(model.requests), books.amounts) == ("step_limit", 3, [50])


async def test_a_call_written_as_text_is_asked_for_again(task, books):
    model = ScriptedModel(['<tool_call>{"name": "refund", "arguments": {}}</tool_call>', refund(5), "Done."])
    assert ((await run_agent(task, model.reply, "go")).answer, books.amounts) == ("Done.", [5])


async def test_running_again_after_the_model_failed_repeats_no_write(task, books):
    model = ScriptedModel([refund(50), 500, refund(50), "Done."])
    with pytest.raises(OSError, match="500"):
        await run_agent(task, model.reply, "go")
    run = await run_agent(task, model.reply, "go")
    assert (run.results[0].replayed, books.amounts) == (True, [50])


def test_a_blocking_gate_and_a_principal_with_no_tools(sqlite_url, books):
    model = ScriptedModel(["I can't."])
    with BlockingGate([books.tool()], sqlite_url) as gate:
        run = asyncio.run(run_agent(gate.task("chat", BOSS), model.reply, "go"))
    assert (run.answer, "tools" in model.requests[0]) == ("I can't.", False)


async def test_wrong_arguments_name_the_mend(gate, task):
    for arguments, options, words in [
        ((task, "gpt", "go"), {}, "client="),
        ((task, "gpt", "go"), {"client": object()}, "not a object"),
        ((gate, print, "go"), {}, "gate.task"),
        ((task, print, {"role": "user"}), {}, "list of messages"),
        ((task, print, "go"), {"max_steps": 0}, "1 or more"),
        ((task, print, "go"), {"format": "claude"}, "anthropic"),
    ]:
        with pytest.raises((TypeError, ValueError), match=words):
            await run_agent(*arguments, **options)


async def test_a_reply_that_its_provider_withdrew_is_no_answer(task):
    run = await run_agent(task, lambda messages, tools: build("anthropic", text="First,", finish="refusal"), "How?")
    assert (run.status, run.answer) == ("stopped", None)
