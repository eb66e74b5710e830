"""OpenTelemetry spans, which cost nothing until an SDK is set up. They never carry arguments or exceptions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext

from opentelemetry import context, trace

from ..contract.result import Result

Span = trace.Span
UNTRACED: AbstractContextManager[Span] = nullcontext(trace.INVALID_SPAN)
# A call's id is the model's text, and the SDK sets no limit of its own.
_LONGEST = 512
_tracer = trace.get_tracer("callgate")


def enabled() -> bool:
    return not isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider | trace.NoOpTracerProvider)


def span(name: str, attributes: dict[str, str | int | None]) -> AbstractContextManager[Span]:
    return _tracer.start_as_current_span(
        name,
        attributes={
            key: value[:_LONGEST] if isinstance(value, str) else value
            for key, value in attributes.items()
            if value is not None
        },
        record_exception=False,
        set_status_on_exception=False,
    )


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
