"""A plan is data: steps, and what each needs."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NoReturn

from ..contract.result import Error, Result

FROM = "$from"
Where = tuple[str | int, ...]
PlanStatus = Literal[
    "succeeded", "refused", "failed", "compensated", "waiting", "needs_attention", "aborted", "previewed"
]


@dataclass(frozen=True)
class Step:
    """One call. An argument `{"$from": "step.path.to.field"}` is an earlier step's value, and implies the need."""

    id: str
    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    needs: Sequence[str] = ()
    optional: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "needs", (self.needs,) if isinstance(self.needs, str) else tuple(self.needs or ()))


@dataclass(frozen=True)
class Plan:
    """Running the same `id` again in a task resumes it."""

    id: str
    steps: Sequence[Step]

    def __post_init__(self) -> None:
        object.__setattr__(self, "steps", tuple(self.steps))
        for position, step in enumerate(self.steps):
            if not isinstance(step, Step):
                raise TypeError(f"A plan is made of Step objects, but steps[{position}] is a {type(step).__name__}.")

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Plan:
        """From YAML or JSON. A mistake raises a ValueError that gives the file, the line and the cause."""
        from .loading import read_plan

        return read_plan(Path(path).read_bytes(), os.fspath(path))


@dataclass(frozen=True)
class PlanResult:
    """`steps` has each step that has been tried; `compensations`, by the same ids, the calls that undid them."""

    status: PlanStatus
    steps: Mapping[str, Result] = field(default_factory=dict)
    compensations: Mapping[str, Result] = field(default_factory=dict)
    message: str | None = None
    error: Error | None = None
    plan_id: str | None = None
    """The id under which `gate.plans()` lists it."""
    replayed: bool = False
    """It had finished before this call, which did nothing new."""

    @property
    def ok(self) -> bool:
        return self.status == "succeeded"

    def __bool__(self) -> NoReturn:
        raise TypeError("A PlanResult has no truth value, since 'not ok' is not 'didn't happen'. Test .status.")

    def to_dict(self) -> dict[str, Any]:
        return {
            **vars(self),
            "steps": {step: result.to_dict() for step, result in self.steps.items()},
            "compensations": {step: result.to_dict() for step, result in self.compensations.items()},
            "error": self.error and self.error.to_dict(),
        }


def references(value: Any, where: Where = ()) -> Iterator[tuple[Where, dict[str, Any]]]:
    if isinstance(value, dict) and FROM in value:
        yield where, value
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from references(item, (*where, key))


def source(reference: Mapping[str, Any]) -> str:
    return str(reference[FROM]).partition(".")[0]


def sources(step: Step) -> tuple[str, ...]:
    return tuple(dict.fromkeys(source(found) for _, found in references(step.arguments)))


def all_needs(step: Step) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*step.needs, *sources(step)]))


def resolved(value: Any, data: Mapping[str, Any]) -> Any:
    """`value` with its references filled in from steps' data. A LookupError holds one that leads nowhere."""
    if isinstance(value, list):
        return [resolved(item, data) for item in value]
    if not isinstance(value, dict):
        return value
    if FROM not in value:
        return {key: resolved(item, data) for key, item in value.items()}
    found: Any = data
    for name in value[FROM].split("."):
        try:
            found = found[int(name)] if isinstance(found, list) and name.isdecimal() else found[name]
        except (LookupError, TypeError, ValueError):
            raise LookupError(value[FROM]) from None
    return found
