"""What the way in which a write's body ended says of its effect."""

from __future__ import annotations

from ...contract.errors import Declined, Inconclusive, RolledBack, Unavailable
from ...contract.http import judge_returned
from ...contract.refusals import error
from ...contract.result import Outcome
from ...contract.returns import Answer
from ...protocol.execution import Cause, ExecutionRow
from ...protocol.reconcile import Finding
from ...store.tables.outcomes import Recorded
from ..call import hooks
from ..call.call import Call
from ..runtime.threads import Ending
from . import record
from .lookup import look_up
from .report import unknown

_NOTHING_HAPPENED = {
    "UNAVAILABLE": "The system is unavailable, and nothing happened.",
    "RATE_LIMITED": "The system is getting too many requests, and nothing happened.",
}


def judged(ending: Ending) -> Ending:
    """A body that returns an HTTP client's response with an error status has as good as raised it."""
    returned, raised = ending
    if raised is None and (fault := judge_returned(returned.data if isinstance(returned, Outcome) else returned)):
        return None, fault
    return ending


async def meaning(call: Call, write: ExecutionRow, ending: Ending) -> tuple[Cause, Recorded]:
    returned, raised = ending
    if raised is None:
        return await record.arrival(call, write, returned, Cause.RETURNED)
    if isinstance(raised, RolledBack):
        call.audit.fault("the tool", raised.__cause__ or raised)
    if isinstance(raised, Unavailable):
        why = error(raised.code, _NOTHING_HAPPENED[raised.code], retry_after=raised.retry_after)
        return Cause.UNAVAILABLE, Recorded(error=why)
    if isinstance(raised, Declined):
        if write.doubted:
            # "Already refunded" may be the downstream's answer to our own straggler.
            finding, found = await look_up(call, write)
            if finding is Finding.FOUND:
                return await record.arrival(call, write, found, Cause.RETURNED)
        named = hooks.declined_id(call, raised)
        return Cause.DECLINED, Recorded(Answer(business_id=named) if named else None, hooks.declined(call, raised))
    call.audit.fault("the tool", raised)
    if not isinstance(raised, Inconclusive):
        return Cause.NO_ANSWER, Recorded(error=unknown(None))
    refusal = hooks.declined(call, raised.declined) if raised.declined else None
    return Cause.NO_ANSWER, Recorded(error=unknown(raised.status), refusal=refusal)
