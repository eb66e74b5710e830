"""A gate's tools as a Pydantic AI toolset.

- Declare approval on the tool. A write that only the framework's own approval paused is APPROVAL_INVALID on resuming.
- The framework answers a name that it wasn't given, so that call isn't audited. Its own step limit ends a run, and
  LOOP_DETECTED doesn't. A `duplicate` doesn't pause: the model is told to ask the user.
- A prompt isn't heard if it is sent together with tools' results, or if the run is inside another run's tool.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

try:
    from pydantic_ai import ApprovalRequired, RunContext, ToolDefinition, ToolFailed
    from pydantic_ai._run_context import get_current_run_context
    from pydantic_ai.messages import (
        ModelResponse,
        RetryPromptPart,
        TextContent,
        ToolCallPart,
        ToolReturnPart,
        UserPromptPart,
    )
    from pydantic_ai.tools import ToolAnnotations
    from pydantic_ai.toolsets import AbstractToolset, ToolsetTool
except ImportError as missing:
    raise ImportError("This needs a current Pydantic AI: pip install --upgrade pydantic-ai-slim") from missing

from .. import internal
from ..contract.tool import AnyTool
from ..wire import Ending, ending_of
from .relay import Place, Relayed, blocked_by, described, place_of, request_in
from .tasks import AnyGate, AnyTask, on_gate, require_task

__all__ = ["GateToolset"]


class _Unchecked:
    """Stands in for a validator: it only reads the arguments, for the framework's hooks and events."""

    def validate_json(self, input: str | bytes | bytearray, **options: Any) -> Any:
        return ToolCallPart("", input if isinstance(input, str) else input.decode()).args_as_dict()

    def validate_python(self, input: Any, **options: Any) -> Any:
        return input


@dataclass(kw_only=True)
class _Offer(ToolsetTool[Any]):
    tool: AnyTool
    step: list[Place]
    """The calls so far of the reply that this was offered for."""


class GateToolset(AbstractToolset[Any]):
    """The tools that the run's principal may use. `task(ctx)` gives the run's task; by default, `deps` is one.

    A call that needs approval is deferred, with its `approval_id` and `preview` in the request's metadata.
    The run's user prompts are passed to `task.heard`. Say `hear=False` if a model or a stranger writes them.
    """

    def __init__(
        self,
        gate: AnyGate,
        *,
        task: Callable[[RunContext[Any]], AnyTask] | None = None,
        id: str = "callgate",
        hear: bool = True,
    ) -> None:
        self._gate, self._task, self._id = internal.async_gate(gate), task, id
        self.hear = hear

    @property
    def id(self) -> str:
        """The name by which Pydantic AI knows this toolset."""
        return self._id

    async def for_run(self, ctx: RunContext[Any]) -> GateToolset:
        """A run that another run's tool has started was prompted by a model, so nothing in it is the user's word."""
        outer = get_current_run_context()
        if outer is None or outer.tool_call_id is None:
            return self
        delegated = copy.copy(self)
        delegated.hear = False
        return delegated

    async def get_tools(self, ctx: RunContext[Any]) -> dict[str, ToolsetTool[Any]]:
        """The tools that the run's task is offered. Their arguments are left for the gate to check."""
        step: list[Place] = []
        offers = (
            _Offer(
                toolset=self,
                tool_def=_definition(tool),
                max_retries=ctx.max_retries,
                args_validator=_Unchecked(),
                tool=tool,
                step=step,
            )
            for tool in internal.offered(internal.async_task(self._task_of(ctx)))
        )
        return {offer.tool_def.name: offer for offer in offers}

    async def call_tool(
        self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: ToolsetTool[Any]
    ) -> str:
        """Put one call to the gate, and give the text for the model."""
        assert isinstance(tool, _Offer)
        place = Place(tool.tool.name, tool.tool.effect != "read")
        task = self._task_of(ctx)
        unanswered = (place_of(internal.async_task(task), name) for name in _unknown_before(ctx))
        # An approval that is handled within the run brings a call back in the same step.
        blocked = None if ctx.tool_call_approved else blocked_by([*tool.step, *unanswered])
        tool.step.append(place)
        call = replace(_as_sent(tool.tool.name, tool_args, ctx), said=_users_words(ctx) if self.hear else ())
        result = await on_gate(task, place.relay, call, blocked)
        if internal.awaited_approval(result):
            raise ApprovalRequired(request_in(result))
        if result.status in ("refused", "failed"):
            raise ToolFailed(result.for_model())
        return result.for_model()

    def _task_of(self, ctx: RunContext[Any]) -> AnyTask:
        return require_task(self._gate, self._task(ctx) if self._task else ctx.deps, "deps=gate.task(...)")


