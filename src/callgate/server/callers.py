"""What a request says about its caller, its task and its key."""

from __future__ import annotations

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from typing import Annotated, Any
from urllib.parse import unquote_to_bytes

from fastapi import APIRouter, Depends, Path, Request, Response
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders

from .. import internal
from ..contract.principal import Principal, require_name
from ..contract.result import Result
from ..gate import Gate
from ..task import Task
from . import auth, bodies
from .responses import PROBLEM_JSON, Json, Problem, explained

_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])*)"')
_VARIABLE = re.compile(r"\{\{[^{}]*\}\}")
# What Python and JavaScript make of a missing value, when it is put in text.
_NO_VALUE = ("", "None", "null", "undefined")
_AGENTS = ("tasks", "tools", "mcp")
_PROBLEM = {
    "description": "The request was not carried out.",
    "content": {PROBLEM_JSON: {"schema": {"$ref": "#/components/schemas/Problem"}}},
}


class _JsonRequest(Request):
    async def json(self) -> Any:
        return await bodies.json_of(self)


class GuardedRoute(APIRoute):
    """It learns who is calling before it reads the body."""

    async def admit(self, request: Request) -> None:
        """Raise a Problem unless the request may go on."""
        await authenticate(request)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        """FastAPI's handler, behind `admit`."""
        handle = super().get_route_handler()
        known = {field.alias for field in self.dependant.query_params}
        for_agents = any(tag in _AGENTS for tag in self.tags)

        async def guarded(request: Request) -> Response:
            await self.admit(request)
            # Ignoring `?dry_run=true` where it has no meaning would run the write.
            if request.method == "POST" and (unknown := set(request.query_params) - known):
                raise Problem(422, f"This route takes no query parameter {min(unknown)[:100]!r}.")
            # Only JSON is taken, so a client that didn't say so (`curl -d`) is still understood.
            MutableHeaders(scope=request.scope)["content-type"] = "application/json"
            with _place(request, for_agents=for_agents):
                handling = handle(_JsonRequest(request.scope, request.receive))
                if _may_be_large(request):
                    fairness = internal.fairness(request.app.state.gate)
                    handling = fairness.charged(request.state.principal.tenant, handling)
                response = await handling
            response.headers["Cache-Control"] = "no-store"
            return response

        return guarded


@contextlib.contextmanager
def _place(request: Request, *, for_agents: bool) -> Iterator[None]:
    """Large requests wait for their turn, so one tenant's could otherwise take every place that the server has."""
    state, tenant = request.app.state, request.state.principal.tenant
    running: Counter[str] = state.requests_by_tenant
    if for_agents and running[tenant] > state.max_requests // 2 and internal.fairness(state.gate).is_queueing(tenant):
        detail = "Too many of this tenant's requests are waiting behind large ones, so this one was not run."
        raise Problem(429, detail, {"Retry-After": "1"})
    running[tenant] += 1
    try:
        yield
    finally:
        running[tenant] -= 1
        if not running[tenant]:
            del running[tenant]


def _may_be_large(request: Request) -> bool:
    length = request.headers.get("content-length", "")
    return int(length) > bodies.QUICK_BYTES if length.isdecimal() else request.method == "POST"


def guarded_router(tag: str, route_class: type[GuardedRoute] = GuardedRoute) -> APIRouter:
    """Its routes are only for callers with a credential."""
    return APIRouter(
        route_class=route_class,
        tags=[tag],
        default_response_class=Json,
        responses={"4XX": _PROBLEM, "5XX": _PROBLEM},
        generate_unique_id_function=lambda route: route.name,
    )


async def authenticate(request: Request) -> None:
    """Find the principal of the request's bearer credential and keep it on the request, or raise a 401 Problem."""
    scheme, _, credential = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Problem(401, "Send an API key or a JWT as `Authorization: Bearer …`.", {"WWW-Authenticate": "Bearer"})
    if (principal := await auth.principal_of(request.app, credential)) is None:
        challenge = {"WWW-Authenticate": 'Bearer error="invalid_token"'}
        raise Problem(401, "The key or token is wrong, expired or revoked.", challenge)
    request.state.principal, request.state.key_id = principal, auth.key_id_of(credential)
    request.state.delegate = None
    if (user := _text(request, "Callgate-User")) is not None:
        await act_for(request, filled_in("The header Callgate-User", user))


