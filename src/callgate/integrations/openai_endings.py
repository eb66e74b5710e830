"""Why a reply ended, for the OpenAI Agents SDK's models that use Chat Completions.

Those models drop the finish reason, and the SDK has no hook that sees it. So the methods that do see it are wrapped,
once in a process, as tracing libraries do. The wrappers change one thing: a call that wasn't finished gets the status
`incomplete`, which is how the Responses API says so.
"""

from __future__ import annotations

import contextlib
import functools
import sys
import weakref
from collections.abc import AsyncIterator, Callable, Iterable
from contextvars import ContextVar
from typing import Any

from agents.models.chatcmpl_stream_handler import ChatCmplStreamHandler

from ..wire import Ending, ending_of

# The module, the class, and its method that returns the provider's own response.
_MODELS = (
    ("agents.models.openai_chatcompletions", "OpenAIChatCompletionsModel", "_fetch_response"),
    ("agents.extensions.models.litellm_model", "LitellmModel", "_fetch_response"),
    ("agents.extensions.models.any_llm_model", "AnyLLMModel", "_fetch_chat_response"),
)
_REASONS: ContextVar[list[object] | None] = ContextVar("callgate_finish_reasons", default=None)
_wrapped: set[type] = set()
# Each is kept for as long as its run is.
_unfinished: weakref.WeakValueDictionary[str, Any] = weakref.WeakValueDictionary()


def watch_models() -> None:
    """Wrap the model classes that are loaded by now. The SDK imports some only when a run first names one."""
    if ChatCmplStreamHandler not in _wrapped:
        _wrapped.add(ChatCmplStreamHandler)
        _wrap(ChatCmplStreamHandler, "handle_stream", _marking_stream)
    for module, name, fetch in _MODELS:
        model = getattr(sys.modules.get(module), name, None)
        if model is not None and model not in _wrapped:
            _wrapped.add(model)
            _wrap(model, fetch, _noting_reasons)
            _wrap(model, "get_response", _marking_response)


def is_unfinished(call_id: str) -> bool:
    """For the SDK's hooks that are given a call's id, but not the call with its status."""
    return call_id in _unfinished


def _wrap(owner: type, name: str, wrapper_of: Callable[[Any], Any]) -> None:
    method = vars(owner)[name]
    function = method.__func__ if isinstance(method, classmethod) else method
    wrapper = functools.wraps(function)(wrapper_of(function))
    setattr(owner, name, classmethod(wrapper) if isinstance(method, classmethod) else wrapper)


def _noting_reasons(fetch: Any) -> Any:
    async def wrapper(*args: Any, **options: Any) -> Any:
        completion = await fetch(*args, **options)
        if (reasons := _REASONS.get()) is not None:
            reasons += _reasons_in(completion)
        return completion

    return wrapper


def _marking_response(get_response: Any) -> Any:
    async def wrapper(*args: Any, **options: Any) -> Any:
        reasons: list[object] = []
        token = _REASONS.set(reasons)
        try:
            response = await get_response(*args, **options)
        finally:
            _REASONS.reset(token)
        _mark(response.output, ending_of(*reasons) or Ending.FINISHED)
        return response

    return wrapper


def _marking_stream(handle_stream: Any) -> Any:
    async def wrapper(handler: type, response: Any, stream: Any, *args: Any, **options: Any) -> AsyncIterator[Any]:
        reasons: list[object] = []

        async def chunks() -> AsyncIterator[Any]:
            async for chunk in stream:
                reasons.extend(filter(None, _reasons_in(chunk)))
                yield chunk

        async with contextlib.aclosing(handle_stream(handler, response, chunks(), *args, **options)) as events:
            async for event in events:
                if event.type == "response.completed":
                    ending = ending_of(*reasons)
                    _mark(event.response.output, Ending.BROKEN if ending is None else ending)
                yield event

    return wrapper


def _reasons_in(completion: object) -> list[object]:
    """The SDK reads only the first choice."""
    first = (getattr(completion, "choices", None) or ())[:1]
    return [getattr(choice, key, None) for choice in first for key in ("finish_reason", "native_finish_reason")]


def _mark(output: Iterable[Any], ending: Ending) -> None:
    calls = [item for item in output if item.type == "function_call"]
    for call in calls:
        # Streamed calls may be interleaved, so one without arguments may have been the one that was being written.
        if ending.cuts_off(last=call is calls[-1] or not call.arguments):
            call.status = "incomplete"
            _unfinished[call.call_id] = call
        else:
            _unfinished.pop(call.call_id, None)
