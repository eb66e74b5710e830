"""No framework runs a call that the model didn't finish. The models are the frameworks' own, on a mock transport."""

import contextlib
import json

import agents
import httpx2
import openai
import pydantic_ai
import pytest
from langchain_core.messages import AIMessageChunk, message_chunk_to_message
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from callgate import Approval, tool
from callgate.integrations import langchain, openai_agents
from callgate.integrations.pydantic_ai import GateToolset
from tests.gate.shop import ALICE
from tests.wire.replies import build, call, chunk, fragment

FIVE = '{"amount": 5}'


@pytest.fixture
def paid():
    return []


@pytest.fixture
async def gate(open_lite, paid):
    @tool(effect="write", permission=None, intent="all", approval=Approval("approve", when=lambda amount: amount > 500))
    async def refund(amount: int = 1) -> None:
        """Refund."""
        paid.append(amount)

    return await open_lite(refund)


def chat_client(last, finish):
    """Calls `refund` with 5 and then with `last`, ends with `finish`, and closes with text once it is answered."""

    def respond(request):
        body = json.loads(request.content)
        texts = [] if body["messages"][-1]["role"] == "tool" else [FIVE, last]
        reason, closing = (finish, None) if texts else ("stop", "Done.")
        if not body.get("stream"):
            calls = [call(arguments=text, id=f"c{n}") for n, text in enumerate(texts)]
            envelope = {"object": "chat.completion", "created": 1, "model": "m"}
            return httpx2.Response(200, json=build("openai", *calls, text=closing, finish=reason) | envelope)
        pieces = [fragment(n, f"c{n}", "refund", text) | {"type": "function"} for n, text in enumerate(texts)]
        chunks = [chunk(role="assistant", content=closing), *map(chunk, pieces), chunk(finish=reason)]
        events = "".join(f"data: {json.dumps(one)}\n\n" for one in chunks)
        return httpx2.Response(200, text=events, headers={"content-type": "text/event-stream"})

    http = httpx2.AsyncClient(transport=httpx2.MockTransport(respond))
    return openai.AsyncOpenAI(api_key="none", base_url="http://127.0.0.1", http_client=http)


async def run_openai_agents(gate, client, streamed):
    agent = agents.Agent("support", model="m", tools=openai_agents.gate_tools(gate))
    provider = agents.OpenAIProvider(openai_client=client, use_responses=False)
    how = {
        "context": gate.task("t", ALICE),
        "run_config": agents.RunConfig(model_provider=provider, tracing_disabled=True),
    }
    if streamed:
        async for _ in agents.Runner.run_streamed(agent, "Refund", **how).stream_events():
            pass
    else:
        await agents.Runner.run(agent, "Refund", **how)


async def run_pydantic_ai(gate, client, streamed):
    async def ignore(ctx, events):
        async for _ in events:
            pass

    model = OpenAIChatModel("m", provider=OpenAIProvider(openai_client=client))
    agent = pydantic_ai.Agent(model, toolsets=[GateToolset(gate)])
    with contextlib.suppress(pydantic_ai.UnexpectedModelBehavior):
        await agent.run("Refund", deps=gate.task("t", ALICE), event_stream_handler=ignore if streamed else None)


@pytest.mark.parametrize("run", [run_openai_agents, run_pydantic_ai])
@pytest.mark.parametrize(
    ("streamed", "last", "finish", "expected"),
    [
        (False, '{"amount": 12}', "tool_calls", [5, 12]),
        (True, '{"amount": 12}', "tool_calls", [5, 12]),
        (False, '{"amount": 12}', "length", [5]),
        (True, '{"amount": 600}', "length", [5]),
        (False, '{"amount": 12}', "guardrail_intervened", []),
        (True, "", None, [5]),
    ],
)
async def test_a_chat_models_unfinished_call_neither_runs_nor_asks(gate, paid, run, streamed, last, finish, expected):
    await run(gate, chat_client(last, finish), streamed)
    assert (paid, list(await gate.approvals())) == (expected, [])


def use(id, **more):
    return {"type": "tool_use", "id": id, "name": "refund"} | more


@pytest.mark.parametrize(
    ("metadata", "content", "expected"),
    [
        ([{"stop_reason": "tool_use", "model_provider": "anthropic"}], "", [5, 12]),
        ([{"model_provider": "anthropic"}], "", [5]),
        ([{"stop_reason": "refusal"}], "", []),
        ([{"stopReason": "guardrail_intervened"}], "", []),
        ([{"finish_reason": "MAX_TOKENS"}], "", [5]),
        ([{"finish_reason": "length"}, {"finish_reason": "stop"}], "", [5]),
        ([{"stop_reason": "tool_use"}], [use("c0"), {"type": "fallback"}, use("c1")], [12]),
        ([{"stop_reason": "tool_use"}], [use("c0"), use("c1", toolset_name="browser")], [5]),
    ],
)
async def test_langchain_completes_a_call_but_it_does_not_run(gate, paid, metadata, content, expected):
    pieces = [{"id": f"c{n}", "name": "refund", "args": a, "index": n} for n, a in enumerate([FIVE, '{"amount": 12'])]
    streamed = AIMessageChunk(content, tool_call_chunks=pieces)
    for facts in metadata:
        streamed += AIMessageChunk("", response_metadata=facts)
    graph = StateGraph(MessagesState).add_node("tools", ToolNode(langchain.gate_tools(gate))).add_edge(START, "tools")
    await graph.compile().ainvoke({"messages": [message_chunk_to_message(streamed)]}, context=gate.task("t", ALICE))
    assert paid == expected
