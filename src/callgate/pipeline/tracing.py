"""OpenTelemetry spans, which cost nothing until an SDK is set up. They never carry arguments or exceptions."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager, nullcontext

from opentelemetry import trace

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


def trace_id() -> str:
    context = trace.get_current_span().get_span_context()
    return f"{context.trace_id:032x}" if context.is_valid else os.urandom(16).hex()


def conclude(current: Span, result: Result) -> None:
    current.set_attributes({"callgate.status": result.status, "callgate.replayed": result.replayed})
    if result.execution_id:
        current.set_attribute("callgate.execution.id", result.execution_id)
    if result.error:
        current.set_attribute("error.type", result.error.code)
        current.set_status(trace.StatusCode.ERROR)
