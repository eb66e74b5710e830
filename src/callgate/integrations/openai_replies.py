"""The reply that a call belongs to, which the OpenAI Agents SDK doesn't show to a tool.

The function by which the SDK sorts a reply's calls is wrapped, once in a process. The wrapper changes nothing. It notes
the reply in the run's context, from which the asyncio tasks that run the calls then inherit it.
"""

from __future__ import annotations

import functools
from contextvars import ContextVar
from typing import Any

from agents.models.fake_id import FAKE_RESPONSES_ID
from agents.run_internal import turn_resolution
from agents.run_internal.run_steps import ProcessedResponse

_REPLY: ContextVar[ProcessedResponse | None] = ContextVar("callgate_reply", default=None)


@functools.cache
def watch_replies() -> None:
    """Begin to note each reply."""
    process = turn_resolution.process_model_response

    @functools.wraps(process)
    def noting(**given: Any) -> ProcessedResponse:
        _REPLY.set(reply := process(**given))
        return reply

    turn_resolution.process_model_response = noting


def sent_call(call_id: str) -> object | None:
    """The call with this id in the reply that is being run."""
    reply = _REPLY.get()
    return next((run.tool_call for run in reply.functions if run.tool_call.call_id == call_id), None) if reply else None


def unknown_before(call_id: str) -> list[str]:
    """The names that its reply called before this call, and that the agent has no tool for."""
    if (reply := _REPLY.get()) is None or not reply.function_tools_not_found:
        return []
    ids = [getattr(item.raw_item, "call_id", None) for item in reply.new_items]
    earlier = ids[: ids.index(call_id)] if call_id in ids else []
    return [missing.tool_name for missing in reply.function_tools_not_found if missing.tool_call.call_id in earlier]


def reply_id_of(call: object) -> str | None:
    """What tells a call's reply from others. It is read from the call, since a saved state keeps that.

    A Chat Completions model notes the reply's id there. In the Responses API the call has an item's id, which no other
    reply has.
    """
    item_id = getattr(call, "id", None)
    noted = getattr(call, "provider_data", None) or {}
    return noted.get("response_id") or (None if item_id == FAKE_RESPONSES_ID else item_id)
