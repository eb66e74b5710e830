"""One write with all that is known of it, and the forms that settle writes or allow a repeat."""

from __future__ import annotations

from typing import Any

from starlette.responses import Response

from ... import Execution, InvalidResult, StaleRevision, internal
from ...contract.arguments.parser import decode
from ...contract.principal import RESOLVE
from ...store.ids import microseconds
from .. import access
from . import trail
from .outline import outline
from .renderer import render
from .visit import Visit, not_there

MOST_TOGETHER = 100
_EVIDENCE = 100
# An event's id is from the clock of the machine that made it.
_SKEW = 3600
_VERDICTS = {"yes": True, "no": False}


async def show(visit: Visit, problem: str | None = None, status: int = 200) -> Response:
    """Who asked for a write, why and with what, who approved it, and what came of it."""
    gate = visit.gate
    execution = await visit.seen(await gate.executions(id=visit.request.path_params["id"]))
    latest = await gate.audit(
        execution_id=execution.id, since=microseconds(execution.id) / 1e6 - _SKEW, newest_first=True, limit=_EVIDENCE
    )
    events = [event for event in reversed(latest) if event.tenant == execution.tenant]
    own = [event for event in events if event.task == execution.task]
    requests = await gate.approvals(id=execution.approval_id) if execution.approval_id else []
    is_open = execution.state in access.UNSETTLED or execution.attention is not None
    wanted = await internal.result_wanted(gate, execution.id) if is_open else None
    return await render(
        visit,
        "execution.html",
        status,
        execution=execution,
        tool=internal.setup(gate).catalogue.versions(execution.tool).get(execution.version),
        first=own[0] if own else None,
        settled=next((event for event in reversed(events) if access.is_verdict(event)), None),
        request=requests[0] if requests else None,
        events=events,
        repeatable=trail.repeatable(visit, events),
        cut=latest.next is not None,
        is_open=is_open,
        wanted=wanted,
        shape=wanted and outline(wanted.schema),
        problem=problem,
    )


async def resolve(visit: Visit) -> Response:
    """Record a person's verdict on a write, unless the write has changed since the page was loaded."""
    access.require(visit.who, RESOLVE)
    execution = await visit.seen(await visit.gate.executions(id=visit.request.path_params["id"]))
    happened, note = _VERDICTS.get(visit.typed("happened")), visit.typed("note")
    if happened is None or not note:
        return await show(visit, visit.say("Say whether it happened, and how you know."), 422)
    if (text := visit.typed("result")) and not happened:
        return await show(visit, visit.say("A write that didn't happen has no result."), 422)
    try:
        result = decode(text) if text else None
    except (ValueError, RecursionError) as fault:
        return await show(visit, visit.say("The result isn't JSON: {fault}", fault=fault), 422)
    try:
        await _settle(visit, execution, visit.revision(), happened, result)
    except StaleRevision as fault:
        # What was ticked and typed was about the write as it was then.
        visit.form = {}
        return await show(visit, visit.explain(fault), 409)
    except ValueError as fault:
        return await show(visit, visit.explain(fault), 422 if isinstance(fault, InvalidResult) else 409)
    return visit.go(visit.url("executions", execution.id), "settled")


async def _settle(visit: Visit, execution: Execution, revision: int, happened: bool, result: object = None) -> None:
    """Sending the same form twice, as a double click does, is the same as sending it once."""
    gate, who = visit.gate, visit.who
    try:
        await gate.resolve(
            execution.id, by=who, happened=happened, note=visit.typed("note"), result=result, revision=revision
        )
    except StaleRevision:
        [now] = await gate.executions(id=execution.id)
        mine = await gate.audit(execution_id=execution.id, by=who.user, newest_first=True, limit=1)
        said = [(event.attempt, event.detail.get("seen"), event.detail.get("happened")) for event in mine]
        if said != [(now.attempt, revision, happened)] or now.state in access.UNSETTLED or now.attention:
            raise


async def show_many(
    visit: Visit, problem: str | None = None, status: int = 200, left: dict[str, str] | None = None
) -> Response:
    """The unknown writes of one tool, with a form that settles those that are ticked."""
    access.require(visit.who, RESOLVE)
    if (tool := visit.asked("tool")) is None:
        raise not_there(visit)
    scope: dict[str, Any] = {**access.scope(visit.who, visit.asked("tenant"), unsettled=True), "tool": tool}
    writes = await visit.gate.executions(state="unknown", after=visit.asked("after"), limit=MOST_TOGETHER, **scope)
    return await render(visit, "settle.html", status, tool=tool, writes=writes, left=left or {}, problem=problem)


async def resolve_many(visit: Visit) -> Response:
    """Give one verdict on each write that was ticked, as it was when the page was loaded."""
    access.require(visit.who, RESOLVE)
    happened = _VERDICTS.get(visit.typed("happened"))
    ticked = [name for name in visit.form if name.startswith("ex_")]
    if happened is None or not visit.typed("note") or not ticked:
        return await show_many(
            visit, visit.say("Tick the writes, and say whether they happened and how you know."), 422
        )
    left = {}
    for execution_id in ticked:
        found = await visit.gate.executions(id=execution_id, tenant=access.tenant_scope(visit.who))
        try:
            if not found:
                raise ValueError(not_there(visit).detail)
            await _settle(visit, found[0], visit.revision(execution_id), happened)
        except ValueError as fault:
            left[execution_id] = visit.explain(fault)
    if left:
        visit.form = {}
        counts = {"settled": len(ticked) - len(left), "left": len(left)}
        return await show_many(visit, visit.say("Settled: {settled}. Not settled: {left}.", **counts), 409, left)
    return visit.go(visit.url("attention"), "settled_many")


async def allow_repeat(visit: Visit) -> Response:
    """Let the task that was told `duplicate` in one audit event make that write once more."""
    gate = visit.gate
    told = await gate.audit(id=visit.request.path_params["id"], tenant=access.tenant_scope(visit.who))
    if not told or told[0].status != "duplicate" or told[0].execution_id is None:
        raise not_there(visit)
    event = told[0]
    execution = await visit.seen(await gate.executions(id=event.execution_id))
    access.require_repeater(visit.who, event)
    try:
        await internal.allow_repeat(gate, execution.id, event.task, by=visit.who)
    except ValueError as fault:
        return await render(visit, "problem.html", 409, problem=visit.explain(fault))
    return visit.go(visit.url("executions", execution.id), "repeat_allowed")
