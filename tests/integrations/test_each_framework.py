"""What is particular to one framework."""

import json
import subprocess
import sys

import agents
import pydantic_ai
import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, wrap_tool_call
from langchain_core.messages import ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command, interrupt
from pydantic_ai.capabilities import HandleDeferredToolCalls

from callgate import BlockingGate, Gate
from callgate.integrations.langchain import GateMiddleware, gate_tools, turns
from callgate.integrations.pydantic_ai import GateToolset
from tests.gate.shop import ADMIN, ALICE, BOB, BOSS
from tests.integrations.frameworks import LangChain, LangGraph, OpenAIAgents, PydanticAI, Scripted, ScriptedChat
from tests.integrations.test_frameworks import LARGE, alice, approved, gate, refund

__all__ = ["alice", "gate"]
THREAD = {"configurable": {"thread_id": "1"}}
GO = {"messages": ["go"]}


def test_the_package_loads_no_framework_and_a_missing_one_is_named():
    program = """if True:
        import importlib, sys
        from callgate.integrations import query_tool, run_agent
        optional = {"openai", "anthropic", "psycopg", "mcp", "agents", "pydantic_ai", "langchain"}
        print(sorted(optional & set(sys.modules)))
        sys.modules.update(pydantic_ai=None, agents=None, langchain=None)
        for name in ("pydantic_ai", "openai_agents", "langchain"):
            try:
                importlib.import_module(f"callgate.integrations.{name}")
            except ImportError as fault:
                print(str(fault).partition("pip install --upgrade ")[2])
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["[]", "pydantic-ai-slim", "openai-agents", "langchain"], done.stderr


async def test_another_gates_task_is_refused(gate, sqlite_url):
    with pytest.raises(ValueError, match="another gate's"):
        await PydanticAI(gate).start(Gate([], sqlite_url).task("chat", ALICE))


async def test_pydantic_ai_takes_a_prefix_and_a_decision_within_the_run(gate, alice, books):
    async def decide(ctx, requests):
        for request in requests.metadata.values():
            await gate.approve(request["approval_id"], by=BOSS)
        return requests.build_results(approve_all=True)

    script = PydanticAI(gate, [("shop_refund", refund(600)[1])])
    toolset = GateToolset(gate).prefixed("shop")
    agent = pydantic_ai.Agent(script.agent.model, toolsets=[toolset], capabilities=[HandleDeferredToolCalls(decide)])
    assert ((await agent.run("go", deps=alice)).output, books.amounts) == ("done", [600])


@pytest.mark.parametrize("framework", [PydanticAI, OpenAIAgents])
async def test_text_that_the_framework_cant_parse_reaches_the_gate(framework, open_lite, books):
    gate = await open_lite(books.tool())
    fenced = '```json\n{"order_id":"A1","amount":5}\n```'
    agent = framework(gate, *([("refund", text)] for text in ('{"amount":900,', "[1]", "", fenced)))
    run = await agent.start(gate.task("chat", ALICE))
    assert run.codes == ["MALFORMED_ARGUMENTS", "MALFORMED_ARGUMENTS", "INVALID_ARGUMENTS", "succeeded"]
    assert books.amounts == [5]


@pytest.mark.parametrize("framework", [PydanticAI, LangChain])
async def test_a_proposed_plan_pauses_and_goes_on(framework, open_lite, books):
    gate = await open_lite(books.tool(approval=LARGE), plan_tool=True)
    steps = [{"id": "a", "tool": "refund", "arguments": refund(600)[1]}]
    agent, task = framework(gate, [("run_plan", {"steps": steps})]), gate.task("chat", ALICE)
    run = await agent.resume(await approved(gate, agent, task), task)
    assert (run.codes, books.amounts) == (["succeeded"], [600])


async def test_the_openai_sdks_own_pause_on_odd_text_asks_nobody(gate, alice, books):
    agent = OpenAIAgents(gate, [("refund", json.dumps(json.dumps(refund(5)[1])))])
    paused = await agent.start(alice)
    assert (paused.approvals, books.amounts) == ([], [])
    assert ((await agent.resume(paused, alice)).codes, books.amounts) == (["succeeded"], [5])


async def test_an_openai_guardrail_still_comes_before_the_write(gate, alice, books):
    def not_fifty(data):
        output = agents.ToolGuardrailFunctionOutput
        return output.reject_content('{"status":"no"}') if "50" in data.context.tool_arguments else output.allow()

    agent = OpenAIAgents(gate, [refund(50), refund(7, "A2")], [refund(7, "A2")])
    agent.agent.tools[0].tool_input_guardrails.append(agents.ToolInputGuardrail(not_fifty))
    assert ((await agent.start(alice)).codes, books.amounts) == (["no", "DEPENDENCY_FAILED", "succeeded"], [7])


async def test_always_approving_in_the_openai_sdk_approves_nothing(gate, alice, books):
    agent = OpenAIAgents(gate, [refund(600)], [refund(700, "A2")], [refund(5, "A3")])
    state = (await agents.Runner.run(agent.agent, "go", context=alice)).to_state()
    state.approve(state.get_interruptions()[0], always_approve=True)
    run = await agent.read(await agents.Runner.run(agent.agent, state))
    assert (run.codes, books.amounts) == (["needs_approval", "needs_approval", "succeeded"], [5])


async def test_a_saved_openai_state_holds_no_principal(gate, alice, books):
    agent = OpenAIAgents(gate, [refund(600)])
    saved = (await agents.Runner.run(agent.agent, "go", context=alice)).to_state().to_string()
    assert "alice" not in saved
    await gate.approve((await gate.approvals())[0].id, by=BOSS)
    without, given = [await agents.RunState.from_string(agent.agent, saved) for _ in range(2)]
    for state in (without, given):
        state.approve(state.get_interruptions()[0])
    with pytest.raises(agents.UserError, match="on resuming too"):
        await agents.Runner.run(agent.agent, without)
    assert books.amounts == []
    streamed = agents.Runner.run_streamed(agent.agent, given, context=alice)
    async for _ in streamed.stream_events():
        pass
    assert (streamed.final_output, books.amounts) == ("done", [600])


@pytest.mark.parametrize("framework", [OpenAIAgents, LangChain])
async def test_the_model_is_told_of_a_kill_switch(framework, gate, alice, books):
    await gate.disable(by=ADMIN, reason="incident")
    assert ((await framework(gate, [refund(600)]).start(alice)).codes, books.amounts) == (["TOOL_DISABLED"], [])


@pytest.mark.parametrize("framework", [LangChain, LangGraph])
def test_a_graph_runs_without_await_on_a_blocking_gate(framework, sqlite_url, books):
    with BlockingGate([books.tool(approval=LARGE)], sqlite_url) as gate:
        task = gate.task("chat", ALICE)
        graph = framework(gate, [*(refund(n, f"A{n}") for n in range(1, 6)), refund(600)]).graph
        (pause,) = graph.invoke(GO, THREAD, context=task)["__interrupt__"]
        gate.approve(pause.value["approval_id"], by=BOSS)
        graph.invoke(Command(resume={pause.id: True}), THREAD, context=task)
    assert books.amounts == [1, 2, 3, 4, 5, 600]


async def test_a_langchain_tool_works_outside_a_graph(gate, alice, books):
    (tool,) = gate_tools(gate)
    config = {"configurable": {"context": alice}}
    answer = await tool.ainvoke({"type": "tool_call", "id": "1", "name": "refund", "args": refund(600)[1]}, config)
    assert json.loads(answer.content)["status"] == "needs_approval"
    assert (json.loads(await tool.ainvoke(refund(5)[1], config))["status"], books.amounts) == ("succeeded", [5])
    with pytest.raises(TypeError, match="BlockingGate"):
        tool.invoke(refund(6)[1], config)


async def test_without_a_checkpointer_the_model_is_told_to_wait(gate, alice, books):
    graph = create_agent(ScriptedChat(scripted=Scripted([[refund(600)]], False)), tools=gate_tools(gate))
    state = await graph.ainvoke(GO, context=alice)
    assert (json.loads(state["messages"][2].content)["status"], books.amounts) == ("needs_approval", [])


async def test_a_subgraph_pauses_for_its_owner_and_its_resume_answers_nothing_else(gate, alice, books):
    inner = LangGraph(gate, [refund(50), refund(600, "A2")])
    body = StateGraph(MessagesState).add_node("ask", lambda state: {"messages": [str(interrupt("sure?"))]})
    body.add_node("agent", inner.build(gate, ScriptedChat(scripted=inner), {}, lambda: None))
    graph = body.add_edge(START, "agent").add_edge("agent", "ask").compile(checkpointer=InMemorySaver())
    (pause,) = (await graph.ainvoke(GO, THREAD, context=alice))["__interrupt__"]
    await gate.approve(pause.value["approval_id"], by=BOSS)
    await graph.ainvoke(None, THREAD, context=gate.task("chat", BOB))
    assert books.amounts == [50]
    (pause,) = (await graph.ainvoke(Command(resume=True), THREAD, context=alice))["__interrupt__"]
    assert (pause.value, books.amounts) == ("sure?", [50, 600])


async def test_a_write_that_other_middleware_stops_holds_back_the_later_ones(gate, alice, books, monkeypatch):
    @wrap_tool_call
    async def not_fifty(request, handler):
        call = request.tool_call
        return ToolMessage("no", tool_call_id=call["id"]) if call["args"]["amount"] == 50 else await handler(request)

    model = ScriptedChat(scripted=Scripted([[refund(50), refund(7, "A2")]], False))
    review = HumanInTheLoopMiddleware({"refund": True})
    graph = create_agent(model, middleware=[GateMiddleware(gate), review], checkpointer=InMemorySaver())
    await graph.ainvoke(GO, THREAD, context=alice)
    decisions = Command(resume={"decisions": [{"type": "reject"}, {"type": "approve"}]})
    states = [await graph.ainvoke(decisions, THREAD, context=alice)]
    monkeypatch.setattr(turns, "_PATIENCE", 0.05)
    states.append(await create_agent(model, middleware=[GateMiddleware(gate), not_fifty]).ainvoke(GO, context=alice))
    assert (["DEPENDENCY_FAILED" in state["messages"][3].content for state in states], books.amounts) == (
        [True] * 2,
        [],
    )
