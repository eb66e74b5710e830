"""What runs is fixed when approval is asked, so a call takes on the values that were stored with its request."""

from __future__ import annotations

import dataclasses

from ...contract.arguments.schema import Arguments
from ...store.tables.requests import Request
from .call import Call


def adopt(call: Call, request: Request) -> bool:
    """For a call whose arguments have been validated. True if that changed what would run."""
    call.approved = request
    call.remark_on_edit(request)
    if not call.proposal.edit:
        call.trace(request.sources or {})
    new_values, new_attributes = _take_made_values(call, request), _take_attributes(call, request)
    return new_values or new_attributes


def _take_made_values(call: Call, request: Request) -> bool:
    """A `default_factory` would make another value now than the approver saw."""
    now, schema = call.arguments, call.tool._schema
    if request.pinned is None:
        return False
    edited = call.proposal.edit.names if call.proposal.edit else ()
    pinned = request.pinned | {name: now.pinned[name] for name in edited if name in now.pinned}
    if pinned == now.pinned:
        return False
    call.arguments = arguments = Arguments(now.given, schema.revive(pinned).values, now.steady, pinned)
    call.show(call.shown, [*call.secrets, *schema.secrets(arguments)], call.audit.secrets)
    return True


def _take_attributes(call: Call, request: Request) -> bool:
    origin, stored = call.origin, request.origin.attributes
    if origin.attributes == stored:
        return False
    who = origin.principal
    # What has no JSON form, such as a connection, was never stored.
    unstorable = {name: value for name, value in who.attributes.items() if str(name) not in origin.attributes}
    call.origin = origin._replace(principal=dataclasses.replace(who, attributes=unstorable | stored))
    call.latest_principal = call.latest_principal or who
    return True
