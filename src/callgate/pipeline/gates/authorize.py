"""May this principal touch this object? The tool's `authorize` hook says."""

from __future__ import annotations

import copy

from ...contract.refusals import refusal
from ..call import hooks
from ..call.call import Call


def declared(call: Call) -> bool:
    return call.tool._hooks.authorize is not None


async def check(call: Call) -> None:
    await _require(call)
    if call.latest_principal:
        as_now = copy.copy(call)
        as_now.origin = call.origin._replace(principal=call.latest_principal)
        await _require(as_now)


async def _require(call: Call) -> None:
    hook = call.tool._hooks.authorize
    if hook and not await hooks.demand(call, hook, bool):
        raise refusal("PERMISSION_DENIED", "This user may not touch that.")
