"""An approver's change of a request. The changed call passes every gate, and becomes a new request."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from ...contract.arguments.parser import parse
from ...contract.errors import ApprovalError, StoreError
from ...contract.pacing import paced_if
from ...contract.principal import Principal
from ...contract.refusals import Refusal
from ...contract.result import particulars
from ...contract.sizes import LARGE_REQUEST, is_large
from ...contract.tool import AnyTool
from ...contract.values import canonical
from ...store.tables import approvals
from ...store.tables.approval_requests import escaped
from ...store.tables.approvals import ApprovalRow
from ...store.tables.requests import Request
from ..call import sources
from ..call.kinds import Kind
from ..call.preview import mask_tags
from ..call.proposal import Edit, Proposal
from ..propose import NO_STORE, propose
from ..runtime.engine import Engine
from . import decisions, typed_values


async def approve_edited(
    engine: Engine,
    approval_id: str,
    by: Principal,
    arguments: Mapping[str, Any],
    note: str | None,
    revision: int | None,
) -> ApprovalRow:
    """Gives the new request. Raises ApprovalError, and changes nothing, unless the edit is allowed and valid."""
    approval = await decisions.open_to(engine, approval_id, by, "approved", revision)
    request = approvals.requested(engine.vault, approval)
    try:
        given = parse(arguments, engine.limits, [])
    except Refusal as refused:
        raise ApprovalError(f"The edit can't be read: {refused.error.message}", "invalid") from None
    large, whose = len(approval.request) > LARGE_REQUEST or is_large(given), (approval.id,)
    changed = await paced_if(large, whose, _changed, given, request)
    if not changed:
        return await decisions.decide(engine, approval_id, by, "approved", note, revision)
    if approval.state != "pending":
        raise ApprovalError(f"Only a request that is waiting can be edited; this one is {approval.state}.")
    editable = {name for place in decisions.places_of(by, approval) for name in (request.editable or {}).get(place, ())}
    if fixed := [name for name in changed if name not in editable]:
        may = ", ".join(sorted(editable)) or "nothing"
        raise ApprovalError(f"`{fixed[0][:64]}` can't be edited: {by.user} may change {may}.", "invalid")
    if (tool := engine.catalogue.versions(approval.tool).get(approval.version)) is None:
        raise ApprovalError("This gate hasn't the tool's version, so it can't check an edit.", "invalid")

    changed, replaced = await paced_if(large, whose, _as_meant, engine, tool, request, changed)
    edit = Edit(approval, by, list(changed), note)
    proposal = Proposal(request.origin, "", None, Kind.EDIT, edit=edit, deferred=True).as_stored_with(approval, request)
    # A secret that the edit replaces is one still, and another argument may repeat it.
    secrets = [*request.secrets, *replaced]
    proposal = dataclasses.replace(proposal, arguments=request.arguments | changed, secrets=secrets)
    result = await propose(engine, proposal, tool)
    if result.error is None and result.approval_id and (new := await approvals.load(engine.store, result.approval_id)):
        await sources.keep_edit(engine, request.origin, changed, request.arguments)
        return new
    if result.error and result.error.code == NO_STORE.code:
        raise StoreError("The store can't be reached.")
    # If someone else has decided meanwhile, that is the real cause.
    await decisions.open_to(engine, approval_id, by, "approved", approval.revision)
    why = f"{result.error.code}: {particulars(result.error)}" if result.error else result.status
    raise ApprovalError(f"The changed call was refused, so nothing was changed. {why}", "invalid")


def _changed(given: dict[str, Any], request: Request) -> dict[str, Any]:
    """A form sends every field, changed or not."""
    seen = (request.arguments, request.for_approver or {}, escaped(request.for_approver or {}))
    return {name: value for name, value in given.items() if not any(_has(one, name, value) for one in seen)}


def _as_meant(
    engine: Engine, tool: AnyTool, request: Request, typed: dict[str, Any]
) -> tuple[dict[str, Any], Sequence[str]]:
    """The values that were typed as the approver means them, and the secrets in those that they replace."""
    redactor, tag = tool._schema.redactor, mask_tags(engine.vault)
    meant = {name: typed_values.meant(name, value, request, redactor, tag) for name, value in typed.items()}
    return meant, redactor.screen({name: request.arguments.get(name) for name in typed}).secrets


def _has(arguments: Mapping[str, Any], name: str, value: Any) -> bool:
    return name in arguments and canonical(arguments[name]) == canonical(value)
