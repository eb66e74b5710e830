"""A gate's tools for the OpenAI Agents SDK.

- Declare approval on the tool. A write that only the SDK's own approval paused is APPROVAL_INVALID on resuming. The SDK
  pauses only for tools with an approval policy, so for a plan the model hears that it waits.
- For such a tool the SDK also pauses on arguments that are empty or no JSON object. `approval_for` is then usually
  None: resume, and the gate answers.
- With `max_function_tool_concurrency`, a failed write may not stop the later ones.
- The SDK's Chat Completions, LiteLLM and AnyLLM models drop the reason why a reply ended, so `gate_tools` wraps those
  classes, and the function that sorts a reply's calls. A `Model` of your own must mark a cut-off call `incomplete`.
- The SDK answers a name that it wasn't given, so that call isn't audited. Its own step limit ends a run, and
  LOOP_DETECTED doesn't. A prompt under `Agent.as_tool` isn't heard.
"""

from __future__ import annotations

import asyncio
import functools
import json
import weakref
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

try:
    from agents import (
        FunctionTool,
        RunContextWrapper,
        Tool,
        ToolApprovalItem,
        ToolGuardrailFunctionOutput,
        ToolInputGuardrail,
        ToolInputGuardrailData,
    )
    from agents.tool_context import ToolContext
except ImportError as missing:
    raise ImportError("This needs a current OpenAI Agents SDK: pip install --upgrade openai-agents") from missing

from .. import internal
from ..contract.result import Error, Result
from ..contract.tool import AnyTool
from ..registry.catalogue import permitted
from ..wire import Ending, ending_of
from ..wire.history import users_words
from .openai_endings import is_unfinished, watch_models
from .openai_replies import reply_id_of, sent_call, unknown_before, watch_replies
from .relay import Place, Relayed, blocked_by, described, place_of
from .tasks import AnyGate, AnyTask, on_gate, require_task

__all__ = ["approval_for", "gate_tools"]


def gate_tools(
    gate: AnyGate, *, task: Callable[[RunContextWrapper[Any]], AnyTask] | None = None, hear: bool = True
) -> list[Tool]:
    """For `Agent(tools=...)`. `task(ctx)` gives the run's task; by default, the run's `context` is one.

    A call that needs approval interrupts the run; `approval_for` gives its request.
    The user's messages in the run's input are passed to `task.heard`. Say `hear=False` if a model or a stranger
    writes them.
    """

    def task_of(ctx: RunContextWrapper[Any]) -> AnyTask:
        return require_task(gate, task(ctx) if task else ctx.context, "context=gate.task(...), on resuming too")

    watch_models()
    watch_replies()
    replies = _Replies()
    catalogue = internal.setup(internal.async_gate(gate)).catalogue
    return [
        _Relay(tool, task_of, replies, tool.version == min(catalogue.versions(tool.name)), hear).function_tool()
        for tool in catalogue
        if not tool.hidden
    ]


async def approval_for(task: AnyTask, interruption: ToolApprovalItem) -> Result | None:
    """The `needs_approval` result behind an interruption, or None if nothing about it waits for a person."""
    ids = interruption.call_id, reply_id_of(interruption.raw_item)
    ask = functools.partial(internal.request_if_needed, paused=True)
    return await on_gate(task, ask, interruption.name, interruption.arguments, *ids)


@dataclass
class _Seat:
    call_id: str
    holder: object
    place: Place
    earlier: list[Place]


_SEAT: ContextVar[_Seat | None] = ContextVar("callgate_seat", default=None)


class _Replies:
    """The SDK starts an asyncio task for each call of a reply, in order. Each takes its place before it first waits."""

    def __init__(self) -> None:
        self._running: dict[int, list[Place]] = {}
        self.delegated: weakref.WeakValueDictionary[tuple[int, int], object] = weakref.WeakValueDictionary()
        """The agents that are running as another's tool, by their run's usage and by themselves."""

    def join(self, ctx: RunContextWrapper[Any], call_id: str, tool: AnyTool) -> _Seat:
        holder, seat = asyncio.current_task(), _SEAT.get()
        assert holder
        if seat and seat.holder is holder:
            if seat.call_id == call_id:
                return seat
            # One task is asking about several calls in turn, and mustn't wait for itself.
            seat.place.left.set()
        # The one object that a run's contexts all share.
        run = id(ctx.usage)
        places = self._running.setdefault(run, [])
        seat = _Seat(call_id, holder, Place(tool.name, tool.effect != "read"), list(places))
        places.append(seat.place)
        seat.place.arrived.set()
        _SEAT.set(seat)
        holder.add_done_callback(lambda _: self._leave(run, places, seat.place))
        return seat

    def _leave(self, run: int, places: list[Place], place: Place) -> None:
        place.left.set()
        if self._running.get(run) is places and all(other.left.is_set() for other in places):
            del self._running[run]


