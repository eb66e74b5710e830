"""LangGraph's interrupts. A resume only ever means "ask the gate again": its value is not looked at."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, field
from typing import Any, NoReturn

from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.errors import GraphInterrupt
from langgraph.runtime import ExecutionInfo
from langgraph.types import Interrupt, interrupt


@dataclass
class Step:
    """What a step of the graph saved when it last ran, if it has run before."""

    requests: list[dict[str, Any]] = field(default_factory=list)
    answers: list[ToolMessage] = field(default_factory=list)


def saver_of(config: RunnableConfig) -> BaseCheckpointSaver[Any] | None:
    """The run's checkpointer, or None if it has none and so can't pause."""
    saver = config.get("configurable", {}).get(CONFIG_KEY_CHECKPOINTER)
    return saver if isinstance(saver, BaseCheckpointSaver) else None


def address(running: ExecutionInfo) -> RunnableConfig:
    """Of the checkpoint that this step started from."""
    graph = running.checkpoint_ns.rpartition("|")[0]
    place = {"thread_id": running.thread_id, "checkpoint_ns": graph, "checkpoint_id": running.checkpoint_id}
    return {"configurable": place}


def read_step(saved: CheckpointTuple | None) -> Step:
    """The answers and requests for approval that the graph's current step had saved before it paused."""
    step = Step()
    for _, _, written in (saved.pending_writes if saved else None) or ():
        for item in written if isinstance(written, list | tuple) else [written]:
            if isinstance(item, ToolMessage):
                step.answers.append(item)
            elif isinstance(item, Interrupt) and isinstance(item.value, dict) and item.value.get("type") == "callgate":
                step.requests.append(item.value)
    return step


def pause(request: dict[str, Any]) -> NoReturn:
    """Interrupt the graph with this request, however often the step has been resumed before."""
    while True:
        # It returns once for each time that this step has been resumed.
        interrupt(request)


def use_up_resumes(request: dict[str, Any]) -> None:
    """Left over, a resume's value would answer the next interrupt in a subgraph, whoever's that is."""
    with contextlib.suppress(GraphInterrupt):
        pause(request)
