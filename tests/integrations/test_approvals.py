"""A paused run whose request has been decided, and has run by itself, by the time that it is resumed."""

import json

import pytest

from callgate import Approval, Principal, ToolCall, tool
from callgate.integrations import run_agent
from callgate.testing.scripted_model import completion
from tests.gate.shop import ALICE, BOSS
from tests.integrations.frameworks import LangChain, LangGraph, OpenAIAgents, PydanticAI, Run, Scripted

CHIEF = Principal("chief", ALICE.tenant, {"approve"})


class Loop(Scripted):
    """`run_agent`, behind the interface that the frameworks have here."""

    def __init__(self, gate, *script):
        super().__init__(script, False)

    def reply(self, messages, **request):
        replies = sum(message["role"] == "assistant" for message in messages)
        calls = [ToolCall(name, json.loads(text)) for _, name, text in self.calls(replies)]
        return completion(calls or "done", replies)

    async def start(self, task):
        return self.read(await run_agent(task, self.reply, "go"))

    async def resume(self, paused, task):
        return self.read(await run_agent(task, self.reply, json.loads(paused.saved)))

    def read(self, run):
        answers = [json.loads(message["content"]) for message in run.messages if message["role"] == "tool"]
        return Run(answers, [result.approval_id for result in run.waiting], json.dumps(run.messages))


@pytest.fixture(params=[PydanticAI, OpenAIAgents, LangChain, LangGraph, Loop], ids=lambda kind: kind.__name__)
def framework(request):
    return request.param


@pytest.fixture
def limits():
    return []


@pytest.fixture
def open_gate(open_lite, limits):
    async def set_limit(card: str, amount: int) -> int:
        limits.append(amount)
        return amount

    def opened(idempotent=False, **options):
        approval = Approval("approve", when=lambda amount: amount > 500, editable=("amount",), **options)
        facts = {"effect": "write", "permission": None, "intent": "all", "resource": "card:{card}"}
        return open_lite(tool(approval=approval, idempotent=idempotent, **facts)(set_limit), plan_tool=True)

    return opened


def limit(amount, card="C1"):
    return "set_limit", {"card": card, "amount": amount}


@pytest.mark.parametrize(("task_id", "idempotent"), [("chat", True), (None, False)])
async def test_a_resume_gets_the_result_that_the_application_has_heard(
    framework, open_gate, limits, task_id, idempotent
):
    gate = await open_gate(idempotent)
    agent, task = framework(gate, [limit(600)]), gate.task(task_id, ALICE)
    paused = await agent.start(task)
    await gate.approve(paused.approvals[0], by=BOSS)
    await gate.recover()
    assert ((await task.wait(paused.approvals[0], 10)).ok, limits) == (True, [600])
    await task.call(*limit(5))
    run = await agent.resume(paused, task)
    assert (run.codes, run.approvals, limits, len(await gate.approvals())) == (["succeeded"], [], [600, 5], 1)


async def test_the_model_is_told_of_an_edit_that_two_have_approved(framework, open_gate, limits):
    gate = await open_gate(count=2)
    agent, task = framework(gate, [limit(900)]), gate.task("chat", ALICE)
    paused = await agent.start(task)
    edited = await gate.approve(paused.approvals[0], by=BOSS, arguments={"amount": 700})
    early = await agent.resume(paused, task)
    assert (early.approvals or [early.answers[0]["approval_id"]], limits) == ([edited.id], [])
    await gate.approve(edited.id, by=CHIEF)
    await gate.recover()
    (answer,) = (await agent.resume(paused, task)).answers
    assert (answer["status"], answer["data"], "amount" in answer["message"], limits) == ("succeeded", 700, True, [700])


async def test_a_request_that_was_withdrawn_isnt_asked_again_by_a_resume(framework, open_gate, limits):
    gate = await open_gate()
    agent, task = framework(gate, [limit(600)]), gate.task("chat", ALICE)
    paused = await agent.start(task)
    await task.withdraw(paused.approvals[0])
    run = await agent.resume(paused, task)
    assert (run.codes, len(await gate.approvals()), limits) == (["APPROVAL_INVALID"], 1, [])


@pytest.mark.parametrize("framework", [PydanticAI, LangChain, Loop])
async def test_a_plan_that_waits_after_a_write_pauses_and_is_answered_once_it_has_gone_on(framework, open_gate, limits):
    gate = await open_gate(idempotent=True)
    steps = [
        {"id": "a", "tool": "set_limit", "arguments": limit(5)[1]},
        {"id": "b", "tool": "set_limit", "arguments": limit(600, "C2")[1], "needs": ["a"]},
    ]
    agent, task = framework(gate, [("run_plan", {"steps": steps})]), gate.task(None, ALICE)
    paused = await agent.start(task)
    await gate.approve(paused.approvals[0], by=BOSS)
    await gate.recover()
    assert ([plan.state for plan in await gate.plans()], limits) == (["succeeded"], [5, 600])
    assert ((await agent.resume(paused, task)).codes, limits) == (["succeeded"], [5, 600])
