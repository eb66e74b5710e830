"""The routes of an application that runs an agent loop: one for each method of a task."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Annotated, Any

from fastapi import Body, Query, Request, Response
from pydantic import SkipValidation

from .. import Plan, PlanResult, Step, internal
from ..contract.result import Result, Turn
from ..contract.sizes import LARGE_RESULT, is_large
from ..task import Task
from . import access, shapes
from .callers import Caller, HeaderTask, PathTask, call_with_key, guarded_router
from .responses import Json, Problem, explained, json_for

router = guarded_router("tasks")
# An id may hold slashes. Each route ends in a word or an id of its own, so none is mistaken for another.
_TASK = "/v1/tasks/{task:path}"
_MANY_RESULTS = 20
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Makes one write of all calls of this tool with this key in the tenant. 422 for another intent.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 512},
}


def result_json(result: Result) -> dict[str, Any]:
    """A result as the API gives it: its fields, and the text for the model."""
    return result.to_dict() | {"for_model": result.for_model()}


def plan_json(result: PlanResult) -> dict[str, Any]:
    """A plan's result as the API gives it, each step's with its text for the model."""
    parts = {"steps": result.steps, "compensations": result.compensations}
    return result.to_dict() | {name: {step: result_json(r) for step, r in of.items()} for name, of in parts.items()}


async def _json(task: Task, results: Collection[Result], content: Callable[[], Any], echo: Any = None) -> Response:
    """The answer that `content` makes of these results and `echo`. A large one is written beside the event loop."""
    large = len(results) > _MANY_RESULTS or is_large([echo, *(result.data for result in results)], LARGE_RESULT)
    return await json_for(internal.gate_of(task), task.principal, content, large=large)


async def _one(task: Task, result: Result) -> Response:
    return await _json(task, [result], lambda: result_json(result))


@router.get("/v1/tools", response_model=list[dict[str, Any]])
async def list_tools(task: HeaderTask, wanted: Annotated[shapes.ToolsQuery, Query()]) -> Response:
    """The tools that the caller may use now, as a provider takes them. `Callgate-Task` chooses their versions."""
    try:
        with explained():
            return Json(await task.tools(wanted.format, wanted.query, wanted.limit, wanted.strict))
    except ImportError as missing:
        raise Problem(501, str(missing)) from None


@router.post(f"{_TASK}/calls", response_model=shapes.Result, openapi_extra={"parameters": [_KEY]})
async def call(request: Request, task: PathTask, body: shapes.Call) -> Response:
    """One call. Every outcome, a refusal included, is a 200."""
    if body.call_id:
        task = internal.with_call_id(task, body.call_id, body.reply_id)
    return await _one(task, await call_with_key(request, task, body.name, body.arguments, body.dry_run))


@router.post(f"{_TASK}/heard", status_code=204)
async def heard(task: PathTask, body: shapes.Heard) -> Response:
    """Pass on the user's own words, which a `sourced` argument may then use. Never let a model call this."""
    await task.heard(body.text)
    return Response(status_code=204)


@router.post(f"{_TASK}/replies", response_model=shapes.Turn)
async def handle_reply(
    task: PathTask,
    reply: Annotated[dict[str, Any] | list[Any], SkipValidation, Body()],
    dry_run: bool = False,
    passthrough: Annotated[
        tuple[str, ...], Query(description="A tool of the application's own; may be repeated.")
    ] = (),
) -> Response:
    """Run and answer every call in a provider's response, assistant message or list of stream events."""
    with explained():
        turn = await internal.with_dry_run(task, dry_run).handle(reply, passthrough)
    return await _json(task, turn.results, lambda: _turn_json(turn), turn.messages)


def _turn_json(turn: Turn) -> dict[str, Any]:
    # The calls past a reply's limit, which may be thousands, all have one result.
    distinct = {id(result): result for result in turn.results}
    written = {key: result_json(result) for key, result in distinct.items()}
    listed = {"results": [written[id(result)] for result in turn.results], "unhandled": list(map(vars, turn.unhandled))}
    return listed | {"messages": turn.messages, "stop": turn.stop, "text": turn.text}


@router.post(f"{_TASK}/plans", response_model=shapes.PlanResult)
async def run_plan(task: PathTask, body: shapes.Plan) -> Response:
    """Check a plan whole, then run it. The same id again resumes it, or returns how it finished."""
    plan = Plan(body.id, [Step(**vars(step)) for step in body.steps])
    done = await internal.with_dry_run(task, body.dry_run).run(plan)
    return await _json(task, done.steps.values(), lambda: plan_json(done))


@router.post(f"{_TASK}/prepare", response_model=shapes.Result)
async def prepare(task: PathTask, body: shapes.Proposal) -> Response:
    """Check a write and ask for approval: the requester's, where the call would need none."""
    return await _one(task, await task.prepare(body.name, body.arguments))


@router.get(f"{_TASK}/approvals/{{id}}", response_model=shapes.Result)
async def approval_result(task: PathTask, id: str, wait: Annotated[float, Query(ge=0, le=30)] = 0) -> Response:
    """What has come of a request, waiting up to `wait` seconds for it to be closed or its write done."""
    with explained():
        return await _one(task, await task.wait(id, wait))


@router.post(f"{_TASK}/approvals/{{id}}/commit", response_model=shapes.Result)
async def commit(task: PathTask, id: str) -> Response:
    """Run what was approved. Committing it again returns the same execution's result."""
    return await _one(task, await task.commit(id))


@router.post(f"{_TASK}/approvals/{{id}}/withdraw", status_code=204)
async def withdraw(task: PathTask, id: str) -> Response:
    """Close a request for approval that hasn't been spent."""
    await task.withdraw(id)
    return Response(status_code=204)


@router.get(f"{_TASK}/receipts", response_model=list[shapes.Result])
async def receipts(task: PathTask) -> Response:
    """What this task has really changed, and what is still open, oldest first."""
    results = await task.receipts()
    return await _json(task, results, lambda: list(map(result_json, results)))


@router.get(f"{_TASK}/executions/{{id}}", response_model=shapes.Result)
async def execution_result(task: PathTask, id: str, wait: Annotated[float, Query(ge=0, le=30)] = 0) -> Response:
    """Where one write stands, waiting up to `wait` seconds for it to settle."""
    with explained():
        return await _one(task, await task.result(id, wait))


@router.post(f"{_TASK}/executions/{{id}}/compensate", response_model=shapes.Result)
async def compensate(task: PathTask, id: str) -> Response:
    """Run a write's stored compensation, once, through all of that tool's gates."""
    return await _one(task, await task.compensate(id))


@router.post(f"{_TASK}/executions/{{id}}/allow-repeat", status_code=204)
async def allow_repeat(who: Caller, task: PathTask, id: str) -> Response:
    """The user really wants that write again, so let the next identical call run. Needs `callgate:confirm`."""
    access.require_confirm(who)
    with explained(409):
        await task.allow_repeat(id)
    return Response(status_code=204)
