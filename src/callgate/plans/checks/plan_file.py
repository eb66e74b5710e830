"""Plans as YAML or JSON."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from ...contract.files import documents
from ..core.step import Step
from .shape import faults


class _Step(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    id: str
    tool: str
    arguments: dict[str, Any] | None = None
    needs: list[str] | str | None = None
    optional: bool = False


class _Plan(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    id: str = Field(min_length=1)
    steps: list[_Step] = Field(min_length=1)


def read_plan(data: bytes, source: str) -> tuple[str, list[Step]]:
    """The id and the steps of the plan in a file."""
    document = documents.parse(data, source)
    written = document.validate(_Plan)
    steps = [Step(s.id, s.tool, s.arguments or {}, s.needs or (), s.optional) for s in written.steps]
    for fault in faults(steps):
        raise document.error(
            ("steps", fault.position, *fault.where), f"step {steps[fault.position].id}: {fault.problem}"
        )
    return written.id, steps
