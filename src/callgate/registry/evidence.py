"""Whether a saved `eval` or `check` report vouches for one version of a tool, as that is declared now."""

from __future__ import annotations

import hashlib
from pathlib import Path

from pydantic import BaseModel

from ..contract.files.documents import MAX_LINES_BYTES, parse
from ..contract.tool import AnyTool
from ..contract.values import canonical
from .snapshot import taken


class Tested(BaseModel):
    """A version of a tool that a run has really called."""

    tool: str
    version: int
    fingerprint: str
    """Of all that the registry says of it. Its body is no part of that."""


class _Report(BaseModel):
    ok: bool = False
    """A check's verdict."""
    passed: bool = False
    """An evaluation's."""
    tested: list[Tested]


def tested(tool: AnyTool) -> Tested:
    """What a report says to name exactly this declaration."""
    fingerprint = hashlib.sha256(canonical(taken([tool])).encode()).hexdigest()
    return Tested(tool=tool.name, version=tool.version, fingerprint=fingerprint)


def objection(path: Path, tool: AnyTool) -> str | None:
    """Why the report doesn't vouch for the tool, or None if it does. Raises DocumentError if the file is no report."""
    with path.open("rb") as file:
        document = parse(file.read(MAX_LINES_BYTES + 1), str(path), MAX_LINES_BYTES)
    if not isinstance(document.value, dict) or "tested" not in document.value:
        raise document.error((), "this is no report: make one with `callgate check --json` or `callgate eval --json`")
    report, wanted = document.validate(_Report), tested(tool)
    if not (report.ok or report.passed):
        return "that run didn't pass"
    if not any((one.tool, one.version) == (tool.name, tool.version) for one in report.tested):
        return "that run made no call of this version (check needs --writes for a write, and eval --tool-version)"
    return None if wanted in report.tested else "its declaration has changed since that run"
