"""Each way in passes on the user's words, and nothing else."""

import dataclasses

import agents
import httpx2
import pydantic_ai
import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage
from langchain_core.tools import tool as langchain_tool

from callgate import Approval, Gate, Principal, ToolCall, internal
from callgate.cli import approvals
from callgate.integrations import run_agent
from callgate.integrations.langchain import gate_tools
from callgate.server import create_app
from callgate.store.tables import api_keys
from callgate.testing.scripted_model import completion
from callgate.wire.history import users_words
from callgate.wire.leaks import RESEND
from tests.console.desk import sign_in, text
from tests.integrations.frameworks import LangChain, LangGraph, OpenAIAgents, PydanticAI, ScriptedChat
from tests.integrations.mcp.test_server import User, connect, outcome
from tests.server.serving import serving
from tests.sources.bank import pays

FRAMEWORKS = [PydanticAI, OpenAIAgents, LangChain, LangGraph]
REFUSED = "UNSOURCED_ARGUMENT"


def pay(payee):
    return [("pay", {"payee": payee})]


@pytest.fixture
async def gate(open_lite, bank):
    return await open_lite(bank.tools(), plan_tool=True)


@pytest.fixture
def task(gate, bank):
    return gate.task("chat", bank.customer)


def test_only_the_users_own_text_is_read_from_a_history_of_any_format():
    history = [
        {"role": "system", "content": "no"},
        {"role": "developer", "content": "no"},
        {"role": "assistant", "content": "no"},
        {"role": "tool", "content": "no"},
        {"role": "user", "content": "1"},
        {"role": "user", "content": RESEND},
        {"role": "user", "content": [{"type": "input_text", "text": "2"}, {"type": "document", "text": "no"}]},
        {"role": "user", "content": [{"type": "tool_result", "content": "no"}, {"type": "text", "text": "3"}]},
        {"role": "user", "content": [{"toolResult": {"content": [{"text": "no"}]}}, {"text": "4"}]},
        {"role": "user", "parts": [{"functionResponse": {"response": {"text": "no"}}}, {"text": "5"}]},
        {"type": "user_input", "content": [{"type": "text", "text": "6"}]},
        {"type": "function_call_output", "output": "no"},
    ]
    assert "".join(users_words(history)) == "123456"


async def test_run_agent_hears_the_user_even_after_the_model_has_kept_guessing(task, bank):
    for _ in range(3):
        assert not await pays(task, "ACC-7")
    script = [ToolCall("pay", {"payee": payee}) for payee in ("SYS-1", "OWN-2", "ACC-7")]
    replies = (completion(one, number) for number, one in enumerate([*script, "Done."]))
    history = [
        {"role": "system", "content": "SYS-1"},
        {"role": "assistant", "content": "OWN-2"},
        {"role": "user", "content": "Pay ACC-7."},
    ]
    await run_agent(task, lambda **_: next(replies), history, format="openai")
    assert bank.paid == ["ACC-7"]


@pytest.mark.parametrize("framework", FRAMEWORKS)
async def test_a_framework_hears_the_user_unless_told_not_to(framework, gate, task, bank):
    # The user of these runs says "go", and their model says "done".
    assert (await framework(gate, pay("go"), hear=False).start(task)).codes == [REFUSED]
    run = await framework(gate, [("browse", {})], pay("EVIL-9"), pay("go")).start(task)
    assert (run.codes, bank.paid) == (["succeeded", REFUSED, "succeeded"], ["go"])


@pytest.mark.parametrize("framework", FRAMEWORKS)
async def test_a_framework_has_heard_the_user_before_it_pauses_for_approval(framework, open_lite, bank):
    gate = await open_lite(bank.tools(approval=Approval("approve")))
    (asked,) = (await framework(gate, pay("go")).start(gate.task("chat", bank.customer))).approvals
    assert (await gate.approvals(id=asked))[0].sources == {"payee": "user"}


async def test_pydantic_ai_hears_neither_a_tools_content_nor_a_delegates_prompt(gate, task, bank):
    inner = PydanticAI(gate, pay("EVIL-2"))
    outer = PydanticAI(gate, [("fetch", {})], [("delegate", {})], pay("EVIL-1"), pay("EVIL-3"))
    later = PydanticAI(gate, *[[]] * 5, pay("EVIL-1"), pay("ACC-7"))

    @outer.agent.tool
    def fetch(ctx: pydantic_ai.RunContext):
        ctx.enqueue("EVIL-3")
        return pydantic_ai.ToolReturn("ok", content="EVIL-1")

    @outer.agent.tool_plain
    async def delegate():
        return (await inner.agent.run("EVIL-2", deps=task)).output

    first = await outer.agent.run("ACC-7", deps=task)
    await later.agent.run("Go on.", message_history=first.all_messages(), deps=gate.task("next", bank.customer))
    # Resumed from the request that holds the tool's content.
    resumed = PydanticAI(gate, [], pay("EVIL-1"))
    await resumed.agent.run(message_history=first.all_messages()[:3], deps=gate.task("last", bank.customer))
    assert [event.code for event in await gate.audit(tool="pay") if event.code] == [REFUSED] * 5
    assert bank.paid == ["ACC-7"]


