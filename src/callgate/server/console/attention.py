"""Writes and plans that wait for a person: their evidence, and the forms that settle them."""

from __future__ import annotations

from typing import Any

from starlette.responses import Response

from ... import internal
from ...contract.arguments.parser import decode
from ...contract.principal import RESOLVE
from ...store.ids import microseconds
from .. import access
from .renderer import render
from .visit import Visit

_PAGE = 25
_EVIDENCE = 100
# An event's id is from the clock of the machine that made it.
_SKEW = 3600


async def listed(visit: Visit) -> Response:
    """Unknown writes, writes raised to an operator, and plans that have stopped."""
    gate = visit.gate
    mine: dict[str, Any] = {**access.scope(visit.who, unsettled=True), "limit": _PAGE}
    return await render(
        visit,
        "attention.html",
        unknown=await gate.executions(state="unknown", after=visit.asked("unknown"), **mine),
        flagged=await gate.executions(attention=True, after=visit.asked("flagged"), **mine),
        plans=await gate.plans(state="needs_attention", after=visit.asked("plans"), **mine),
    )


async def show_execution(visit: Visit, problem: str | None = None, status: int = 200) -> Response:
    """One write, with its latest audit events and the form that settles it."""
    execution = visit.seen(await visit.gate.executions(id=visit.request.path_params["id"]))
    latest = await visit.gate.audit(
        execution_id=execution.id, since=microseconds(execution.id) / 1e6 - _SKEW, newest_first=True, limit=_EVIDENCE
    )
    return await render(
        visit,
        "execution.html",
        status,
        execution=execution,
        tool=internal.setup(visit.gate).catalogue.versions(execution.tool).get(execution.version),
        events=[event for event in reversed(latest) if event.tenant == execution.tenant],
        cut=latest.next is not None,
        is_open=execution.state in access.UNSETTLED or execution.attention is not None,
        problem=problem,
    )


async def resolve(visit: Visit) -> Response:
    """Record a person's verdict on a write, unless the write has changed since the page was loaded."""
    access.require(visit.who, RESOLVE)
    execution = visit.seen(await visit.gate.executions(id=visit.request.path_params["id"]))
    happened, note = {"yes": True, "no": False}.get(visit.typed("happened")), visit.typed("note")
    if visit.typed("was") != execution.state:
        return await show_execution(visit, visit.say("This write changed after you loaded it. Look again."), 409)
    if happened is None or not note:
        return await show_execution(visit, visit.say("Say whether it happened, and how you know."), 422)
    if (text := visit.typed("result")) and not happened:
        return await show_execution(visit, visit.say("A write that didn't happen has no result."), 422)
    try:
        result = decode(text) if text else None
    except (ValueError, RecursionError) as fault:
        return await show_execution(visit, visit.say("The result isn't JSON: {fault}", fault=fault), 422)
    try:
        await visit.gate.resolve(execution.id, by=visit.who, happened=happened, note=note, result=result)
    except ValueError as fault:
        return await show_execution(visit, str(fault), 409)
    return visit.go(visit.url("attention"), "settled")


async def show_plan(visit: Visit, problem: str | None = None, status: int = 200) -> Response:
    """One plan, with the form that retries or aborts it."""
    plan = visit.seen(await visit.gate.plans(id=visit.request.path_params["id"]))
    return await render(visit, "plan.html", status, plan=plan, problem=problem)


async def settle_plan(visit: Visit) -> Response:
    """Retry or abort a plan, as the form says."""
    access.require(visit.who, RESOLVE)
    gate = visit.gate
    plan = visit.seen(await gate.plans(id=visit.request.path_params["id"]))
    if (act := {"retry": gate.retry_plan, "abort": gate.abort_plan}.get(visit.typed("action"))) is None:
        return await show_plan(visit, visit.say("Retry it, or abort it."), 422)
    try:
        result = await act(plan.id, by=visit.who)
    except ValueError as fault:
        return await show_plan(visit, str(fault), 409)
    if result.status == "needs_attention":
        return await show_plan(visit, visit.say("It was tried, and the plan has stopped again."))
    return visit.go(visit.url("attention"), f"plan_{result.status}")
