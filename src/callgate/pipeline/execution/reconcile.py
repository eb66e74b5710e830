"""Finding out what became of an execution that is unknown or only accepted.

Each function takes one step from a row as it was read at `now`, and raises Conflict if the row has moved on.
"""

from __future__ import annotations

from ...contract.errors import Declined
from ...contract.options import Keyed
from ...contract.refusals import error, refusal
from ...contract.returns import Answer
from ...protocol.execution import Cause, State
from ...store.sql import Now
from ...store.tables import executions
from ...store.tables.executions import ExecutionRow, Recorded
from ..call import hooks
from ..call.call import Call
from ..gates import admit
from . import outcomes
from .attempt import CLAIM_TIME, Attempt
from .lookups import Verdict, look_up

NOT_THERE = error("UNAVAILABLE", "No answer came, and a check has shown that it did not happen.")


def settled(entry: ExecutionRow, now: float) -> bool:
    # A request that timed out may still be in a proxy's queue, so until then "not there" proves nothing.
    return now >= entry.ends_at + entry.settle


async def look(call: Call, entry: ExecutionRow, now: float) -> tuple[ExecutionRow, Verdict]:
    verdict, found = await look_up(call, entry)
    if verdict is Verdict.FOUND:
        entry = await outcomes.move(
            call.engine, call.trail, entry, *await outcomes.arrival(call, entry, found, Cause.FOUND)
        )
    elif verdict is Verdict.NOT_THERE and entry.state == State.UNKNOWN and settled(entry, now):
        record = Recorded(error=NOT_THERE)
        entry = await outcomes.move(call.engine, call.trail, entry, Cause.NOT_THERE, record, same_end=True)
    return entry, verdict


async def look_once_more(call: Call, entry: ExecutionRow, now: float) -> ExecutionRow:
    """Before a key that was ever in doubt is given up for a new one."""
    entry, verdict = await look(call, entry, now)
    if verdict is Verdict.CANT_TELL:
        raise refusal("UNAVAILABLE", "An earlier attempt at this couldn't be checked, so it wasn't sent again.")
    return entry


async def verify(call: Call, entry: ExecutionRow, now: float) -> ExecutionRow:
    engine, hook = call.engine, call.tool._hooks.verify
    answer = executions.recorded(engine.vault, entry).answer or Answer()
    if hook:
        done, raised = await hooks.ask(call, hook, call.tool._returns.revive(answer.for_hooks), entry)
        if isinstance(raised, Declined):
            record = Recorded(error=hooks.declined(call, raised))
            return await outcomes.move(engine, call.trail, entry, Cause.DECLINED, record, columns={"doubted": 0})
        if done is True:
            return await outcomes.move(
                engine, call.trail, entry, Cause.VERIFIED, await outcomes.success(call, entry, answer)
            )
        if done is not False:
            hooks.broken(call, hook, done, raised)
    if not entry.attention and now - entry.ends_at > engine.limits.verify_within:
        return await outcomes.flag(engine, call.trail, entry, "overdue", outcomes.OVERDUE)
    return entry


def resendable(call: Call, entry: ExecutionRow, now: float, *, caller: bool) -> bool:
    """Whether sending again is harmless, once the attempt has ended."""
    idempotent = call.tool.idempotent
    if isinstance(idempotent, Keyed):
        # The request has to arrive within the ttl, not merely leave.
        return now < entry.first_sent_at + idempotent.ttl - min(call.tool.timeout, idempotent.ttl / 10)
    # A state that nobody is waiting for may be out of date by now.
    return idempotent and caller


async def resend(call: Call, entry: ExecutionRow, now: float, *, caller: bool) -> Attempt:
    """The stored arguments again, under the same key. Raises a Refusal if that isn't allowed now."""
    engine, began = call.engine, call.engine.loop.time()
    await admit.readmit(call)
    engine.throttles.check(call.tool, take=True)
    slot = await engine.throttles.enter(call.tool)
    try:
        admit.require_enabled(call)
        if engine.closing or not resendable(call, entry, now + engine.loop.time() - began, caller=caller):
            raise refusal("UNAVAILABLE", "It is too late to send this again.")
        lease, timeout = engine.limits.lease, call.tool.timeout + CLAIM_TIME
        statement, claimed = executions.claim_again(entry, lease, timeout, {}, same_end=True)
        event = call.trail.event("claimed", claimed, status="pending")
    except BaseException:
        slot.release()
        raise
    attempt = Attempt(call, claimed, slot, answers=False)
    await attempt.make([statement], event)
    return attempt


async def let_go(call: Call, entry: ExecutionRow) -> ExecutionRow:
    """A write that only sets a state holds nothing once it has settled. Whether it happened stays unknown."""
    statement, entry = executions.change(entry, {"holding": 0, "updated_at": Now()}, same_end=True)
    await call.engine.store.commit([statement], [call.trail.event("released", entry, status="unknown")])
    call.engine.changes.announce(entry.resource)
    return entry
