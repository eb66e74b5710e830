"""A step's arguments, with the values that it takes from earlier steps."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from typing import Any

from ...contract.arguments.repairs import dotted
from ...contract.refusals import refusal
from ...contract.result import FieldProblem, Result
from ...contract.returns import Answer, Returns
from ...contract.secrets.redaction import texts
from ...contract.values import storable
from ...pipeline.runtime.engine import Engine
from ...store.tables.requests import Origin
from ..core.step import FROM, Step, references, resolved, source
from ..stored.script import Script


def filled(engine: Engine, script: Script, step: Step, earlier: Mapping[str, Result]) -> Any:
    """Raises a Refusal that names the argument whose reference can't be followed."""
    data = {name: result.data for name, result in earlier.items()}
    try:
        arguments = resolved(step.arguments, data)
    except LookupError as missing:
        path = next(dotted(where) for where, found in references(step.arguments) if missing.args[0] in found.values())
        problem = f"The reference {storable(missing.args[0])} leads to no field of that step's result."
        raise refusal("INVALID_ARGUMENTS", problem, fields=[FieldProblem(path, problem)]) from None
    if script.proposed and _uncovers(engine, script, step, earlier, arguments):
        raise refusal("INVALID_ARGUMENTS", "A sensitive value can only be passed to an argument that is sensitive too.")
    return arguments


def brought_secrets(engine: Engine, origin: Origin, step: Step, earlier: Mapping[str, Result]) -> list[str]:
    """The secrets that its references may bring, which stay hidden wherever they are put."""
    brought: dict[str, set[str]] = {}
    for _, reference in references(step.arguments):
        name = source(reference)
        with contextlib.suppress(LookupError):
            values = texts([resolved(reference, {name: earlier[name].data})])
            brought.setdefault(name, set()).update(values)
    found: list[str] = []
    for name, wanted in brought.items():
        result = earlier[name]
        tool = engine.catalogue.find(result.tool, origin, engine.controls)
        returns = tool._returns if tool else Returns(Any, None)
        found += filter(wanted.__contains__, returns.secrets(Answer(result.data, result._masked)))
    return list(dict.fromkeys(found))


def _uncovers(engine: Engine, script: Script, step: Step, earlier: Mapping[str, Result], arguments: Any) -> bool:
    """Whether a value that is hidden from the model would come out in the open, where a tool could echo it."""
    tool = engine.catalogue.find(step.tool, script.origin, engine.controls)
    if tool is None or all(result._masked is None for result in earlier.values()):
        return False
    masked = {name: result.data if result._masked is None else result._masked for name, result in earlier.items()}

    def as_shown(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(as_shown, value))
        if not isinstance(value, dict):
            return value
        if FROM not in value:
            return {key: as_shown(item) for key, item in value.items()}
        # It leads nowhere if it is inside a value that is masked whole.
        with contextlib.suppress(LookupError):
            return resolved(value, masked)
        return "hidden"

    redact = tool._schema.redactor.redact
    return bool(redact(arguments) != redact(as_shown(step.arguments)))
