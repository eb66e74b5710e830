"""One route a tool, for platforms that import an OpenAPI document and show every answer to their model."""

from __future__ import annotations

from typing import Annotated, Any

from fastapi import Query, Request, Response

from .. import internal, wire
from ..contract.pacing import paced_if
from ..contract.sizes import LARGE_RESULT, is_large
from ..contract.tool import AnyTool
from ..registry.catalogue import definition
from ..task import Task
from . import access, bodies, shapes
from .callers import Caller, HeaderTask, act_for, call_with_key, filled_in, guarded_router, task_named
from .importers import importable
from .responses import Json, Problem

router = guarded_router("tools")
_ANSWER = {
    "description": "What came of the call. Only the status `succeeded` means that it happened. "
    "`duplicate` means that it was done earlier, and not again now.",
    "content": {"application/json": {"schema": {"type": "object", "properties": {"status": {"type": "string"}}}}},
}
_TASK = {
    "name": "Callgate-Task",
    "in": "header",
    "description": "The conversation or job, as UTF-8, raw or percent-encoded. Without it, the caller's standing task.",
    "schema": {"type": "string", "minLength": 1},
}
# They are members of the body, since some versions of FastGPT send no other parameter of a POST.
_BOUND = {
    "callgate_task": "The conversation's id. Bind it to the platform's variable: a model must not fill it in.",
    "callgate_user": "The end user's id. Bind it to the platform's variable: a model must not fill it in.",
}
# Each choice has its own route, so that a model can't add a parameter which the workflow didn't bind.
_BINDINGS: dict[str | None, tuple[str, tuple[str, ...]]] = {
    None: ("", ()),
    "task": ("/in-task", ("callgate_task",)),
    "task,user": ("/for-user", ("callgate_task", "callgate_user")),
}


def _with_bound(schema: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    if not names:
        return schema
    bound = {name: {"type": "string", "description": _BOUND[name]} for name in names}
    return schema | {
        "properties": schema.get("properties", {}) | bound,
        "required": [*schema.get("required", ()), *names],
    }


def _body(schema: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    schema = _with_bound(schema, names)
    return {"required": bool(schema.get("required")), "content": {"application/json": {"schema": schema}}}


@router.get("/v1/tools/openapi.json", response_model=dict[str, Any], openapi_extra={"parameters": [_TASK]})
async def tools_document(
    request: Request, who: Caller, task: HeaderTask, wanted: Annotated[shapes.DocumentQuery, Query()]
) -> Response:
    """An OpenAPI document of just the caller's tools. With `bind`, each also takes the task, or the task and user."""
    route, bound = _BINDINGS[wanted.bind]
    if "callgate_user" in bound:
        access.require_delegate(who)
    paths = {
        f"/v1/tools/{wire.alias(tool.name)}{route}": {"post": _operation(tool, bound)}
        for tool in internal.offered(task)
    }
    return Json(
        {
            "openapi": "3.1.0",
            "info": {"title": "Callgate tools", "description": "Tools behind Callgate.", "version": "1"},
            "servers": [{"url": request.app.state.addresses.url(request)}],
            "paths": paths,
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
    return await _answer(request, task, name, bodies.text_of(await request.body()))


@router.post(
    "/v1/tools/{name}/in-task",
    responses={200: _ANSWER},
    openapi_extra={"requestBody": _body({"type": "object"}, ("callgate_task",))},
)
async def call_tool_in_task(request: Request, name: str) -> Response:
    """One call, whose body is the arguments and `callgate_task`."""
    return await _call_in_task(request, name, await _members(request))


@router.post(
    "/v1/tools/{name}/for-user",
    responses={200: _ANSWER},
    openapi_extra={"requestBody": _body({"type": "object"}, ("callgate_task", "callgate_user"))},
)
async def call_tool_for_user(request: Request, name: str) -> Response:
    """One call, whose body is the arguments, `callgate_task` and `callgate_user`. Needs `callgate:delegate`."""
    members = await _members(request)
    await act_for(request, filled_in("callgate_user", members.pop("callgate_user", None)))
    return await _call_in_task(request, name, members)


async def _members(request: Request) -> dict[str, Any]:
    members = await bodies.json_of(request)
    if not isinstance(members, dict):
        raise Problem(400, "The body is not a JSON object.")
    return members


async def _call_in_task(request: Request, name: str, members: dict[str, Any]) -> Response:
    if "callgate-task" in request.headers:
        raise Problem(400, "This route takes its task as callgate_task, not as the header Callgate-Task.")
    task = task_named(request, filled_in("callgate_task", members.pop("callgate_task", None)))
    return await _answer(request, task, name, members)


async def _answer(request: Request, task: Task, name: str, arguments: object) -> Response:
    # The call is a model's, though no platform says which. A request's or trace's id doesn't: a proxy makes those up.
    result = await call_with_key(request, internal.with_call_id(task, None), name, arguments)
    large, caller = is_large(result.data, LARGE_RESULT), (task.principal.tenant, task.principal.user)
    return Response(await paced_if(large, caller, result.for_model), media_type="application/json")


def _operation(tool: AnyTool, bound: tuple[str, ...]) -> dict[str, Any]:
    (exported,) = wire.export("openai-responses", [definition(tool)])
    return {
        "operationId": exported["name"],
        "summary": tool.description.partition("\n")[0],
        "description": tool.description,
        "requestBody": _body(importable(exported["parameters"]), bound),
        "responses": {"200": _ANSWER},
    }
