"""What the schema forbids must never reach the tool, and what it allows must not break it."""

from __future__ import annotations

from ... import internal
from ...contract.refusals import Refusal
from ...contract.values import canonical, dumps
from .edges import LEFT_OUT, Edge, edges
from .report import Failed, NotChecked
from .trial import Example, Trial, times

_SHOWN = 3


async def boundary(trial: Trial) -> str:
    """Try the example with each value at an edge of the schema, and just past it."""
    example = trial.example(run=False)
    cases = {canonical(edge.arguments): edge for edge in edges(internal.schema_of(trial.tool).document, example)}
    cases.pop(canonical(example), None)
    if not cases:
        raise NotChecked("Its schema has no edges.", applies=False)
    await trial.require_usable(example)
    inside = [edge for edge in cases.values() if _fits(trial, edge.arguments)]
    outside = [edge for edge in cases.values() if edge not in inside]
    faults = [fault for edge in outside if (fault := await _refused(trial, edge))]
    faults += [fault for edge in inside if (fault := await _handled(trial, edge))]
    if faults:
        raise Failed(" ".join(faults[:_SHOWN]) + f" And {len(faults) - _SHOWN} more." * (len(faults) > _SHOWN))
    trial.require_runs()
    return f"Values at the schema's edges were handled ({len(inside)}), and those past them refused ({len(outside)})."


def _fits(trial: Trial, arguments: Example) -> bool:
    try:
        internal.schema_of(trial.tool).check(arguments, internal.setup(trial.gate).limits, [])
    except Refusal:
        return False
    except Exception:
        # A validator of the tool's own has crashed, which calling it will show.
        return True
    return True


async def _refused(trial: Trial, edge: Edge) -> str | None:
    task = trial.gate.task(f"check-edge-{id(edge)}", trial.principal, dry_run=True)
    result = await task.call(trial.tool.name, edge.arguments)
    return None if result.status == "refused" else f"{_named(trial, edge)}, past its schema, it was {result.status}."


async def _handled(trial: Trial, edge: Edge) -> str | None:
    task = await trial.case(dry_run=not trial.runs)
    before = await _count(trial, edge)
    result = await trial.call(task, edge.arguments)
    if result.status == "unknown" or await trial.crashes(task):
        return f"{_named(trial, edge)}, which its schema allows, it ended as {await trial.told(task, result)}."
    if result.ok and edge.senseless and trial.is_write:
        return f"{_named(trial, edge)} it succeeded. Give the amount a minimum."
    after = await _count(trial, edge)
    if not result.ok and before is not None and after is not None and after != before:
        return f"{_named(trial, edge)} it was reported as {result.status}, but had {times(after - before)}."
    return None


async def _count(trial: Trial, edge: Edge) -> int | None:
    # A probe is written for the examples, and may not cope with an edge.
    try:
        return await trial.count(edge.arguments) if trial.runs else None
    except Exception:
        return None


def _named(trial: Trial, edge: Edge) -> str:
    path = ".".join(map(str, edge.path))
    if edge.value is LEFT_OUT:
        return f"Without {path}"
    if isinstance(edge.value, str | list) and len(edge.value) > 20:
        return f"With {path} of length {len(edge.value)}"
    if internal.schema_of(trial.tool).redactor.is_sensitive(edge.path):
        return f"With {path} at an edge"
    value = trial.shown(edge.arguments)
    for step in edge.path:
        value = value[step]  # type: ignore[index]
    return f"With {path}={dumps(value)[:80]}"
