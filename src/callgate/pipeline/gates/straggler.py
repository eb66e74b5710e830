"""Has a lost request of an earlier execution with this key landed after all?

That execution was declined, so this call would be a new one with a new downstream key. After that, nobody would ever
look for the old key again.
"""

from __future__ import annotations

from ...contract.refusals import refusal
from ...protocol.execution import State
from ...protocol.reconcile import Finding, needs_last_look
from ..call.call import Call
from ..call.stored import restored
from ..execution import lookup, record
from .check import LOOK_AGAIN, LookAgain


def possible(call: Call) -> bool:
    old = call.draft.view.by_key
    return old is not None and old.state == State.FAILED_FINAL and not call.proposal.dry_run


async def check(call: Call) -> LookAgain | None:
    old = call.draft.view.by_key
    theirs = await restored(call.engine, old) if old and old.doubted else None
    if not (old and theirs and needs_last_look(old, theirs.policy)):
        return None
    finding, found = await lookup.look_up(theirs, old)
    if finding is Finding.CANT_TELL:
        raise refusal("UNAVAILABLE", "An earlier attempt at this couldn't be checked, so it wasn't sent again.")
    if finding is Finding.NOT_THERE:
        return None
    await record.found(theirs, old, found)
    return LOOK_AGAIN
