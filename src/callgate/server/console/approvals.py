"""The approval inbox."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable
from typing import Any

from starlette.responses import Response

from ... import ApprovalRequest, internal
from ...contract.arguments.parser import decode
from ...contract.errors import ApprovalError
from ...contract.values import printable
from .. import access
from . import wording
from .renderer import as_field, render
from .visit import Visit

_PAGE = 25
# An edit that a gate refused ends with that refusal's code and message.
_REFUSAL = re.compile(r"\. (\w+): (.*)", re.DOTALL)


async def inbox(visit: Visit) -> Response:
    """What waits, the oldest first; or everything, the latest first."""
    everything = bool(visit.asked("all"))
    requests = await access.approvals(
        visit.gate,
        visit.who,
        tenant=visit.asked("tenant"),
        state=None if everything else "pending",
        newest_first=everything,
        after=visit.asked("after"),
        limit=_PAGE,
    )
    missing = await _still_needed(visit, requests)
    return await render(visit, "approvals.html", requests=requests, missing=missing, everything=everything)


async def show(visit: Visit, problem: str | None = None, status: int = 200) -> Response:
    """One request for approval, with the form that decides it."""
    request = await visit.seen(await visit.gate.approvals(id=visit.request.path_params["id"]))
    missing = await _still_needed(visit, [request])
    return await render(visit, "approval.html", status, request=request, missing=missing, problem=problem)


async def _still_needed(visit: Visit, requests: Iterable[ApprovalRequest]) -> dict[str, list[str]]:
    return {request.id: await internal.still_needed(visit.gate, request) for request in requests}


async def decide(visit: Visit) -> Response:
    """Approve or reject as the form says, unless the request has changed since the page was loaded."""
    gate, who, verdict, note = visit.gate, visit.who, visit.typed("verdict"), visit.typed("note")
    request = await visit.seen(await gate.approvals(id=visit.request.path_params["id"]))
    if verdict != "approve" and not (verdict == "reject" and note):
        return await show(visit, visit.say("Approve it, or reject it with a reason."), 422)
    edits = _edits(visit, request) if verdict == "approve" else {}
    try:
        await access.require_decider(gate, who, request.id)
        if verdict == "approve":
            decided = await gate.approve(
                request.id, by=who, note=note or None, arguments=edits or None, revision=visit.revision()
            )
        else:
            decided = await gate.reject(request.id, by=who, reason=note, revision=visit.revision())
    except ApprovalError as fault:
        if fault.cause == "invalid":
            return await show(
                visit, visit.say("The change wasn't accepted. {why}", why=_why_refused(visit, fault)), 422
            )
        if fault.cause not in ("stale", "closed"):
            return await show(visit, visit.say("This request isn't yours to decide."), 403)
        request = await visit.seen(await gate.approvals(id=request.id))
        if (same := await _decided_so_already(visit, request, verdict, edits)) is None:
            visit.form = {}
            return await show(visit, _too_late(visit, request), 409)
        decided = same
    stays_in_inbox = visit.typed("from") == "inbox" and decided.id == request.id
    return visit.go(visit.url("approvals", *([] if stays_in_inbox else [decided.id])), _report(decided, who.user))


def _edits(visit: Visit, request: ApprovalRequest) -> dict[str, Any]:
    """The editable arguments whose fields no longer hold what the page showed."""
    edits: dict[str, Any] = {}
    for name in request.editable:
        was, typed = request.arguments.get(name), visit.typed(f"edit:{name}")
        if f"edit:{name}" in visit.form and typed != printable(as_field(was)).strip():
            edits[name] = typed
            # What isn't JSON stays text, and the tool's own validation says what is wrong with it.
            with contextlib.suppress(ValueError, RecursionError):
                edits[name] = typed if isinstance(was, str) else decode(typed or "null")
    return edits


async def _decided_so_already(
    visit: Visit, request: ApprovalRequest, verdict: str, edits: dict[str, Any]
) -> ApprovalRequest | None:
    """The request as it stands, if this person's own decision is the very one in the form, as after a double click."""
    me = visit.who.user
    if verdict == "reject":
        return request if (request.state, request.decided_by) == ("rejected", me) else None
    if edits:
        found = await visit.gate.approvals(id=request.replaced_by) if request.replaced_by else []
        if not found or any(as_field(found[0].arguments.get(name)) != as_field(edits[name]) for name in edits):
            return None
        request = found[0]
    return request if me in request.approved_by and request.state in ("pending", "approved", "spent") else None


def _why_refused(visit: Visit, fault: ApprovalError) -> str | None:
    if visit.language == "en":
        return str(fault)
    refusal = _REFUSAL.search(str(fault))
    if refusal is None:
        return visit.say("You may not change that, or it can't be read.")
    code, message = refusal.groups()
    if code == "INVALID_ARGUMENTS" and not (fields := wording.of_lines(visit, message.split("; "))).isascii():
        return fields
    return wording.of_error(visit, code, message)


def _too_late(visit: Visit, request: ApprovalRequest) -> str:
    said = {
        "rejected": visit.say("Your decision didn't count: {user} has rejected this.", user=request.decided_by),
        "approved": visit.say("Your decision didn't count: {user} has approved this.", user=request.decided_by),
    }
    changed = visit.say("This request changed after you loaded it, so your decision didn't count. Look at it again.")
    return said.get("approved" if request.state == "spent" else request.state, changed)


def _report(decided: ApprovalRequest, by: str) -> str:
    if decided.state == "rejected":
        return "rejected"
    if decided.state == "pending":
        return "agreed" if by in decided.approved_by else "changed"
    return "approved" if decided.runs_itself else "approved_for_commit"
