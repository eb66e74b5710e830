"""`callgate approvals`, `approve` and `reject`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import typer

from .. import ApprovalRequest, internal
from ..contract.arguments.parser import parse
from ..contract.options import REQUESTER
from ..contract.refusals import Refusal
from ..gate import Gate
from . import options, output
from .loader import with_gate
from .options import App, ExitCode, Json, Permissions, Roles, Tenant, User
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
Revision = Annotated[
    int | None, typer.Option(help="Decide only if it is still at this revision. Reversing someone else needs it.")
]
Standing = tuple[ApprovalRequest, list[str]]
"""A request, and the place of each person who has yet to say yes."""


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

    async def work(gate: Gate) -> list[Standing]:
        return [await _standing(gate, request) for request in await window.read(gate.approvals, **filters, **more)]

    found = with_gate(app, work, recovery=False)
    if approval_id is not None and not found:
        options.fail("There is no such request.")
    if json:
        output.print_json(list(map(_as_json, found)) if approval_id is None else _as_json(found[0]))
        return
    if not found:
        output.say(f"No requests are {wanted}." if wanted else "No requests.")
    for number, standing in enumerate(found):
        if number:
            output.say()
        show(*standing)


async def _standing(gate: Gate, request: ApprovalRequest) -> Standing:
    return request, await internal.still_needed(gate, request)


def _as_json(standing: Standing) -> dict[str, Any]:
    return vars(standing[0]) | {"still_needed": standing[1]}


def people(places: Iterable[str]) -> str:
    """Who fills these places, in words."""
    words = []
    for place, count in Counter(places).items():
        others = f"someone else with {place}" if count == 1 else f"{count} others with {place}"
        words.append("the requester" if place == REQUESTER else others)
    return ", and ".join(words)


def show(request: ApprovalRequest, still_needed: Sequence[str] = (), *, indent: int = 0) -> None:
    """All that a decision rests on, with nothing cut."""
    is_open = request.state in ("pending", "approved")
    output.fields(
        {
            "approval": request.id,
            "state": output.status(request.state),
            "revision": request.revision,
            "tool": f"{request.tool} v{request.version}",
            "resource": output.text(request.resource),
            "requester": output.user(request.user, request.tenant),
            "task": output.text(request.task),
            "purpose": request.purpose,
            "preview": request.preview,
            "arguments": request.arguments,
            "sources": "\n".join(f"{path} from {source}" for path, source in request.sources.items()) or None,
            "editable": ", ".join(request.editable) if request.state == "pending" else None,
            "can be undone": request.undoable,
            "related": "\n".join(_related(request)) if is_open else None,
            "approver": people(request.needed),
            "approved by": output.text(", ".join(request.approved_by)),
            "still needed": people(still_needed) if request.approved_by else None,
            "runs": _when_it_runs(request) if is_open else None,
            "expires": output.when(request.expires_at) if is_open else None,
            "decided": request.decided_by and f"by {request.decided_by}, {output.when(request.decided_at)}",
            "note": request.note,
            "execution": request.execution_id,
            "outcome": output.joined(output.status(request.outcome), request.code),
            "edit of": request.replaces,
            "edited into": request.replaced_by,
            "plan": request.plan_id,
        },
        indent=indent,
    )


def _when_it_runs(request: ApprovalRequest) -> str:
    return "by itself once approved, in any open gate" if request.runs_itself else "when its requester commits it"


def _related(request: ApprovalRequest) -> Iterable[str]:
    for one in request.related:
        kind = "request" if one.kind == "approval" else "write"
        facts = output.when(one.at), one.status, kind, "of", one.user, one.tool, dict(one.arguments), one.id
        yield " ".join(output.text(fact).plain for fact in facts)


def approve(
    app: App,
    approval_id: ApprovalId,
    note: Annotated[str | None, typer.Option(help="Why, for the audit trail.")] = None,
    arguments: Annotated[
        str | None, typer.Option(metavar="JSON", help="New values for editable arguments, as a JSON object.")
    ] = None,
    revision: Revision = None,
    user: User = None,
    tenant: Tenant = None,
    permission: Permissions = None,
    role: Roles = None,
    json: Json = False,
) -> None:
    """Approve a request, as it is or with changed arguments. This runs no tool: an open gate does."""
    by = options.principal(user, tenant, permission, role)

    async def work(gate: Gate) -> Standing:
        edit = None if arguments is None else _edit(gate, arguments)
        return await _standing(
            gate, await gate.approve(approval_id, by=by, note=note, arguments=edit, revision=revision)
        )

    _report(with_gate(app, work, recovery=False, acting=by), json)


def _edit(gate: Gate, text: str) -> dict[str, Any]:
    # An empty variable in a script would otherwise approve the call unchanged.
    if not text.strip():
        options.fail("--arguments is empty. To approve the call as it is, leave it out.", ExitCode.USAGE)
    try:
        return parse(text, internal.setup(gate).limits, [])
    except Refusal as refused:
        options.fail(f"--arguments can't be read: {refused.error.message}", ExitCode.USAGE)


def _report(standing: Standing, json: bool) -> None:
    if json:
        output.print_json(_as_json(standing))
    else:
        show(*standing)


def reject(
    app: App,
    approval_id: ApprovalId,
    reason: Annotated[str, typer.Option(help="Why not. The model is told.")],
    revision: Revision = None,
    user: User = None,
    tenant: Tenant = None,
    permission: Permissions = None,
    role: Roles = None,
    json: Json = False,
) -> None:
    """Reject a request, or take back an unspent approval."""
    by = options.principal(user, tenant, permission, role)
    request = with_gate(
        app, lambda gate: gate.reject(approval_id, by=by, reason=reason, revision=revision), recovery=False, acting=by
    )
    _report((request, []), json)
