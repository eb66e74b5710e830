"""OpenTelemetry spans, which cost nothing until an SDK is set up. They never carry arguments or exceptions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext

from opentelemetry import context, trace

from ...contract.result import Result
from ...contract.tool import AnyTool
from ...contract.values import storable
from ...store.tables.requests import Origin

Span = trace.Span
UNTRACED: AbstractContextManager[Span] = nullcontext(trace.INVALID_SPAN)
_CALL = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.type": "function"}
_tracer = trace.get_tracer("callgate")


def begin_call(tool: AnyTool | None) -> Span | None:
    """None if there is neither an SDK nor a trace to join."""
    # A name that the model made up is its text, and of unbounded variety.
    begun = _tracer.start_span(f"execute_tool {tool.name}" if tool else "execute_tool", attributes=_CALL)
    return None if begun is trace.INVALID_SPAN else begun


def call(begun: Span, tool: AnyTool | None, origin: Origin, call_id: str | None) -> AbstractContextManager[Span]:
    attributes = {
        "gen_ai.tool.name": tool.name if tool else None,
        "gen_ai.tool.call.id": call_id,
        "gen_ai.agent.name": origin.agent,
        "gen_ai.agent.version": origin.agent_version,
        "gen_ai.conversation.id": origin.task or None,
        "callgate.tool.version": tool.version if tool else None,
        "callgate.prompt.version": origin.prompt_version,
    }
    return _inside(begun, attributes)


def span(name: str, attributes: Mapping[str, str | int | None]) -> AbstractContextManager[Span]:
    return _inside(_tracer.start_span(name), attributes)


def _inside(begun: Span, attributes: Mapping[str, str | int | None]) -> AbstractContextManager[Span]:
    for key, value in attributes.items():
        if value is not None:
            # A call's id is the model's text, and the SDK sets no limit of its own.
            begun.set_attribute(key, storable(value) if isinstance(value, str) else value)
    return trace.use_span(begun, end_on_exit=True, record_exception=False, set_status_on_exception=False)


@contextmanager
def joined(carrier: Mapping[str, object]) -> Iterator[None]:
    """Within the trace that these headers or this MCP `_meta` name. Without an SDK too, for the trace id's sake."""
    # Importing it loads the propagators' entry points, which only servers should pay for.
    from opentelemetry import propagate

    texts = {name: value for name, value in carrier.items() if isinstance(value, str)}
    token = context.attach(propagate.extract(texts, context.get_current()))
    try:
        yield
    finally:
        context.detach(token)


def trace_id() -> str | None:
    current = trace.get_current_span().get_span_context()
    return f"{current.trace_id:032x}" if current.is_valid else None


def attempt(number: int, *, traced: bool) -> AbstractContextManager[Span]:
    return span("callgate.attempt", {"callgate.attempt": number}) if traced else UNTRACED


def ended(current: Span, ending: tuple[object, BaseException | None] | None) -> None:
    """`ending` is None for a body that has timed out and runs on."""
    if ending is None or ending[1] is not None:
        current.set_attribute("error.type", type(ending[1] if ending else TimeoutError()).__name__)
        current.set_status(trace.StatusCode.ERROR)


def conclude(current: Span, result: Result) -> None:
    current.set_attributes({"callgate.status": result.status, "callgate.replayed": result.replayed})
    if result.execution_id:
        current.set_attribute("callgate.execution.id", result.execution_id)
    if result.error:
        current.set_attribute("error.type", result.error.code)
        current.set_status(trace.StatusCode.ERROR)
