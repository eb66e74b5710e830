"""The approval inbox."""

from __future__ import annotations

from starlette.responses import Response

from ...contract.errors import ApprovalError
from .. import access
from .renderer import render
from .visit import Visit

_PAGE = 25


async def inbox(visit: Visit) -> Response:
    """What waits, the oldest first; or everything, the latest first."""
    everything = bool(visit.asked("all"))
    requests = await access.approvals(
        visit.gate,
        visit.who,
        state=None if everything else "pending",
        newest_first=everything,
        after=visit.asked("after"),
        limit=_PAGE,
    )
    return await render(visit, "approvals.html", requests=requests, everything=everything)


async def show(visit: Visit, problem: str | None = None, status: int = 200) -> Response:
    """One request for approval, with the form that decides it."""
    request = visit.seen(await visit.gate.approvals(id=visit.request.path_params["id"]))
    return await render(visit, "approval.html", status, request=request, problem=problem)


async def decide(visit: Visit) -> Response:
    """Approve or reject as the form says, unless the request has changed since the page was loaded."""
    gate, who, verdict, note = visit.gate, visit.who, visit.typed("verdict"), visit.typed("note")
    request = visit.seen(await gate.approvals(id=visit.request.path_params["id"]))
    # A decision can be reversed, so a stale page would overrule a colleague unawares.
    if visit.typed("was") != request.state:
        return await show(visit, visit.say("This request changed after you loaded it, so nothing was done."), 409)
    if verdict != "approve" and not (verdict == "reject" and note):
        return await show(visit, visit.say("Approve it, or reject it with a reason."), 422)
    try:
        await access.require_decider(gate, who, request.id)
        if verdict == "approve":
            decided = await gate.approve(request.id, by=who, note=note or None)
        else:
            decided = await gate.reject(request.id, by=who, reason=note)
    except ApprovalError as fault:
        return await show(visit, str(fault), 409 if fault.cause == "closed" else 403)
    return visit.go(visit.url("approvals"), decided.state)