@dataclass(frozen=True)
class _Relay:
    tool: AnyTool
    task_of: Callable[[RunContextWrapper[Any]], AnyTask]
    replies: _Replies
    is_lowest: bool
    hear: bool

    def function_tool(self) -> FunctionTool:
        shown = described(self.tool)
        return FunctionTool(
            shown["name"],
            shown["description"],
            shown["parameters"],
            self._invoke,
            strict_json_schema=False,
            is_enabled=self._enabled,
            tool_input_guardrails=[ToolInputGuardrail(self._join, "callgate_order")],
            # Only where there is a policy: given a function, the SDK pauses on any arguments that it can't parse.
            needs_approval=self._needs_approval if internal.may_need_approval(self.tool) else False,
        )

    def _enabled(self, ctx: RunContextWrapper[Any], agent: object) -> bool:
        if isinstance(ctx.context, dict) and not ctx.context:
            # A saved state is being loaded, which has no task until it is run. The SDK only looks its tools up.
            return self.is_lowest
        watch_models()
        if isinstance(ctx, ToolContext):
            self.replies.delegated[id(ctx.usage), id(agent)] = ctx
        # A tool that is switched off stays, so that the model is told so. The SDK would end the run with an error.
        task = internal.async_task(self.task_of(ctx))
        serving = internal.serving(task, self.tool.name)
        return serving is self.tool and permitted(task.principal, self.tool)

    def _join(self, data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
        self.replies.join(data.context, data.context.tool_call_id, self.tool)
        return ToolGuardrailFunctionOutput.allow()

    async def _wait_for_turn(self, ctx: RunContextWrapper[Any], seat: _Seat) -> Error | None:
        """Returns why a write mustn't run after the earlier calls of its reply, if it mustn't."""
        task = internal.async_task(self.task_of(ctx))
        unanswered = (place_of(task, name) for name in unknown_before(seat.call_id))
        return await seat.place.wait_for(seat.earlier) or blocked_by(unanswered)

    def _said(self, ctx: RunContextWrapper[Any], agent: object) -> Iterable[str]:
        """The input of an agent that runs as a tool was written by a model."""
        is_users = self.hear and (id(ctx.usage), id(agent)) not in self.replies.delegated
        return users_words(ctx.turn_input) if is_users else ()

    async def _needs_approval(self, ctx: RunContextWrapper[Any], arguments: dict[str, Any], call_id: str) -> bool:
        seat = self.replies.join(ctx, call_id, self.tool)
        # Nobody is asked to approve a call that the gate is going to refuse.
        if await self._wait_for_turn(ctx, seat) or is_unfinished(call_id):
            return False
        # The call itself mustn't run yet, since the SDK's guardrails haven't seen it.
        said = () if isinstance(ctx, ToolContext) else self._said(ctx, None)
        await on_gate(self.task_of(ctx), functools.partial(internal.hear, for_tool=self.tool.name), said)
        ids = call_id, reply_id_of(sent_call(call_id))
        request = await on_gate(self.task_of(ctx), internal.request_if_needed, self.tool.name, arguments, *ids)
        return request is not None

    async def _invoke(self, ctx: ToolContext[Any], arguments: str) -> str:
        seat = _SEAT.get()
        if seat is None or seat.call_id != ctx.tool_call_id:
            seat = _Seat(ctx.tool_call_id, None, Place(self.tool.name, self.tool.effect != "read"), [])
        blocked = await self._wait_for_turn(ctx, seat)
        call = Relayed(
            self.tool.name,
            arguments,
            ctx.tool_call_id,
            cut_off=(ending_of(ctx.tool_call and ctx.tool_call.status) or Ending.FINISHED).cuts_off(last=True),
            resumed=bool(ctx.is_tool_approved(ctx.tool_name, ctx.tool_call_id)) and _parses(arguments),
            reply_id=reply_id_of(ctx.tool_call),
            said=self._said(ctx, ctx.agent),
        )
        return (await on_gate(self.task_of(ctx), seat.place.relay, call, blocked)).for_model()


def _parses(arguments: str) -> bool:
    """If not, the pause was the SDK's own, and the gate was never asked."""
    try:
        return isinstance(json.loads(arguments), dict)
    except (ValueError, RecursionError):
        return False
