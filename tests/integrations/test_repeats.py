"""In every framework a redelivered call repeats nothing, and a new one that may be wanted again is a `duplicate`."""

import agents
import pydantic_ai
import pytest
from langchain.agents import create_agent
from langchain_core.tools import tool as langchain_tool

from callgate import Approval, tool
from callgate.integrations import openai_agents
from callgate.integrations.langchain import GateMiddleware
from callgate.integrations.pydantic_ai import GateToolset
from tests.gate.shop import ALICE, BOSS
from tests.integrations.frameworks import LangChain, OpenAIAgents, PydanticAI, Scripted, ScriptedChat
from tests.integrations.test_frameworks import framework
from tests.integrations.test_unfinished_calls import chat_client

__all__ = ["framework"]


def move(to, name="move"):
    return name, {"to": to}


@pytest.fixture
def sent():
    return []


@pytest.fixture
async def gate(open_lite, sent):
    async def send(to: str) -> None:
        sent.append(to)

    facts = {"effect": "write", "permission": None, "intent": "all"}
    return await open_lite(
        tool(name="move", approval=Approval("approve", when=lambda to: to == "abroad"), **facts)(send),
        tool(name="forward", idempotent=True, **facts)(send),
    )


@pytest.fixture
def task(gate):
    return gate.task("chat", ALICE)


async def test_a_call_after_its_thing_has_changed_is_a_duplicate_until_it_is_allowed(framework, gate, task, sent):
    run = await framework(gate, [move("home")], [move("office")], [move("home"), move("x", "forward")]).start(task)
    assert (run.codes[2:], sent) == (["duplicate", "DEPENDENCY_FAILED"], ["home", "office"])
    await task.allow_repeat(run.answers[2]["execution_id"])
    assert ((await framework(gate, [move("home")]).start(task)).codes, sent[2:]) == (["succeeded"], ["home"])


async def test_a_call_id_that_a_later_reply_uses_again_is_a_new_call(framework, gate, task, sent):
    for _ in range(2):
        await framework(gate, [move("home", "forward")]).start(task)
    assert sent == ["home", "home"]


async def test_a_turn_that_is_resumed_again_after_later_changes_repeats_nothing(framework, gate, task, sent):
    agent = framework(gate, [move("home", "forward"), move("abroad")])
    paused = await agent.saved_now(await agent.start(task))
    await task.call(*move("office", "forward"))
    await gate.approve(paused.approvals[0], by=BOSS)
    first = await agent.resume(paused, task)
    await task.call(*move("back"))
    again = await agent.resume(paused, task)
    assert (first.codes, again.codes) == (["succeeded"] * 2, ["succeeded"] * 2)
    assert sent == ["home", "office", "abroad", "back"]


async def test_the_openai_sdks_chat_model_names_its_reply(open_lite, sent):
    @tool(effect="write", permission=None, intent="all", idempotent=True)
    async def refund(amount: int) -> None:
        sent.append(amount)

    gate = await open_lite(refund)
    model = agents.OpenAIChatCompletionsModel("m", chat_client('{"amount": 6}', "tool_calls"))
    agent = agents.Agent("support", model=model, tools=openai_agents.gate_tools(gate))
    # The server gives the very same reply twice, ids and all.
    for _ in range(2):
        run = await agents.Runner.run(agent, "go", context=gate.task("chat", ALICE))
    outputs = [item["output"] for item in run.to_input_list() if "output" in item]
    assert (sent, ['"status":"succeeded"' in text for text in outputs]) == ([5, 6], [True] * 2)


def own(to: str) -> str:
    """The application's own."""
    return "fine"


async def with_own_tool(framework, gate, task, calls):
    if framework is PydanticAI:
        model = PydanticAI(gate, calls).agent.model
        await pydantic_ai.Agent(model, tools=[own], toolsets=[GateToolset(gate)]).run("go", deps=task)
    elif framework is OpenAIAgents:
        agent = OpenAIAgents(gate, calls).agent
        agent.tools.append(agents.function_tool(own))
        config = agents.RunConfig(tool_not_found_behavior="return_error_to_model")
        await agents.Runner.run(agent, "go", context=task, run_config=config)
    else:
        model = ScriptedChat(scripted=Scripted([calls], False))
        agent = create_agent(model, [langchain_tool(own)], middleware=[GateMiddleware(gate)])
        await agent.ainvoke({"messages": ["go"]}, context=task)


@pytest.mark.parametrize("framework", [PydanticAI, OpenAIAgents, LangChain])
async def test_an_unknown_tool_holds_up_later_writes_and_the_applications_own_doesnt(framework, gate, task, sent):
    calls = [move("x", "own"), move("home"), move("x", "mvoe"), move("abroad"), move("office", "forward")]
    await with_own_tool(framework, gate, task, calls)
    assert (sent, list(await gate.approvals())) == (["home"], [])
    assert len(await gate.audit(code="DEPENDENCY_FAILED")) == 2
