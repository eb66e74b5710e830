"""Where the `sourced` values of a plan's steps came from."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...contract.pacing import paced_if
from ...contract.refusals import Refusal
from ...contract.result import Result
from ...contract.sizes import LARGE_RESULT, is_large
from ...contract.sources import results
from ...contract.sources.paths import Wanted, source_name
from ...contract.tool import AnyTool
from ...pipeline.call import sources
from ...pipeline.call.proposal import Vouched
from ...pipeline.gates.sources import CODE, problem
from ...pipeline.runtime.engine import Engine
from ...store.tables.requests import Origin
from ..checks.shape import Fault
from ..checks.soundness import Unsound
from ..core.step import FROM, Step, references, resolved, source
from ..stored.script import Script


async def of_literals(engine: Engine, origin: Origin, steps: Sequence[Step], reply: str | None) -> Vouched:
    """The sources of the values that are written in a plan. Raises Unsound if one has none.

    They are found before any step runs, and kept with the plan. So a made-up id leaves nothing to undo, and a step
    that runs days later doesn't fail because its source has been purged.
    """
    written = list(literals(engine, origin, steps))
    values = [value for _, value in written]
    found = await sources.find(engine, origin, values, reply=reply) if values else []
    faults = [
        Fault(position, ("arguments", *value.path.split(".")), problem(value), CODE)
        for (position, value), name in zip(written, found, strict=True)
        if name is None
    ]
    if faults:
        raise Unsound(steps, faults)
    return list(dict.fromkeys((value.text, name) for value, name in zip(values, found, strict=True) if name))


def literals(engine: Engine, origin: Origin, steps: Sequence[Step]) -> Iterator[tuple[int, Wanted]]:
    """The values written in these steps that need a source, each with its step's position."""
    for position, step in enumerate(steps if engine.catalogue.keeps_sources else ()):
        tool = engine.catalogue.find(step.tool, origin, engine.controls)
        if tool and tool.sourced:
            yield from ((position, value) for value in sources.wanted(tool, _written(engine, tool, step)))


def _written(engine: Engine, tool: AnyTool, step: Step) -> dict[str, Any]:
    if not any(references(step.arguments)):
        # As repaired, which is how the step's own gate will see them.
        with contextlib.suppress(Exception):
            return tool._schema.check(dict(step.arguments), engine.limits, []).given
    return _without_references(step.arguments) or {}


def _without_references(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_without_references, value))
    if isinstance(value, Mapping):
        return None if FROM in value else {key: _without_references(item) for key, item in value.items()}
    return value


def needs_any(engine: Engine, script: Script, step: Step) -> bool:
    """Whether the step's tool has sourced arguments."""
    tool = engine.catalogue.find(step.tool, script.origin, engine.controls) if engine.catalogue.keeps_sources else None
    return bool(tool and tool.sourced)


async def of_step(engine: Engine, script: Script, step: Step, earlier: Mapping[str, Result]) -> Vouched:
    """The plan's literals, and what this step's references bring from trusted results, shown to the model or not.

    `earlier` has the results that it refers to, and those that they refer to, from which their arguments are known.
    """
    data = {name: result.data for name, result in earlier.items()}
    brought: dict[str, list[Any]] = {}
    for _, reference in references(step.arguments):
        brought.setdefault(source(reference), []).append(resolved(reference, data))
    vouched: list[Sequence[str]] = []
    for name, values in brought.items():
        result, written = earlier[name], script.steps[name]
        tool = engine.catalogue.find(written.tool, script.origin, engine.controls)
        if tool is None or not results.gives_sources(result, tool.untrusted):
            continue
        with contextlib.suppress(LookupError, Refusal):
            arguments = tool._schema.check(resolved(written.arguments, data), engine.limits, []).given
            given = await sources.given_to(engine, tool, arguments, result)
            large = is_large(result.data, LARGE_RESULT)
            texts = await paced_if(large, script.origin.caller, _trusted_among, values, tool, result, given)
            vouched += [(text, source_name(tool.name)) for text in texts]
    return [*vouched, *script.vouched]


def _trusted_among(values: list[Any], tool: AnyTool, result: Result, given: list[Any]) -> list[str]:
    """The texts in these values that the result is a source for. `given` is what its call was given."""
    trusted = results.trusted_part(result.data, tool.untrusted)
    known = set(results.texts_in([trusted]))
    return list(results.without_echoes([text for text in results.texts_in(values) if text in known], given, trusted))
