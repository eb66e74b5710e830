"""One route a tool, for platforms that import an OpenAPI document and show every answer to their model."""

from __future__ import annotations

from typing import Any

from fastapi import Request, Response

from .. import internal, wire
from ..contract.subschemas import Walker, walk
from ..contract.tool import AnyTool
from ..registry.catalogue import definition
from ..wire.values import plain
from . import bodies
from .callers import HeaderTask, OpenGate, call_with_key, guarded_router
from .responses import Json

router = guarded_router("tools")
_MOST_INLINED = 500
_ANSWER = {
    "description": "What came of the call. Only the status `succeeded` means that it happened.",
    "content": {"application/json": {"schema": {"type": "object", "properties": {"status": {"type": "string"}}}}},
}
_TASK = {
    "name": "Callgate-Task",
    "in": "header",
    "description": "The conversation or job, as UTF-8, raw or percent-encoded. Without it, the caller's standing task.",
    "schema": {"type": "string", "minLength": 1},
}


@router.get("/v1/tools/openapi.json", response_model=dict[str, Any], openapi_extra={"parameters": [_TASK]})
async def tools_document(request: Request, gate: OpenGate, task: HeaderTask) -> Response:
    """An OpenAPI document of just the caller's tools. It names no header, so that no model is asked for one."""
    offered = internal.offered(task)
    return Json(
        {
            "openapi": "3.1.0",
            "info": {"title": "Callgate tools", "description": "Tools behind Callgate.", "version": "1"},
            "servers": [{"url": str(request.url_for("list_tools")).removesuffix("/v1/tools")}],
            "paths": {f"/v1/tools/{wire.alias(tool.name)}": {"post": _operation(tool)} for tool in offered},
            "components": {"securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}},
            "security": [{"bearer": []}],
        }
    )


@router.post(
    "/v1/tools/{name}",
    responses={200: _ANSWER},
    openapi_extra={
        "parameters": [_TASK],
        "requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}},
    },
)
async def call_tool(request: Request, task: HeaderTask, name: str) -> Response:
    """One call, whose arguments are the body. The answer is what a model may read: bounded, with no sensitive value."""
    result = await call_with_key(request, task, name, bodies.text_of(await request.body()))
    return Response(result.for_model(), media_type="application/json")


def _operation(tool: AnyTool) -> dict[str, Any]:
    (exported,) = wire.export("openai-responses", [definition(tool)])
    schema = _self_contained(exported["parameters"])
    return {
        "operationId": exported["name"],
        "summary": tool.description.partition("\n")[0],
        "description": tool.description,
        "requestBody": {"required": bool(schema.get("required")), "content": {"application/json": {"schema": schema}}},
        "responses": {"200": _ANSWER},
    }


def _self_contained(root: dict[str, Any]) -> dict[str, Any]:
    """Importers read each argument's own `type` and follow no reference. The gate still checks the full schema."""
    schema: dict[str, Any] = plain(root)
    # The references that a node lies within, by its id. One that leads back is left open.
    within: dict[int, frozenset[str]] = {}
    walker, inlined = Walker(root), 0
    for node in walk(schema):
        path = within.get(id(node), frozenset({"#"}))
        while True:
            kinds = [branch for branch in node.get("anyOf", ()) if branch != {"type": "null"}]
            if len(kinds) == 1 and node.get("default", ...) is None:
                # Left out, it means the same as null.
                del node["anyOf"], node["default"]
                inner = kinds[0]
            elif (reference := node.pop("$ref", None)) and reference not in path and inlined < _MOST_INLINED:
                inner, path, inlined = plain(walker.target(reference)), path | {reference}, inlined + 1
            else:
                break
            if isinstance(inner, dict):
                node.update(inner | node)
        for key in ("$defs", "definitions", "$id", "$schema"):
            node.pop(key, None)
        within.update(dict.fromkeys(map(id, walk(node)), path))
    return schema
