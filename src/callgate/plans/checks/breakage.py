"""Which steps of which plan files a change of a tool breaks."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ... import wire
from ...contract.files import documents
from ...contract.options import Limits
from ...registry.catalogue import Catalogue
from ...registry.diff import Change
from ..core.step import FROM, Step, references
from .plan_file import read_plan
from .soundness import check_literals

_RESULT = "(result)"


def read_files(paths: Sequence[Path]) -> dict[Path, list[Step]]:
    """The steps of each plan file. In a folder, a YAML or JSON file without `steps` is taken for something else."""
    found = {}
    for path in paths:
        inside = sorted(file for file in path.rglob("*") if file.suffix.lower() in (".yaml", ".yml", ".json"))
        for file in inside if path.is_dir() else [path]:
            with file.open("rb") as opened:
                data = opened.read(documents.MAX_LINES_BYTES + 1)
            value = None if file == path else documents.parse(data, str(file), documents.MAX_LINES_BYTES).value
            if file == path or (isinstance(value, dict) and "steps" in value):
                found[file] = read_plan(data, str(file))[1]
    return found


def with_broken_plans(
    changes: Sequence[Change], plans: Mapping[Path, Sequence[Step]], catalogue: Catalogue, limits: Limits
) -> list[Change]:
    """The same changes, each with the steps that would no longer do what they did once it serves them."""

    def broken(change: Change) -> list[str]:
        return [
            f"{file}, step {step.id}"
            for file, steps in (plans.items() if change.breaking else ())
            for step in _broken_steps(change, steps, catalogue, limits)
        ]

    return [dataclasses.replace(change, plan_files=broken(change)) for change in changes]


def _broken_steps(change: Change, steps: Sequence[Step], catalogue: Catalogue, limits: Limits) -> Iterator[Step]:
    callers = [step for step in steps if step.tool in (change.tool, wire.alias(change.tool))]
    tool = catalogue.versions(change.tool).get(change.version or 0)
    if tool is None or change.argument is None:
        # A plan acts on whether a step failed, and never on its code.
        yield from () if change.change.startswith("error code") else callers
        return
    changed = _names(change.argument)
    if change.argument.startswith(_RESULT):
        for step in steps:
            read = [_names(str(reference[FROM])) for _, reference in references(step.arguments)]
            if any(_overlap(path, [caller.id, *changed[1:]]) for path in read for caller in callers):
                yield step
        return
    for step in callers:
        refused = [problem.path for problem in check_literals(limits, tool, dict(step.arguments))[1]]
        # What a reference will bring isn't known, so it may be what is now refused.
        unknown = [".".join(map(str, where)) for where, _ in references(step.arguments)]
        takes_default = "default" in change.change and (len(changed) > 1 or changed[0] not in step.arguments)
        if takes_default or any(_overlap(_names(path), changed) for path in (*refused, *unknown)):
            yield step


def _names(path: str) -> list[str]:
    """A path's steps, without those into a list."""
    first, *rest = path.replace("[]", "").split(".")
    return [first, *(step for step in rest if not step.isdecimal())] if first else []


def _overlap(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether one path is the other, or lies inside it."""
    return all("*" in pair or pair[0] == pair[1] for pair in zip(one, other, strict=False))
