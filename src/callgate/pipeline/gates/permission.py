"""Does the principal have the tool's permission, and still have it?"""

from __future__ import annotations

import dataclasses

from ...contract.principal import Principal
from ...contract.refusals import Refusal, error, refusal
from ...registry.catalogue import permitted
from ...store.tables import api_keys
from ..call.call import Call
from ..runtime.identity import WrongAnswer, identify

_UNIDENTIFIED = error("INTERNAL_ERROR", "The user's rights couldn't be checked.")


async def check(call: Call) -> None:
    if call.rights_are_old:
        await _narrow(call)
    if not permitted(call.origin.principal, call.tool):
        raise refusal("PERMISSION_DENIED", "This user may not use this tool.")


async def _narrow(call: Call) -> None:
    """Leaves the call the rights that its caller had, less what has been taken away since. It never adds any."""
    origin, had = call.origin, call.origin.principal
    own = dataclasses.replace(had, permissions=set(had.permissions).difference(origin.by_role))
    now = await _as_now(call, own)
    permissions = frozenset(had.permissions).intersection(now.permissions)
    if origin.key_id:
        key = await api_keys.load(call.engine.store, origin.key_id)
        if key is None or key.state != "active":
            raise refusal("PERMISSION_DENIED", "The API key that this was asked with has been revoked, or has expired.")
        if key.principal.user != had.user:
            # The key acts for another user, who has no more rights through it than its owner has.
            permissions &= frozenset((await _as_now(call, key.principal)).permissions)
    left = dataclasses.replace(had, permissions=permissions, roles=frozenset(had.roles).intersection(now.roles))
    call.origin, call.identified = origin._replace(principal=left), True
    # Attributes can't be intersected. The call runs with those it was made with, and `authorize` must pass both.
    if now.attributes != had.attributes:
        call.latest_principal = dataclasses.replace(left, attributes=now.attributes)


async def _as_now(call: Call, was: Principal) -> Principal:
    """What the application's `identity` says of a principal, with the permissions that its roles now give."""
    settings = call.engine.settings
    now, fault = await identify(settings, call.engine.threads, was)
    if fault:
        call.audit.fault("identity", fault)
        # A directory that is down for a moment mustn't fail a plan for good.
        raise Refusal(dataclasses.replace(_UNIDENTIFIED, retryable=not isinstance(fault, WrongAnswer)))
    if now is None:
        raise refusal("PERMISSION_DENIED", "This user is no longer known.")
    return settings.with_roles(now)