async def act_for(request: Request, user: str) -> None:
    """Make the request that of a user whom the caller names."""
    if request.state.delegate:
        raise Problem(400, "The user is named twice.")
    caller: Principal = request.state.principal
    request.state.principal = await auth.delegated(request.app.state.gate, caller, user)
    request.state.delegate = caller.user


def filled_in(what: str, value: object) -> str:
    """The id of a task or a user, from a platform's variable. One that wasn't filled in would be everybody's."""
    text = str(value) if type(value) is int else value
    if not isinstance(text, str) or text.strip() in _NO_VALUE or _VARIABLE.search(text):
        raise Problem(400, f"{what} is empty, or holds a {{{{variable}}}} that was not filled in.")
    with explained(400):
        return require_name(what, text)


async def _caller(request: Request) -> Principal:
    principal: Principal = request.state.principal
    return principal


async def _gate(request: Request) -> Gate:
    gate: Gate = request.app.state.gate
    return gate


async def _path_task(
    request: Request, task: Annotated[str, Path(description="The conversation or job, percent-encoded.")]
) -> Task:
    # Bytes that aren't UTF-8 all decode to this, which would make two tasks one.
    if "\ufffd" in task:
        raise Problem(400, "The task's id is not percent-encoded UTF-8.")
    return task_named(request, task)


async def header_task(request: Request) -> Task:
    """Without the header, it is the caller's standing task."""
    task_id = _text(request, "Callgate-Task")
    return task_named(request, None if task_id is None else filled_in("The header Callgate-Task", task_id))


def task_named(request: Request, task_id: str | None) -> Task:
    """The caller's task with this id, with the purpose, agent and versions that the request's headers give."""
    gate: Gate = request.app.state.gate
    facts = (
        _text(request, f"Callgate-{name}") or None for name in ("Purpose", "Agent", "Prompt-Version", "Agent-Version")
    )
    purpose, agent, prompt_version, agent_version = facts
    with explained(400):
        task = gate.task(
            task_id,
            request.state.principal,
            purpose,
            agent or request.state.delegate,
            prompt_version,
            agent_version=agent_version,
        )
    return internal.with_api_key(task, request.state.key_id)


def _single(request: Request, header: str) -> str | None:
    values = set(request.headers.getlist(header))
    if len(values) > 1:
        raise Problem(400, f"The header {header} is given twice.")
    return values.pop() if values else None


def _text(request: Request, header: str) -> str | None:
    """UTF-8, raw or percent-encoded, since many clients can send only ASCII in a header."""
    value = _single(request, header)
    try:
        return value and unquote_to_bytes(value.encode("latin-1")).decode()
    except UnicodeDecodeError:
        raise Problem(400, f"The header {header} is not UTF-8, raw or percent-encoded.") from None


async def call_with_key(request: Request, task: Task, name: str, arguments: Any, dry_run: bool = False) -> Result:
    """One call, under the request's Idempotency-Key if it has one."""
    if (key := _single(request, "Idempotency-Key")) is not None:
        if quoted := _QUOTED.fullmatch(key):
            key = re.sub(r"\\(.)", r"\1", quoted[1])
        with explained(400):
            require_name("Idempotency-Key", key)
    result = await task.call(name, arguments, key, dry_run)
    if key and result.error and result.error.code == "KEY_REUSED":
        raise Problem(422, "This Idempotency-Key has been used for a different write.", code="KEY_REUSED")
    return result


Caller = Annotated[Principal, Depends(_caller)]
OpenGate = Annotated[Gate, Depends(_gate)]
PathTask = Annotated[Task, Depends(_path_task)]
HeaderTask = Annotated[Task, Depends(header_task)]
