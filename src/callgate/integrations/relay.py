"""A framework hands over one call at a time. This gives each the rules that hold for a whole reply."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from .. import internal, wire
from ..contract.result import Error, Result
from ..contract.tool import AnyTool
from ..registry.catalogue import definition
from ..task import Task
from ..wire.ids import own_id
from ..wire.portability import alias_arguments


@dataclass(frozen=True)
class Relayed:
    """One call, as a framework hands it over."""

    name: str
    arguments: object
    id: str | None
    cut_off: bool = False
    resumed: bool = False
    """The framework had paused on it. That never lets a call through; it can only stop one."""
    reply_id: str | None = None
    """Of the reply that holds it. With `id`, it tells a call that is redelivered from a new one."""
    said: Iterable[str] = ()
    """The user's own messages so far, oldest first. They are read only if the call has sourced arguments."""


@dataclass
class Place:
    """A call's place among those of one reply, which a framework may start all at once."""

    name: str
    writes: bool
    succeeded: bool = False
    arrived: asyncio.Event = field(default_factory=asyncio.Event)
    left: asyncio.Event = field(default_factory=asyncio.Event)

    async def relay(self, task: Task, call: Relayed, blocked: Error | None) -> Result:
        """Put the call to the gate. If `blocked`, a write may be replayed but isn't run."""
        await internal.hear(task, call.said, for_tool=call.name)
        result = await internal.relay(
            task,
            call.name,
            call.arguments,
            call.id,
            reply_id=own_id(call.reply_id),
            cut_off=call.cut_off,
            blocked=blocked if self.writes else None,
            after_pause=call.resumed and self.writes,
        )
        self.succeeded = internal.lets_later_writes_run(result)
        return result

    async def wait_for(self, earlier: Iterable[Place], patience: float | None = None) -> Error | None:
        """Reads wait for writes, and writes for everything. A call that hasn't come within `patience` hasn't run."""
        awaited = [place for place in earlier if place.writes or self.writes]
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience):
                for place in awaited:
                    await place.arrived.wait()
        for place in awaited:
            if place.arrived.is_set():
                await place.left.wait()
        return blocked_by(awaited)


def place_of(task: Task, name: str) -> Place:
    """For a call that isn't to one of the application's own tools. A name that is no tool's may mean a write."""
    tool = internal.serving(task, name)
    return Place(tool.name, tool.effect != "read") if tool else Place("a call to an unknown tool", writes=True)


def blocked_by(earlier: Iterable[Place]) -> Error | None:
    """Why a write mustn't run after these calls of its reply, or None if it may."""
    for place in earlier:
        if place.writes and not place.succeeded:
            return internal.held_up_by(place.name)
    return None


def described(tool: AnyTool) -> dict[str, Any]:
    """Its `name`, `description` and `parameters`, in a form that every provider takes."""
    shown = wire.export("openai", [definition(tool)])[0]["function"]
    return {**shown, "parameters": alias_arguments(shown["parameters"])}


def request_in(result: Result) -> dict[str, Any]:
    """What a paused run shows the application. Frameworks save it, so it holds nothing sensitive."""
    return {"approval_id": result.approval_id, "tool": result.tool, "preview": result.preview}
