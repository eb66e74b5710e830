"""One plan, and the form that retries or aborts it."""

from __future__ import annotations

from starlette.responses import Response

from ... import PlanRun, StaleRevision
from ...contract.principal import RESOLVE
from .. import access
from .renderer import render
from .visit import Visit

# The audit event that each button leaves.
_KINDS = {"retry": "plan_retried", "repeat": "plan_retried", "abort": "plan_aborting"}


async def show(visit: Visit, problem: str | None = None, status: int = 200) -> Response:
    """Its steps with their arguments, and what each button would do to it."""
    plan = await visit.seen(await visit.gate.plans(id=visit.request.path_params["id"]))
    return await render(visit, "plan.html", status, plan=plan, problem=problem)


async def act(visit: Visit) -> Response:
    """Retry or abort a plan as the form says, unless the plan has changed since the page was loaded."""
    access.require(visit.who, RESOLVE)
    gate, who, action = visit.gate, visit.who, visit.typed("action")
    plan = await visit.seen(await gate.plans(id=visit.request.path_params["id"]))
    if action not in _KINDS:
        return await show(visit, visit.say("Retry it, or abort it."), 422)
    try:
        if action == "abort":
            await gate.abort_plan(plan.id, by=who, revision=visit.revision())
        else:
            await gate.retry_plan(plan.id, by=who, revision=visit.revision(), allow_repeat=action == "repeat")
    except ValueError as fault:
        if not (isinstance(fault, StaleRevision) and await _was_sent_before(visit, plan, action)):
            return await show(visit, visit.explain(fault), 409)
    [plan] = await gate.plans(id=plan.id) or [plan]
    is_held_up = plan.aborting and any(step.status in ("unknown", "pending") for step in plan.steps)
    return visit.go(visit.url("plans", plan.id), "plan_aborting" if is_held_up else f"plan_{plan.state}")


async def _was_sent_before(visit: Visit, plan: PlanRun, action: str) -> bool:
    """Whether it was this very form that changed the plan, as after a double click."""
    mine = await visit.gate.audit(
        by=visit.who.user, kind=_KINDS[action], tenant=plan.tenant, task=plan.task or "", newest_first=True, limit=20
    )
    sent = (plan.id, visit.revision(), action == "repeat")
    return any((event.plan_id, event.detail.get("seen"), bool(event.detail.get("repeat"))) == sent for event in mine)
