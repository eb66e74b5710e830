"""Sending an unknown write again: its stored arguments, under the same downstream key."""

from __future__ import annotations

import copy
import dataclasses

from ...contract.refusals import refusal
from ...protocol.reconcile import may_resend
from ..call.call import Call
from ..call.kinds import Kind
from ..gates import table
from ..runtime.ledger import Sighting
from . import claim
from .attempt import Attempt


async def resend(call: Call, seen: Sighting, seen_at: float, *, caller_waits: bool) -> Attempt:
    """`seen_at` is when the row was read, on the worker's steady clock. Raises a Refusal if a gate says no."""
    engine, (write, at) = call.engine, seen
    by_plan = call.proposal.kind in (Kind.PLAN_COMPENSATION, Kind.PLAN_RESEND)
    # A waiting caller's own call goes on as it was, so the resend gets a copy.
    call, kind = copy.copy(call), Kind.PLAN_RESEND if by_plan else Kind.RESEND
    call.proposal, call.rights_are_old = dataclasses.replace(call.proposal, kind=kind), True
    try:
        await table.admit(call)
        stop = await table.run(call, table.REPLAY, table.DECISION, table.ATTEMPT)
        # The gates may have taken long, and the downstream may have forgotten the key meanwhile.
        at = at.later(engine.clock.steady() - seen_at)
        if stop is not None or engine.work.closing or not may_resend(write, call.policy, at, caller_waits=caller_waits):
            raise refusal("UNAVAILABLE", "It is too late to send this again.")
        attempt = Attempt(call, claim.of_resend(call, write), answers=False)
    finally:
        call.release_slot()
    await attempt.make()
    return attempt
