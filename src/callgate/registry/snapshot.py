"""The registry as a file, to keep beside the code and compare with later."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, RootModel

from ..contract.arguments.schema import Schema
from ..contract.errors import DeclarationError
from ..contract.files.documents import MAX_LINES_BYTES, parse
from ..contract.tool import AnyTool
from .facts import Facts, registry


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Approval(_Strict):
    approver: str
    conditional: bool
    allowance: dict[str, Any] | None
    count: int = 1
    editable: list[str] = []
    run: Literal["on_approval", "on_commit"] = "on_approval"


class _Tool(_Strict):
    """Only what the file states is compared."""

    name: str
    version: int
    effect: Literal["read", "write", "irreversible"]
    permission: str | None
    intent: list[str] | None
    arguments: dict[str, Any] = Field(alias="schema")
    description: str = ""
    owner: str | None = None
    system: str | None = None
    hidden: bool = False
    sla: float | None = None
    timeout: float | None = None
    resource: str | None = None
    idempotency: Literal["read", "state", "keyed", "none"] = "none"
    compensation: list[str] | None = None
    approval: _Approval | None = None
    approvals: list[_Approval] = []
    quota: dict[str, Any] | None = None
    rate: str | None = None
    business_id: str | None = None
    errors: dict[str, str] = {}
    sourced: dict[str, list[str] | None] = {}
    untrusted: bool | list[str] = False
    hooks: list[str] = []
    tags: list[str] = []
    examples: int = 0
    returns: dict[str, Any] | None = None
    # What `callgate tools --json` adds from the store.
    serving: float | None = None
    agents: list[str] = []
    plans: list[str] = []


def text_of(facts: list[Facts]) -> str:
    """The text of a snapshot's file."""
    return json.dumps(facts, indent=2, ensure_ascii=False, default=float) + "\n"


def taken(tools: Iterable[AnyTool]) -> list[Facts]:
    """The facts as they would be read back from a file."""
    return _as_saved(registry(tools))


def _as_saved(facts: list[Facts]) -> list[Facts]:
    saved: list[Facts] = json.loads(json.dumps(facts, default=float))
    return saved


def _stated(tool: _Tool) -> Facts:
    facts = tool.model_dump(by_alias=True, exclude_unset=True)
    if "approval" in facts or "approvals" in facts:
        # A file may state only `approval`, and leave out the options that have their defaults.
        facts["approvals"] = [one.model_dump() for one in tool.approvals or filter(None, [tool.approval])]
    return facts


def read(path: Path) -> list[Facts]:
    """Raises DocumentError, with the line."""
    with path.open("rb") as file:
        document = parse(file.read(MAX_LINES_BYTES + 1), str(path), MAX_LINES_BYTES)
    if not isinstance(document.value, list):
        raise document.error((), "this is no snapshot, which is a list of tools: make one with `callgate tools --save`")
    listed = document.validate(RootModel[list[_Tool]]).root
    tools = _as_saved(list(map(_stated, listed)))
    seen = set()
    for index, tool in enumerate(tools):
        if (key := (tool["name"], tool["version"])) in seen:
            raise document.error((index,), f"version {key[1]} of {key[0]} is listed twice")
        seen.add(key)
        for part in ("schema", "returns"):
            try:
                Schema(tool.get(part) or {})
            except DeclarationError as fault:
                if part == "schema":
                    raise document.error((index, part), f"{key[0]}: {fault}") from None
                # No gate compiles a result's schema, so a real one may hold a pattern that only Python reads.
                del tool[part]
    return tools
