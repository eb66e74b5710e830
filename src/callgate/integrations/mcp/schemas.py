"""The schemas that servers really send. An odd one is mended where its meaning is plain, and costs only its tool."""

from __future__ import annotations

import copy
import re
from typing import Any

from mcp import types
from mcp_types.methods import validate_server_result
from pydantic import ValidationError

from ...contract.subschemas import named, walk
from ..policy.server import Definition

_DRAFT_7 = "http://json-schema.org/draft-07/schema#"
_OLDER_DRAFT = re.compile(r"https?://json-schema\.org/(draft-0[3-7]/)?schema#?")
_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
_DEFINING = {"name", "title", "description", "input_schema", "output_schema", "annotations"}
_OPENINGS = {"additionalProperties", "unevaluatedProperties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref"}
_OPENINGS |= {"if", "dependentSchemas", "dependencies"}


class McpDefinition(Definition):
    """A tool as an MCP server lists it. Its annotations are in the fingerprint, and are never read."""

    def __init__(self, tool: types.Tool) -> None:
        self.name, self.description, self._tool = tool.name, tool.description or "", tool

    def schema(self) -> dict[str, Any]:
        schema = input_schema(self._tool)
        # A server would ignore a made-up argument, which here would make the same write look like another.
        if "properties" in schema and not _OPENINGS & schema.keys():
            schema["additionalProperties"] = False
        return schema

    def content(self) -> dict[str, Any]:
        return self._tool.model_dump(mode="json", by_alias=True, exclude_none=True, include=_DEFINING)


def sorted_out(page: dict[str, Any], version: str) -> tuple[dict[str, Any], dict[str, str]]:
    """A page of `tools/list` with only tools that the SDK will take, and why each of the others was left out.

    The SDK refuses a whole page for one tool that breaks the protocol's rules.
    """
    if not isinstance(page.get("tools"), list) or not _fault_in(page, version):
        return page, {}
    kept, faults = [], {}
    for listed in page["tools"]:
        tool = _as_the_protocol_wants(listed) if isinstance(listed, dict) else {}
        if fault := _fault_in(page | {"tools": [tool]}, version):
            faults[str(tool.get("name"))] = fault
        else:
            kept.append(tool)
    return page | {"tools": kept}, faults


def _fault_in(page: dict[str, Any], version: str) -> str | None:
    try:
        validate_server_result("tools/list", version, page)
    except ValidationError as fault:
        first = fault.errors()[0]
        return f"its {'.'.join(map(str, first['loc'][2:])) or 'definition'} breaks MCP's rules ({first['msg']})"
    return None


def _as_the_protocol_wants(tool: dict[str, Any]) -> dict[str, Any]:
    # Arguments are always an object, whether or not the server says so.
    schema, output = tool.get("inputSchema") or {}, tool.get("outputSchema")
    if isinstance(schema, dict) and "type" not in schema:
        tool = tool | {"inputSchema": {"type": "object"} | schema}
    # Results are never held to it.
    if output is not None and not (isinstance(output, dict) and output.get("type") == "object"):
        tool = {key: value for key, value in tool.items() if key != "outputSchema"}
    return tool


def input_schema(tool: types.Tool) -> dict[str, Any]:
    """A copy of a tool's schema, with what it says in the words of draft 3 or 4 said in those of draft 7."""
    schema = copy.deepcopy(tool.input_schema)
    is_older = bool(_OLDER_DRAFT.fullmatch(str(schema.get("$schema"))))
    for node in walk(schema):
        is_older |= "$schema" not in schema and isinstance(node.get("items"), list)
        for exclusive, bound in _BOUNDS.items():
            if isinstance(node.get(exclusive), bool) and node.pop(exclusive) and bound in node:
                node[exclusive] = node.pop(bound)
        # `required: true` on a field is dealt with here, at the object, before the walk comes to that field.
        needed = [
            name for name, field in named(node).items() if isinstance(field, dict) and field.get("required") is True
        ]
        if isinstance(node.get("required"), bool):
            del node["required"]
        if needed and isinstance(listed := node.get("required", []), list):
            node["required"] = listed + [name for name in needed if name not in listed]
    return schema | {"$schema": _DRAFT_7} if is_older else schema
