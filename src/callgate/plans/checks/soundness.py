"""Checking a plan whole, before any step runs."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, TypeVarTuple

from ...contract.arguments.parser import parse
from ...contract.arguments.repairs import dotted
from ...contract.options import Limits
from ...contract.pacing import paced
from ...contract.refusals import Refusal, error, refusal
from ...contract.result import Error, FieldProblem
from ...contract.sizes import count, is_large
from ...contract.tool import AnyTool
from ...contract.values import dumps, storable
from ...pipeline.actions import undo_tool
from ...pipeline.call import keys
from ...pipeline.runtime.engine import Engine
from ...registry.catalogue import permitted, switch_on
from ...store.tables.requests import Origin
from ..core.step import Step, references
from . import shape
from .shape import Fault

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_MOST = 100
_CALLS_WORTH = 3


class Unsound(Refusal):
    """`by_step` has the same faults as the error's fields, for each step that has any."""

    def __init__(self, steps: Sequence[Step], faults: Sequence[Fault]) -> None:
        found: dict[str, list[Fault]] = {}
        for fault in faults[:_MOST]:
            found.setdefault(storable(str(steps[fault.position].id), 128), []).append(fault)
        self.by_step: dict[str, Error] = {
            step: error(own[0].code, own[0].problem, fields=[FieldProblem(dotted(f.where), f.problem) for f in own])
            for step, own in found.items()
        }
        fields = [FieldProblem(dotted((step, *f.where)), f.problem) for step, own in found.items() for f in own]
        message = f"The plan was refused, and nothing was run. Step {fields[0].path}: {fields[0].problem}"
        super().__init__(error(faults[0].code, message, fields=fields))


async def compute(origin: Origin, steps: Sequence[Step], function: Callable[[*Ts], T], *args: *Ts) -> T:
    """Does work that grows with a plan: at once, or beside the event loop if its steps are large."""
    return await paced(origin.caller, function, *args) if is_large(steps) else function(*args)


def parsed(engine: Engine, steps: Sequence[Step]) -> list[Step]:
    """The steps with their arguments as JSON values, if the plan's shape is sound."""
    most = engine.limits.plan_steps
    if len(steps) > most:
        raise refusal("TOO_LARGE", f"A plan may have {most} steps; step {str(steps[most].id)[:128]} is past that.")
    if not steps:
        raise refusal("INVALID_ARGUMENTS", "The plan has no steps.")
    read, faults = [], []
    for position, step in enumerate(steps):
        try:
            read.append(dataclasses.replace(step, arguments=parse(step.arguments, engine.limits, [])))
        except Refusal as refused:
            faults.append(Fault(position, ("arguments",), refused.error.message, refused.error.code))
    if faults := faults or shape.faults(read):
        raise Unsound(steps, faults)
    return read


def _require_small(limits: Limits, steps: Sequence[Step]) -> None:
    """A stored plan is read whole, each time that it is taken up."""
    if (most := _CALLS_WORTH * limits.argument_values) < sum(count(s.arguments) + len(s.needs) for s in steps):
        raise refusal("TOO_LARGE", f"The arguments and needs of a plan's steps may hold {most} values in all.")
    if (most := _CALLS_WORTH * limits.argument_bytes) < sum(len(dumps(s.arguments).encode()) for s in steps):
        raise refusal("TOO_LARGE", f"The arguments of a plan's steps may be {most} bytes long in all.")


def require_sound(engine: Engine, origin: Origin, steps: Sequence[Step]) -> None:
    """Only for a plan that isn't stored yet, so that one that has begun can finish."""
    _require_small(engine.limits, steps)
    faults: list[Fault] = []
    intents: dict[str, str] = {}
    for position, step in enumerate(steps):
        if len(faults) < _MOST:
            faults += _of_step(engine, origin, position, step, intents)
    if faults:
        raise Unsound(steps, faults)


def _of_step(engine: Engine, origin: Origin, position: int, step: Step, intents: dict[str, str]) -> Iterator[Fault]:
    tool = engine.catalogue.find(step.tool, origin, engine.controls)
    if tool is None:
        unknown = engine.catalogue.unknown(step.tool, origin, engine.controls).error
        yield Fault(position, ("tool",), unknown.message, unknown.code)
    elif tool.name in engine.own_tools:
        undoes = tool.name == undo_tool.NAME
        why = (
            "A plan undoes its own writes: leave this step out."
            if undoes
            else "A plan can't run a plan: list its steps here."
        )
        yield Fault(position, ("tool",), why, "UNKNOWN_TOOL")
    elif not permitted(origin.principal, tool):
        yield Fault(position, ("tool",), "This user may not use this tool.", "PERMISSION_DENIED")
    elif not step.optional and switch_on(engine.controls, tool, origin.principal.tenant):
        yield Fault(position, ("tool",), "This tool has been switched off.", "TOOL_DISABLED")
    else:
        values, problems = check_literals(engine.limits, tool, dict(step.arguments))
        for found in problems:
            yield Fault(position, ("arguments", *filter(None, found.path.split("."))), found.problem)
        if tool.effect != "read" and not problems:
            twin = intents.setdefault(keys.terms_of(engine.vault, tool, values), step.id)
            if twin != step.id:
                yield Fault(position, (), f"it is the same write as step {twin}, so it would never run")


def check_literals(
    limits: Limits, tool: AnyTool, arguments: dict[str, Any]
) -> tuple[dict[str, Any], list[FieldProblem]]:
    """What a reference will bring can only be checked when its step runs."""
    later = [f"{dotted(where)}." if where else "" for where, _ in references(arguments)]
    try:
        return tool._schema.check(arguments, limits, []).values, []
    except Refusal as refused:
        problems = refused.error.fields or [FieldProblem("", refused.error.message)]
    except Exception:
        # A validator that raises refuses the step itself, and is logged there.
        return arguments, []

    def waits(problem: FieldProblem) -> bool:
        path = f"{problem.path}." if problem.path else ""
        undeclared = problem.problem == "is not a field of this tool"
        return any((path.startswith(r) and path != r) or (r.startswith(path) and not undeclared) for r in later)

    return arguments, [problem for problem in problems if not waits(problem)]
