"""Has an operator switched this tool off?"""

from __future__ import annotations

from ...contract.refusals import refusal
from ...registry.catalogue import switch_on
from ..call.call import Call


async def check(call: Call) -> None:
    if switch_on(call.engine.controls, call.tool, call.origin.principal.tenant):
        raise refusal("TOOL_DISABLED", "This tool has been switched off.")


async def check_afresh(call: Call) -> None:
    """A write isn't sent on an old reading of the switches, as it would be just after an outage of the store."""
    engine = call.engine
    is_sent = call.tool.effect != "read" and not call.proposal.dry_run
    if is_sent and engine.keeper.controls_age > engine.tuning.switch_age:
        await engine.keeper.read_controls(engine.store)
    await check(call)
