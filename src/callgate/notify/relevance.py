"""Whether an event about a write is still worth telling, as the write stands when the notice is due. No I/O."""

from __future__ import annotations

from collections.abc import Set
from typing import NamedTuple

from ..protocol.execution import FAILED, ExecutionRow, State
from ..store.audit.events import AuditEvent
from ..store.tables.notices import APPROVAL_OUTCOME, ATTENTION

_LONGEST_HOLD = 600.0
_RETRY_HOLD = 5.0


class Standing(NamedTuple):
    """How an event's write stands now."""

    write: ExecutionRow | None
    """None if it has been purged, and so had been settled."""
    may_settle: bool
    """Whether its tool may have a lookup, or be safe to send again."""
    recovery: float
    """Seconds in which recovery will have had a few looks at a write."""
    retries_at: float | None
    """When its approval will next have it tried by itself, if that is still to come."""

    def is_raised(self, event: AuditEvent) -> bool:
        """Whether the event raised its write to an operator, and nobody has lowered that since."""
        return bool(event.detail.get("attention")) and (self.write is None or self.write.attention is not None)


def tell_at(event: AuditEvent, reasons: Set[str], standing: Standing, queued_at: float) -> float | None:
    """The database's time from which to tell of the event, or None if there is no longer anything to tell.

    `reasons` are those of the receiver's kinds that the event answers to.
    """
    write = standing.write
    if standing.is_raised(event):
        return 0.0
    if reasons == {ATTENTION}:
        return None
    if event.kind == "unknown":
        return _for_unknown(event, standing, queued_at)
    if event.kind == "failed" and reasons - {ATTENTION} == {APPROVAL_OUTCOME} and write:
        if write.attempt != event.attempt or write.state not in FAILED:
            # That was not the call's end, which has an event of its own.
            return None
        if write.state == State.FAILED_RETRYABLE:
            return max(queued_at, standing.retries_at or 0) + _RETRY_HOLD
    return 0.0


def _for_unknown(event: AuditEvent, standing: Standing, queued_at: float) -> float | None:
    write = standing.write
    if write is None or not (write.state == State.UNKNOWN or (write.state == State.PENDING and write.in_doubt)):
        return None
    if not write.holding:
        # It only set a state, and needs nobody. But whoever approved it is owed its end.
        return 0.0 if event.approval_id else None
    # A body that is still running may yet return. A lookup's "not there" counts only once the write has settled.
    hopeless_at = max(write.settles_at, queued_at) + standing.recovery if standing.may_settle else write.ends_at
    return min(hopeless_at, queued_at + _LONGEST_HOLD)
