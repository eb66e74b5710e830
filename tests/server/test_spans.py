"""Spans, as the OpenTelemetry SDK exports them."""

import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from callgate import BlockingGate, Gate, Plan, Principal, Retry, Step, Unavailable, tool
from callgate.pipeline.runtime import tracing
from tests.server import shop
from tests.server.serving import refund
from tests.support.waiting import eventually

ALICE = Principal("alice", tenant="acme", roles={"agent"})
TRACE, PARENT = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"


class Sdk:
    def __init__(self):
        self.provider, self.exporter = TracerProvider(shutdown_on_exit=False), InMemorySpanExporter()
        self.provider.add_span_processor(SimpleSpanProcessor(self.exporter))
        self.span = self.provider.get_tracer("application").start_as_current_span

    def named(self, start=""):
        return [span for span in self.exporter.get_finished_spans() if span.name.startswith(start)]

    def within(self, parent, start=""):
        return [span for span in self.named(start) if span.parent and span.parent.span_id == parent.context.span_id]


@pytest.fixture
def sdk(monkeypatch):
    """A global provider can never be unset, so this one is only put where Callgate looks."""
    sdk = Sdk()
    monkeypatch.setattr(tracing, "_tracer", sdk.provider.get_tracer("callgate"))
    return sdk


async def test_a_call_its_gates_its_attempts_and_the_tools_own_spans_are_one_tree(sdk, sqlite_url):
    @tool(effect="write", permission=None, intent="all", version=3, retry=Retry(delay=0.001))
    def pay(amount: int) -> None:
        """Pay."""
        with sdk.span("POST /pay"):
            if not sdk.named("POST"):
                raise Unavailable

    reply = {"role": "assistant", "content": [{"type": "tool_use", "id": "c1", "name": "pay", "input": {"amount": 5}}]}
    async with Gate([pay], sqlite_url) as gate:
        with sdk.span("turn") as turn:
            (result,) = (await gate.task("chat", ALICE, agent="bot/2", prompt_version="p7").handle(reply)).results
        assert {event.trace_id for event in await gate.audit()} == {result.trace_id}
    (call,) = sdk.within(turn)
    assert (call.name, f"{call.context.trace_id:032x}") == ("execute_tool pay", result.trace_id)
    assert dict(call.attributes) == {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.type": "function",
        "gen_ai.tool.name": "pay",
        "gen_ai.tool.call.id": "c1",
        "gen_ai.agent.name": "bot/2",
        "gen_ai.conversation.id": "chat",
        "callgate.tool.version": 3,
        "callgate.prompt.version": "p7",
        "callgate.status": "succeeded",
        "callgate.replayed": False,
        "callgate.execution.id": result.execution_id,
    }
    assert {"permission", "arguments", "replay", "switch", "limits"} <= {
        span.name.split()[1] for span in sdk.within(call, "callgate.gate")
    }
    attempts = sdk.within(call, "callgate.attempt")
    assert [(span.attributes["callgate.attempt"], len(sdk.within(span))) for span in attempts] == [(1, 1), (2, 1)]


async def test_a_refusal_names_its_gate_and_no_span_holds_what_the_model_or_an_exception_said(sdk, sqlite_url):
    @tool(effect="read", permission=None)
    async def look(word: str) -> None:
        """Look."""
        raise RuntimeError(word)

    async with Gate([look], sqlite_url) as gate:
        for name, arguments in (("look", {"word": ["hush"]}), ("look", {"word": "hush"}), ("hush", {})):
            await gate.task("t", ALICE).call(name, arguments)
        long_id = {"type": "tool_use", "id": "c" * 100_000, "name": "look", "input": {}}
        await gate.task("t", ALICE).handle({"role": "assistant", "content": [long_id]})
    invalid, broken, made_up, _ = calls = sdk.named("execute_tool")
    codes = [span.attributes["error.type"] for span in (invalid, broken, made_up)]
    assert codes == ["INVALID_ARGUMENTS", "INTERNAL_ERROR", "UNKNOWN_TOOL"]
    assert not any(span.status.is_ok for span in calls) and not sdk.within(invalid, "callgate.attempt")
    assert sdk.within(invalid, "callgate.gate arguments")[0].attributes["callgate.decision"] == "INVALID_ARGUMENTS"
    assert all("hush" not in span.to_json() and len(span.to_json()) < 3000 for span in sdk.named())


def test_blocking_calls_and_plans_each_join_their_own_callers_trace(sdk, sqlite_url):
    with BlockingGate(shop.TOOLS, sqlite_url, roles=shop.ROLES) as gate:
        for name in ("one", "two"):
            task = gate.task(name, ALICE)
            with sdk.span(name) as turn:
                task.call("echo", {})
                task.run(Plan("p", [Step("s", "hold", {"order_id": name})]))
            assert [span.name for span in sdk.within(turn, "execute")] == ["execute_tool echo", "execute_tool hold"]


async def test_every_way_in_over_http_joins_the_traceparent_of_that_request_alone(sdk, agent):
    headers = {"traceparent": f"00-{TRACE}-{PARENT}-01", "accept": "application/json, text/event-stream"}
    by_mcp = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "echo", "arguments": {}}}
    for path, body in (("/v1/tasks/t/calls", refund()), ("/v1/tools/echo", {}), ("/mcp", by_mcp)):
        await agent.post(path, json=body, headers=headers)
    by_mcp["params"]["_meta"] = {"traceparent": headers.pop("traceparent"), "baggage": 7}
    await agent.post("/mcp", json=by_mcp, headers=headers)
    for other in ({}, {"traceparent": "garbled"}):
        await agent.post("/v1/tools/echo", headers=other)
    await eventually(lambda: len(sdk.named("execute_tool")) == 6)
    parents = [span.parent and f"{span.context.trace_id:032x}-{span.parent.span_id:016x}" for span in sdk.named("exec")]
    assert parents == [f"{TRACE}-{PARENT}"] * 4 + [None] * 2


async def test_without_an_sdk_no_span_is_entered(sqlite_url, payments, monkeypatch):
    monkeypatch.setattr(tracing, "_tracer", trace.NoOpTracer())
    monkeypatch.setattr(trace, "use_span", None)
    async with shop.build(sqlite_url, payments.url) as gate:
        results = [await gate.task("t", ALICE).call(**call) for call in (refund(), {"name": "echo", "arguments": {}})]
    assert all(result.ok for result in results) and len({result.trace_id for result in results}) == 2


async def test_a_call_that_is_refused_before_it_has_a_tool_has_a_span(sdk, sqlite_url):
    async with Gate([], sqlite_url) as gate:
        refused = await gate.task("t", ALICE).commit("ap_none")
    (span,) = sdk.named("execute_tool")
    assert (span.attributes["error.type"], f"{span.context.trace_id:032x}") == (refused.error.code, refused.trace_id)
