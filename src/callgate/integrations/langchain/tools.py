"""The tools, and the middleware that shows each principal their own."""

from __future__ import annotations

import functools
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig, ensure_config
from langchain_core.tools import BaseTool
from langgraph.prebuilt import ToolRuntime
from langgraph.runtime import Runtime, get_runtime
from pydantic import BaseModel, GetPydanticSchema
from pydantic_core.core_schema import any_schema

from ... import internal
from ...blocking import BlockingTask
from ...contract.result import Result
from ...contract.tool import AnyTool
from ...wire import alias
from ..relay import Relayed, described, request_in
from ..tasks import AnyGate, AnyTask, on_gate, require_task, wait_on_gate
from . import pauses
from .turns import Turns, users_words

TaskOf = Callable[[Runtime[Any]], AnyTask]
# LangGraph injects its runtime as an argument, under a name that must be no tool's own.
_INJECTED = "callgate_runtime"


def gate_tools(gate: AnyGate, *, task: TaskOf | None = None, hear: bool = True) -> list[BaseTool]:
    """For `ToolNode` or `bind_tools`. `task(runtime)` gives the run's task; by default, the run's `context` is one.

    A call that needs approval interrupts a graph that has a checkpointer, with its `approval_id` and `preview`.
    The state's human messages are passed to `task.heard`. Say `hear=False` if a model or a stranger writes them.
    """
    return _Link(gate, task, hear).tools()


