"""A plan is data: steps, and what each needs."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NoReturn

from ..contract.result import Error, Result
from .core.step import Step

PlanStatus = Literal[
    "succeeded", "refused", "failed", "compensated", "waiting", "needs_attention", "aborted", "previewed"
]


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
        from .checks.plan_file import read_plan

        return Plan(*read_plan(Path(path).read_bytes(), os.fspath(path)))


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
