"""Does the principal have the tool's permission, and still have it?"""

from __future__ import annotations

import dataclasses

from ...contract.refusals import Refusal, error, refusal
from ...registry.catalogue import permitted
from ...store.tables.requests import Origin
from ..call.call import Call
from ..runtime.identity import WrongAnswer, identify

_UNIDENTIFIED = error("INTERNAL_ERROR", "The user's rights couldn't be checked.")


async def check(call: Call) -> None:
    if call.rights_are_old:
        call.origin, call.identified = await _as_now(call), True
    if not permitted(call.origin.principal, call.tool):
        raise refusal("PERMISSION_DENIED", "This user may not use this tool.")


async def _as_now(call: Call) -> Origin:
    """The call's origin, with its principal as the application knows it now."""
    origin, settings = call.origin, call.engine.settings
    was = origin.principal
    if origin.by_role:
        was = dataclasses.replace(was, permissions=set(was.permissions).difference(origin.by_role))
    now, fault = await identify(settings, call.engine.threads, was)
    if fault:
        call.audit.fault("identity", fault)
        # A directory that is down for a moment mustn't fail a plan for good.
        raise Refusal(dataclasses.replace(_UNIDENTIFIED, retryable=not isinstance(fault, WrongAnswer)))
    if now is None:
        raise refusal("PERMISSION_DENIED", "This user is no longer known.")
    return origin._replace(principal=settings.with_roles(now), by_role=settings.granted(now))