class GateMiddleware(AgentMiddleware[Any, Any]):
    """For `create_agent`: the same tools, of which the model is shown only those that the principal may use."""

    def __init__(self, gate: AnyGate, *, task: TaskOf | None = None, hear: bool = True) -> None:
        self._link = _Link(gate, task, hear)
        self.tools = self._link.tools()

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        """Ask the model with only those of the gate's tools that the run's task is offered."""
        return handler(self._narrowed(request))

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]]
    ) -> ModelResponse[Any]:
        """The same as `wrap_model_call`, for an async run."""
        return await handler(self._narrowed(request))

    def _narrowed(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        serving = {
            tool.name: tool for tool in internal.offered(internal.async_task(self._link.task_of(request.runtime)))
        }
        kept: list[BaseTool | dict[str, Any]] = []
        for tool in request.tools:
            if not (isinstance(tool, _GateTool) and tool.link is self._link):
                kept.append(tool)
            elif tool.real_name in serving:
                kept.append(self._link.version(serving[tool.real_name]))
        return request.override(tools=kept)


class _Link:
    """What the tools of one gate share."""

    def __init__(self, gate: AnyGate, task: TaskOf | None, hear: bool) -> None:
        self._gate, self._task, self.hear = internal.async_gate(gate), task, hear
        newest_first = sorted(internal.setup(self._gate).catalogue, key=lambda tool: -tool.version)
        self._lowest = {tool.name: tool for tool in newest_first if not tool.hidden}
        self.turns = Turns({alias(name): name for name in self._lowest})
        self.version = functools.cache(self._convert)

    def tools(self) -> list[BaseTool]:
        return [
            self.version(tool) for tool in internal.setup(self._gate).catalogue if self._lowest.get(tool.name) is tool
        ]

    def task_of(self, runtime: Runtime[Any]) -> AnyTask:
        found = self._task(runtime) if self._task else runtime.context
        return require_task(self._gate, found, "context=gate.task(...), on resuming too")

    def _convert(self, tool: AnyTool) -> BaseTool:
        shown = described(tool)
        # A dict as the schema is shown to the model, and never checked by LangChain.
        return _GateTool(
            name=shown["name"],
            description=shown["description"],
            args_schema=shown["parameters"],
            real_name=tool.name,
            link=self,
        )


@dataclass(frozen=True)
class _Invocation:
    """One call, from the task that the run names to the message that answers it."""

    tool: _GateTool
    task: AnyTask
    call: Relayed
    node: ToolRuntime | None
    """What the `ToolNode` that runs it has injected."""
    can_pause: bool

    def begin(self, step: pauses.Step) -> tuple[Any, ...]:
        """The arguments for `Turns.relay`."""
        for request in step.requests:
            # On a resume the calls that had finished run again too, and in another task they would be new writes.
            if any(request.get(key) != value for key, value in self._owner().items()):
                pauses.pause(request)
        if self.node is None:
            return self.call, None, (), step.answers
        return self.call, self.node.state, {tool.name for tool in self.node.tools}, step.answers

    def end(self, step: pauses.Step, result: Result) -> ToolMessage | str:
        if internal.awaited_approval(result) and self.can_pause:
            pauses.pause({"type": "callgate", **request_in(result), "tool_call_id": self.call.id, **self._owner()})
        for request in step.requests:
            if request.get("tool_call_id") == self.call.id:
                pauses.use_up_resumes(request)
        if self.call.id is None:
            return result.for_model()
        status = "error" if result.status in ("refused", "failed") else "success"
        return ToolMessage(result.for_model(), tool_call_id=self.call.id, name=self.tool.name, status=status)

    def _owner(self) -> dict[str, str | None]:
        return {"tenant": self.task.principal.tenant, "user": self.task.principal.user, "task": self.task.id}


class _Injected(BaseModel):
    """Asks `ToolNode` for its runtime, which has the state. The model is shown `args_schema` instead."""

    callgate_runtime: Annotated[ToolRuntime, GetPydanticSchema(lambda *_: any_schema())]


class _GateTool(BaseTool):
    real_name: str
    link: _Link

    def get_input_schema(self, config: RunnableConfig | None = None) -> type[BaseModel]:
        return _Injected

    def _to_args_and_kwargs(self, tool_input: Any, tool_call_id: str | None) -> tuple[tuple[Any, ...], dict[str, Any]]:
        # Not as keywords: an argument may be named `config` or `self`.
        arguments = dict(tool_input) if isinstance(tool_input, dict) else tool_input
        runtime = arguments.pop(_INJECTED, None) if isinstance(arguments, dict) else None
        call = Relayed(self.real_name, arguments, tool_call_id)
        return (call, runtime if isinstance(runtime, ToolRuntime) else None), {}

    def _run(self, call: Relayed, callgate_runtime: ToolRuntime | None) -> ToolMessage | str:
        invocation, saver, address = self._start(call, callgate_runtime)
        task = invocation.task
        if not isinstance(task, BlockingTask):
            raise TypeError("A Gate is async: use ainvoke() or astream(), or use a BlockingGate.")
        step = pauses.read_step(saver.get_tuple(address) if saver is not None else None)
        return invocation.end(step, wait_on_gate(task, self.link.turns.relay, *invocation.begin(step)))

    async def _arun(self, call: Relayed, callgate_runtime: ToolRuntime | None) -> ToolMessage | str:
        invocation, saver, address = self._start(call, callgate_runtime)
        step = pauses.read_step(await saver.aget_tuple(address) if saver is not None else None)
        return invocation.end(step, await on_gate(invocation.task, self.link.turns.relay, *invocation.begin(step)))

    def _start(self, call: Relayed, injected: ToolRuntime | None) -> tuple[_Invocation, Any, RunnableConfig]:
        config = ensure_config()
        runtime = get_runtime() or Runtime(context=config["configurable"].get("context"))
        running = runtime.execution_info
        saver = pauses.saver_of(config) if running else None
        if injected and self.link.hear and not _is_delegated(config):
            call = replace(call, said=users_words(injected.state))
        invocation = _Invocation(self, self.link.task_of(runtime), call, injected, saver is not None)
        return invocation, saver, pauses.address(running) if running else config


def _is_delegated(config: RunnableConfig) -> bool:
    """Whether this graph was started by a tool of another, whose model then wrote its human message."""
    outer = str(config["configurable"].get("checkpoint_ns", "")).split("|")[:-1]
    return any(node.startswith("tools:") for node in outer)