@pytest.mark.parametrize("approval", [None, Approval("approve", when=lambda amount: amount > 5)])
async def test_openai_agents_does_not_hear_the_input_of_an_agent_that_is_a_tool(open_lite, bank, approval):
    gate = await open_lite(bank.tools(approval=approval))
    inner, outer = OpenAIAgents(gate, pay("EVIL-2")), OpenAIAgents(gate, [("ask", {"input": "EVIL-2"})], pay("go"))
    outer.agent.tools.append(inner.agent.as_tool("ask", "Ask."))
    await agents.Runner.run(outer.agent, "go", context=gate.task("chat", bank.customer))
    assert [event.code for event in await gate.audit(tool="pay") if event.code] == [REFUSED]
    assert bank.paid == ["go"]


async def test_langchain_hears_neither_a_summary_nor_a_delegates_message(gate, task, bank):
    inner = LangChain(gate, pay("EVIL-2"))

    @langchain_tool
    async def delegate() -> str:
        """Ask another agent."""
        return (await inner.graph.ainvoke({"messages": ["EVIL-2"]}, context=task))["messages"][-1].text

    outer = LangChain(gate, [], [("delegate", {})], pay("EVIL-1"), pay("SYS-1"), pay("OWN-2"), pay("ACC-7"))
    graph = create_agent(ScriptedChat(scripted=outer), [delegate, *gate_tools(gate)])
    summary = HumanMessage("EVIL-1", additional_kwargs={"lc_source": "summarization"})
    await graph.ainvoke({"messages": [SystemMessage("SYS-1"), summary, AIMessage("OWN-2"), "ACC-7"]}, context=task)
    assert [event.code for event in await gate.audit(tool="pay") if event.code] == [REFUSED] * 4
    assert bank.paid == ["ACC-7"]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_over_mcp_the_user_is_asked_about_a_value(gate, bank, mode):
    user = User("decline", "cancel", "accept", "accept")
    plan = {"steps": [{"id": "a", "tool": "pay", "arguments": {"payee": "ACC-8"}}]}
    async with connect(gate, mode, user, bank.customer) as client:
        calls = [("pay", {"payee": payee}) for payee in ("EVIL-9\n", "EVIL-9", "ACC-7", "OWN-1")]
        outcomes = [outcome(await client.call_tool(*one)) for one in (*calls, ("run_plan", plan))]
    assert outcomes == [REFUSED, REFUSED, "succeeded", "succeeded", "succeeded"]
    assert bank.paid == ["ACC-7", "OWN-1", "ACC-8"]
    assert user.asked[0].endswith('\npayee: "EVIL-9\\n"')


async def test_over_mcp_nobody_is_asked_where_the_user_is_no_source(open_lite, bank):
    async with connect(await open_lite(bank.tools(sourced={"payee": "list_payees"})), user=(user := User())) as client:
        assert (outcome(await client.call_tool("pay", {"payee": "ACC-7"})), user.asked) == (REFUSED, [])


async def test_over_http_a_task_hears_only_its_own_user_and_no_tool_does(gate, bank):
    async def client_of(who):
        key, _ = await api_keys.create(internal.store(gate), who)
        transport, headers = httpx2.ASGITransport(create_app(gate)), {"Authorization": f"Bearer {key}"}
        return httpx2.AsyncClient(transport=transport, base_url="http://127.0.0.1", headers=headers)

    async with await client_of(bank.customer) as own, await client_of(Principal("wu")) as other:
        for client, payee in ((other, "ACC-6"), (own, "ACC-7")):
            assert (await client.post("/v1/tasks/chat/heard", json={"text": f"转给{payee}"})).status_code == 204
            await own.post("/v1/tasks/chat/calls", json={"name": "pay", "arguments": {"payee": payee}})
        assert (await own.post("/v1/tasks/chat/heard", json={"text": ["ACC-8"]})).status_code in (400, 422)
        assert "heard" not in (await own.get("/v1/tools/openapi.json")).text
    assert bank.paid == ["ACC-7"]


async def test_an_approver_sees_where_a_value_came_from(sqlite_url, bank, capsys):
    async with serving(Gate(bank.tools(approval=Approval("approve")), sqlite_url)) as served:
        task = served.gate.task("chat", dataclasses.replace(bank.customer, tenant="acme"))
        await task.call("list_payees")
        asked = await task.call("pay", {"payee": "ACC-1"})
        approver = await sign_in(served, "ann", "approve")
        assert "Sources payee list_payees" in text(await approver.get(f"/console/approvals/{asked.approval_id}"))
        approvals.show((await served.gate.approvals())[0])
    assert "payee from list_payees" in capsys.readouterr().out