def _definition(tool: AnyTool) -> ToolDefinition:
    shown, reads = described(tool), tool.effect == "read"
    return ToolDefinition(
        name=shown["name"],
        description=shown["description"],
        parameters_json_schema=shown["parameters"],
        sequential=not reads,
        annotations=ToolAnnotations(
            read_only=reads, destructive=not reads, idempotent=reads or tool.idempotent is True
        ),
    )


def _reply(ctx: RunContext[Any]) -> ModelResponse | None:
    return next((message for message in reversed(ctx.messages) if isinstance(message, ModelResponse)), None)


def _users_words(ctx: RunContext[Any]) -> Iterator[str]:
    """What a tool returns as `content`, or enqueues, is sent as a user prompt too, and a resume makes it `ctx.prompt`.

    So a request counts only if it begins its run, and answers no call.
    """
    run: str | None = None
    for message in ctx.messages:
        begins_run, run = message.run_id is None or message.run_id != run, message.run_id
        if begins_run and not any(isinstance(part, ToolReturnPart | RetryPromptPart) for part in message.parts):
            for prompt in (part.content for part in message.parts if isinstance(part, UserPromptPart)):
                items = [prompt] if isinstance(prompt, str) else prompt
                texts = (item.content if isinstance(item, TextContent) else item for item in items)
                yield "\n".join(text for text in texts if isinstance(text, str))


def _unknown_before(ctx: RunContext[Any]) -> list[str]:
    """The names that its reply called before this call, and that the agent has no tool for."""
    reply, manager = _reply(ctx), ctx.tool_manager
    calls = reply.tool_calls if reply else []
    index = next((index for index, part in enumerate(calls) if part.tool_call_id == ctx.tool_call_id), 0)
    return [part.tool_name for part in calls[:index] if manager and manager.get_tool_def(part.tool_name) is None]


def _as_sent(name: str, arguments: dict[str, Any], ctx: RunContext[Any]) -> Relayed:
    """The model's own text, with its digits and repeated keys, unless the application has changed the arguments."""
    reply = _reply(ctx)
    for part in reply.tool_calls if reply else ():
        if reply and part.tool_call_id == ctx.tool_call_id:
            # Not ==, to which true is 1.
            sent = part.args if repr(part.args_as_dict()) == repr(arguments) else arguments
            cut_off = _ending(reply, part).cuts_off(last=part is reply.tool_calls[-1] or part.args in (None, ""))
            return Relayed(name, sent, ctx.tool_call_id, cut_off, ctx.tool_call_approved, reply.provider_response_id)
    return Relayed(name, arguments, ctx.tool_call_id, resumed=ctx.tool_call_approved)


def _ending(reply: ModelResponse, call: ToolCallPart) -> Ending:
    # Pydantic AI has no word for some of the providers' reasons, and makes one up for a stream that was dropped.
    said = (reply.provider_details or {}).get("finish_reason")
    # It doesn't complete a call's text, so there only a call that has no text yet could pass for whole.
    in_doubt = said is None and reply.provider_url and call.args in (None, "")
    ending = ending_of(reply.finish_reason, said, reply.state) or Ending.FINISHED
    return max(ending, Ending.BROKEN) if in_doubt else ending
