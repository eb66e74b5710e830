"""`callgate approvals`, `approve` and `reject`."""

from typing import Annotated

import typer

from .. import ApprovalRequest
from ..contract.options import REQUESTER
from . import options, output
from .loader import with_gate
from .options import App, Json, Permissions, Roles, Tenant, User
from .pages import (
    After,
    Before,
    Everything,
    Limit,
    OfBusinessId,
    OfTask,
    OfTenant,
    OfTool,
    OfUser,
    Since,
    Until,
    Window,
)

ApprovalId = Annotated[str, typer.Argument(metavar="ID", help="The request, as `callgate approvals` lists it.")]


def approvals(
    app: App,
    approval_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Show this one, in any state.")] = None,
    state: Annotated[str, typer.Option(help="Such as approved, rejected, spent or expired; or any.")] = "pending",
    tenant: OfTenant = None,
    user: OfUser = None,
    task: OfTask = None,
    tool: OfTool = None,
    business_id: OfBusinessId = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 100,
    before: Before = None,
    after: After = None,
    everything: Everything = False,
    json: Json = False,
) -> None:
    """Show the calls that wait for a person's decision."""
    window = Window(limit, before, after, everything)
    wanted = None if approval_id is not None or state.lower() in ("any", "all") else state
    filters = {"id": approval_id, "tenant": tenant, "user": user, "task": task, "tool": tool, "state": wanted}
    more = {"business_id": business_id, "since": since, "until": until}
    found = with_gate(app, lambda gate: window.read(gate.approvals, **filters, **more), recovery=False)
    if approval_id is not None and not found:
        options.fail("There is no such request.")
    if json:
        output.print_json(found if approval_id is None else found[0])
        return
    if not found:
        output.say(f"No requests are {wanted}." if wanted else "No requests.")
    for number, request in enumerate(found):
        if number:
            output.say()
        show(request)


def show(request: ApprovalRequest, *, indent: int = 0) -> None:
    """All that a decision rests on, with nothing cut."""
    is_open = request.state in ("pending", "approved")
    output.fields(
        {
            "approval": request.id,
            "state": output.status(request.state),
            "tool": f"{request.tool} v{request.version}",
            "resource": output.text(request.resource),
            "requester": output.user(request.user, request.tenant),
            "task": output.text(request.task),
            "purpose": request.purpose,
            "preview": request.preview,
            "arguments": request.arguments,
            "can be undone": request.undoable,
            "approver": "the requester" if request.approver == REQUESTER else f"someone else with {request.approver}",
            "expires": output.when(request.expires_at) if is_open else None,
            "decided": request.decided_by and f"by {request.decided_by}, {output.when(request.decided_at)}",
            "note": request.note,
            "execution": request.execution_id,
            "plan": request.plan_id,
        },
        indent=indent,
    )


def approve(
    app: App,
    approval_id: ApprovalId,
    note: Annotated[str | None, typer.Option(help="Why, for the audit trail.")] = None,
    user: User = None,
    tenant: Tenant = None,
    permission: Permissions = None,
    role: Roles = None,
    json: Json = False,
) -> None:
    """Approve a request. It runs when its requester commits or repeats the call."""
    by = options.principal(user, tenant, permission, role)
    request = with_gate(app, lambda gate: gate.approve(approval_id, by=by, note=note), recovery=False, acting=by)
    (output.print_json if json else show)(request)


def reject(
    app: App,
    approval_id: ApprovalId,
    reason: Annotated[str, typer.Option(help="Why not. The model is told.")],
    user: User = None,
    tenant: Tenant = None,
    permission: Permissions = None,
    role: Roles = None,
    json: Json = False,
) -> None:
    """Reject a request, or take back an unspent approval."""
    by = options.principal(user, tenant, permission, role)
    request = with_gate(app, lambda gate: gate.reject(approval_id, by=by, reason=reason), recovery=False, acting=by)
    (output.print_json if json else show)(request)
