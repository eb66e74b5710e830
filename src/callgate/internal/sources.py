"""Passing on the user's words from a history, and learning which values only the user could vouch for."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable

from ..contract.arguments.parser import parse
from ..contract.errors import StoreError
from ..contract.refusals import Refusal
from ..contract.sources.paths import USER, Wanted
from ..pipeline.call import sources
from ..plans.core.step import Step
from ..plans.steps.sources import literals
from ..task import Task
from .gates import is_plan_tool
from .tasks import gate_of, serving


async def hear(task: Task, messages: Iterable[str], *, for_tool: str | None = None) -> None:
    """Pass on the user's messages, oldest first. In a gate with no sourced tool they aren't even read.

    With `for_tool` they are a history that comes again with every call, so they are kept only if that call needs them.
    """
    engine = task._gate._engine
    if not engine.catalogue.keeps_sources:
        return
    if for_tool is not None:
        tool = serving(task, for_tool)
        if tool is None or not (tool.sourced or is_plan_tool(gate_of(task), tool.name)):
            return
    # The call that follows will meet the same fault, and report it.
    with contextlib.suppress(StoreError):
        await sources.hear(engine, task._origin, list(messages), is_news=for_tool is None)


async def for_user_to_source(task: Task, name: str, arguments: object) -> list[Wanted]:
    """The values of a refused call that have no source. Empty unless the user's word would do for them all."""
    engine, tool = task._gate._engine, serving(task, name)
    try:
        given = parse(arguments, engine.limits, [])
        is_plan = tool is not None and is_plan_tool(gate_of(task), tool.name)
        if tool and is_plan:
            steps = [Step(**step) for step in tool._schema.check(given, engine.limits, []).given["steps"]]
        else:
            steps = [Step("call", name, given)]
    except Refusal:
        return []
    values = [value for _, value in literals(engine, task._origin, steps)]
    found = await sources.find(engine, task._origin, values)
    missing = [value for value, source in zip(values, found, strict=True) if source is None]
    return missing if all(value.allows(USER) for value in missing) else []
